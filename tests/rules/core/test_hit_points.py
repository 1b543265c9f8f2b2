"""Hit points, temporary points, and being down."""

import pytest


@pytest.fixture
def table(new_table):
    return new_table("plain", "add Ada init=30 hp=12\nadd Bran init=20\nadd Cora init=10")


def health(who):
    return who["hp"], who["max_hp"], who["temp"]


def test_hit_points_stay_between_nothing_and_the_maximum(table):
    table.play("damage Ada 100")
    assert (table["Ada"]["hp"], table["Ada"]["down"]) == (0, True)
    table.play("heal Ada 3")
    assert (table["Ada"]["hp"], table["Ada"]["down"]) == (3, False)
    table.play("heal Ada 100")
    assert table["Ada"]["hp"] == 12


@pytest.mark.parametrize(("damage", "left"), [(3, (12, 12, 2)), (5, (12, 12, 0)), (7, (10, 12, 0))])
def test_temporary_points_go_first(table, damage, left):
    table.play(f"temp Ada 5\ndamage Ada {damage}")
    assert health(table["Ada"]) == left


def test_a_grant_replaces_only_a_smaller_one(table):
    table.play("temp Ada 5\ntemp Ada 3")
    assert table["Ada"]["temp"] == 5
    table.play("temp Ada d6+2 dmg=6")
    assert table["Ada"]["temp"] == 8


def test_healing_does_not_refill_temporary_points_and_they_raise_nobody(table):
    table.play("temp Ada 5\ndamage Ada 4\nheal Ada 9\ndamage Bran 10\ntemp Bran 4")
    assert health(table["Ada"]) == (12, 12, 1)
    assert table["Bran"]["down"]


@pytest.mark.parametrize(
    ("change", "after"),
    [
        ("hp=20", (15, 20)),
        ("hp=6", (1, 6)),
        ("hp=3 force", (0, 3)),
        ("wounds=1", (11, 12)),
        ("hp=8 wounds=0", (8, 8)),
    ],
)
def test_a_new_maximum_keeps_the_wounds(table, change, after):
    table.play(f"damage Ada 5\nset Ada {change}")
    assert health(table["Ada"])[:2] == after


@pytest.mark.parametrize("line", ["set Ada wounds=13", "add Dov hp=4 wounds=5", "set Bran,Ada wounds=11"])
def test_wounds_past_the_maximum_are_refused(table, line):
    assert "Wounds cannot exceed" in table.refused(line)


@pytest.mark.parametrize("verb", ["damage", "heal", "temp"])
def test_no_amount_is_negative(table, verb):
    table.play("damage Ada 5")
    assert "negative" in table.refused(f"{verb} Ada -2")
    table.play(f"{verb} Ada d4-9 dmg=1")
    assert health(table["Ada"]) == (7, 12, 0)


def test_a_group_takes_one_roll_in_one_step(table):
    before = table.state["step"]
    table.play("damage @all 2d6+1 dmg=6")
    assert [table[name]["hp"] for name in ("Ada", "Bran", "Cora")] == [5, 3, 3]
    assert table.state["step"] == before + 1


def test_the_downed_are_skipped_until_healed(table):
    table.play("damage Ada,Bran 12\nstart")
    assert (table.state["round"], table.state["turn"]) == (1, "Cora")
    table.play("heal Bran 1\nnext")
    assert (table.state["round"], table.state["turn"]) == (2, "Bran")


def test_one_healed_before_its_place_keeps_its_turn(table):
    table.play("start\ndamage Bran 10\nheal Bran 1\nnext")
    assert table.state["turn"] == "Bran"


def test_one_that_falls_in_its_own_turn_acts_only_by_force(table):
    table.play("start\ndamage Ada 12")
    assert table.state["turn"] == "Ada"
    assert "Ada is down" in table.refused("act crawls")
    table.play("act crawls force\nnext")
    assert table.state["turn"] == "Bran"


def test_the_downed_may_use_luck(new_table):
    table = new_table("tempo", "add Ada luck=1 wounds=20\nadd Bran\nstart")
    assert "Ada is down" in table.refused("strike Bran by=Ada")
    table.play("luck heal by=Ada")
    assert table["Ada"]["hp"] == 5


def test_a_fight_goes_on_with_everyone_down_but_does_not_begin_so(table):
    table.play("start\ndamage @all 50\nnext\nnext\nheal Bran 1\nnext")
    assert (table.state["round"], table.state["turn"]) == (2, "Bran")
    table.play("damage Bran 1\nend")
    assert "nobody to fight" in table.refused("start")


def test_a_maximum_that_would_bring_someone_down_needs_wounds_or_force(fight):
    fight.play("damage Bran,Cora 6")
    assert "wounds=" in fight.refused("set Bran hp=6")
    fight.play("set Bran hp=6 wounds=1\nset Cora hp=6 force")
    assert (fight["Bran"]["hp"], fight["Cora"]["hp"]) == (5, 0)


@pytest.mark.parametrize(("change", "points"), [("+5", (12, 15)), ("-2", (5, 8))])
def test_a_sign_on_the_maximum_makes_it_a_change(fight, change, points):
    fight.play(f"damage Bran 3\nset Bran hp={change}")
    assert (fight["Bran"]["hp"], fight["Bran"]["max_hp"]) == points


def test_no_temporary_points_clears_them(fight):
    fight.play("temp Bran 5\ntemp Bran 0")
    assert fight["Bran"]["temp"] == 0


def test_dice_for_hit_points_are_rolled_for_each_copy(new_table):
    table = new_table("plain", "add Imp x3 hp=d8+1 roll=2,7,4")
    assert [who["max_hp"] for who in table.state["combatants"].values()] == [3, 8, 5]
