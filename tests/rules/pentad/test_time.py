"""Fatigue, sleep, rest and spent attribute points."""

import pytest

# Fatigue of 1, 3 and 5.
WEARY = "wait 72 roll=3,5\n"


@pytest.fixture
def table(new_table):
    return new_table("pentad", "add Scout metabolism=2 hp=10")


def fatigue(table, script):
    table.play(script)
    return table["Scout"]["fatigue"]


def test_fatigue_comes_with_each_full_day_awake_and_adds_up(table):
    waits = ["wait 23", "wait 1", "wait 23", "wait 1 roll=4", "wait 24 roll=6"]
    assert [fatigue(table, line) for line in waits] == [0, 1, 1, 5, 11]
    assert table.state["clock"] == 72


def test_the_dice_grow_to_d12_and_stay_there(table):
    total = fatigue(table, "wait 24")
    for sides in (4, 6, 8, 10, 12, 12):
        assert f"impossible on d{sides}" in table.refused(f"wait 24 roll={sides + 1}")
        total += sides
        assert fatigue(table, f"wait 24 roll={sides}") == total


def test_typed_faces_serve_everyone(table):
    assert fatigue(table, "add Guide\n" + WEARY) == table["Guide"]["fatigue"] == 9


def test_faces_that_nobody_needs_are_refused(table):
    assert "No die is rolled" in table.refused("wait 24 roll=2")
    assert "Too many faces" in table.refused("wait 48 roll=2,2")


def test_a_newcomer_counts_its_own_hours(table):
    assert (fatigue(table, "wait 20\nadd Guide\nwait 4"), table["Guide"]["fatigue"]) == (1, 0)


@pytest.mark.parametrize(
    ("line", "key"),
    [
        ("check lore by=Scout roll=4", "total"),
        ("attack Wolf by=Scout roll=4", "total"),
        ("attack Scout by=Wolf vs=4", "difficulty"),
        ("influence Wolf by=Scout roll=4", "total"),
        ("cast darkness by=Scout roll=4", "total"),
        ("meditate by=Scout roll=4", "total"),
        ("brew tea by=Scout potency=1 property=0 component=1 roll=4", "total"),
        ("brew gall by=Wolf potency=1 property=0 component=1 hit\ndose Scout gall vs=4", "total"),
    ],
)
def test_fatigue_lowers_every_roll(table, line, key):
    assert table.play(f"{WEARY}add Wolf\n{line}")[key] == -6
    assert "− fatigue 9" in table.text


@pytest.mark.parametrize("pause", ["rest 30", "sleep 7"])
def test_rest_and_naps_stop_the_count_while_they_last(table, pause):
    assert [fatigue(table, line) for line in ("wait 23", pause, "wait 1", pause)] == [0, 0, 1, 1]


@pytest.mark.parametrize("verb", ["wait", "rest", "sleep"])
def test_hours_pass_in_a_fight_only_by_force(table, verb):
    table.play("start")
    assert "during a fight" in table.refused(f"{verb} 1")
    table.play(f"{verb} 1 force")
    assert table.state["clock"] == 1


@pytest.mark.parametrize(("hours", "left"), [(7, 9), (8, 4), (9, 4), (10, 1), (11, 1), (12, 0), (30, 0)])
def test_eight_hours_remove_the_newest_unit_and_each_two_more_another(table, hours, left):
    assert fatigue(table, f"{WEARY}sleep {hours}") == left


def test_two_naps_are_not_a_full_sleep(table):
    assert fatigue(table, f"{WEARY}sleep 4\nsleep 4") == 9


def test_a_full_sleep_starts_the_day_again(table):
    assert [fatigue(table, line) for line in ("wait 23\nsleep 8\nwait 23", "wait 1")] == [0, 1]


def test_the_next_die_goes_by_the_units_still_held(table):
    table.play(f"{WEARY}sleep 10")
    assert "impossible on d4" in table.refused("wait 24 roll=5")
    assert fatigue(table, "wait 24 roll=2") == 3


@pytest.mark.parametrize(("sleep", "hp"), [("sleep 8 care", 7), ("sleep 16 care", 7), ("sleep 8", 5)])
def test_a_full_sleep_with_care_heals_metabolism(table, sleep, hp):
    table.play(f"damage Scout 5\n{sleep}")
    assert table["Scout"]["hp"] == hp


def test_care_is_refused_where_nobody_sleeps_long_enough_to_heal(table):
    assert "Only a full sleep heals, which takes 8 h." in table.refused("sleep 7 care")
    table.play('set Scout will=1\nrule sleep-hours "8 - will"\ndamage Scout 5\nsleep 7 care for=Scout')
    assert table["Scout"]["hp"] == 7


def test_care_raises_the_downed_and_stops_at_the_maximum(table):
    table.play("add Guide metabolism=3 hp=10 wounds=1\nset Scout side=party\ndamage Scout 10\nsleep 8 care")
    assert (table["Scout"]["hp"], table["Guide"]["hp"]) == (2, 10)


@pytest.mark.parametrize(
    ("passing", "spent"), [("wait 5", 7), ("rest 1", 6), ("rest 5", 2), ("sleep 3", 1), ("sleep 4", 0)]
)
def test_points_return_one_an_hour_of_rest_and_two_of_sleep_across_all_attributes(table, passing, spent):
    table.play(f"spend Scout strength 4\nspend Scout mind 3\n{passing}")
    assert table["Scout"]["spent"] == spent


def test_spent_points_change_no_other_figure(table):
    before = table["Scout"]
    for attribute in ("strength", "agility", "vitality", "character", "mind"):
        table.play(f"spend Scout {attribute} 10")
    assert table["Scout"] == {**before, "spent": 50}


def test_no_more_can_be_spent_than_is_left_and_force_takes_the_rest(table):
    table.play("spend Scout mind 10")
    assert "only 2 of mind" in table.refused("spend Scout mind 3")
    table.play("spend Scout mind 3 force")
    assert table["Scout"]["spent"] == 12


def test_whoever_keeps_watch_stays_awake(new_table):
    table = new_table("pentad", "add Ada\nadd Bran\nwait 20\nsleep 8 for=Ada")
    assert (table["Ada"]["fatigue"], table["Bran"]["fatigue"]) == (0, 1)


def test_care_raises_the_downed_only_in_the_party(new_table):
    table = new_table(
        "pentad", "add Ada side=party metabolism=2\nadd Rat metabolism=2\ndamage @all 99\nsleep 8 care"
    )
    assert (table["Ada"]["hp"], table["Rat"]["hp"]) == (2, 0)


def test_one_whose_last_point_is_spent_cannot_act_until_it_returns(new_table):
    table = new_table("pentad", "add Ada mind=3\nspend Ada mind 3")
    assert "cannot act" in table.refused("check climb by=Ada")
    table.play("rest 1")
    assert "total" in table.play("check climb by=Ada")
