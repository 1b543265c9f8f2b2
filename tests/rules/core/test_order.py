"""The turn belongs to a combatant, whoever joins, leaves or moves."""

import pytest


def moment(table):
    return table.state["round"], table.state["turn"]


def test_everyone_has_one_turn_a_round(fight, turns):
    assert moment(fight) == (1, "Ada")
    assert turns(fight, 5) == "Bran Cora Dov | Ada Bran"


@pytest.mark.parametrize("rules", ["plain", "tempo", "pentad"])
def test_ties_go_to_whoever_joined_first_under_any_name(new_table, rules):
    table = new_table(rules, "add Zed\nadd Mia\nadd Abe\nstart\nrename Zed Zoe\nrename Abe Aaron")
    assert table.state["order"] == ["Zoe", "Mia", "Aaron"]
    assert table.state["turn"] == "Zoe"


@pytest.mark.parametrize(
    ("rules", "sheets"),
    [
        ("tempo", "add Ada speed=8\nadd Bran speed=12 init=7\nadd Cora speed=6 init=9"),
        ("pentad", "add Ada character=12\nadd Bran character=3 init=6\nadd Cora character=18 init=4"),
    ],
)
def test_init_replaces_the_figure_that_the_system_sorts_by(new_table, rules, sheets):
    assert new_table(rules, sheets).state["order"] == ["Bran", "Ada", "Cora"]


@pytest.mark.parametrize(
    ("init", "then"),
    [
        (50, "Cora Dov | Eli Ada Bran"),
        (35, "Cora Dov | Ada Eli Bran"),
        (30, "Eli Cora Dov | Ada Bran"),
        (20, "Cora Eli Dov | Ada Bran"),
        (0, "Cora Dov Eli | Ada Bran"),
    ],
)
@pytest.mark.parametrize("arrival", ["add Eli init={}", "add Eli init={} reserve\nenter Eli"])
def test_a_newcomer_acts_this_round_only_if_its_place_is_ahead(fight, turns, arrival, init, then):
    fight.play("next\n" + arrival.format(init))
    assert moment(fight) == (1, "Bran")
    assert turns(fight, 5) == then


def test_a_reserve_is_outside_the_order(fight, turns):
    fight.play("add Eli init=25 reserve\ncond Eli burning 1 dot=2")
    assert fight.state["order"] == ["Ada", "Bran", "Cora", "Dov"]
    assert turns(fight, 4) == "Bran Cora Dov | Ada"
    assert (fight["Eli"]["reserve"], fight["Eli"]["hp"], fight["Eli"]["conditions"]) == (
        True,
        10,
        ["burning"],
    )
    assert "reserve" in fight.refused("order Eli before=Bran")
    assert "neither in reserve nor out" in fight.refused("enter Bran")


def test_a_reserve_joins_when_it_enters_as_far_as_ties_go(new_table):
    table = new_table("plain", "add Ada reserve\nadd Bran\nstart\nenter Ada")
    assert table.state["order"] == ["Bran", "Ada"]


def test_reserves_alone_make_no_fight(new_table):
    assert "nobody to fight" in new_table("plain", "add Ada reserve").refused("start")


@pytest.mark.parametrize(
    ("gone", "active", "then"),
    [
        ("Ada", "Bran", "Cora Dov | Bran"),
        ("Bran", "Cora", "Dov | Ada Cora"),
        ("Cora", "Bran", "Dov | Ada Bran"),
        ("Bran,Cora", "Dov", "| Ada Dov | Ada"),
        ("Cora,Bran", "Dov", "| Ada Dov | Ada"),
    ],
)
def test_leaving_costs_nobody_a_turn(fight, turns, gone, active, then):
    fight.play(f"next\nremove {gone}")
    assert moment(fight) == (1, active)
    assert turns(fight, 3) == then


def test_removing_the_last_in_its_turn_begins_a_round_with_its_effects(fight):
    fight.play("cond Ada burning dot=d4\ndamage Bran 1\nnext\nnext\nnext\nremove Dov dmg=3")
    assert moment(fight) == (2, "Ada")
    assert fight["Ada"]["hp"] == 7


def test_those_removed_together_get_no_turn_on_the_way_out(fight):
    fight.play("cond Dov marked 1 of=Bran until=start\nremove Ada,Bran")
    assert (fight.state["turn"], fight["Dov"]["conditions"]) == ("Cora", ["marked"])


def test_removing_everyone_in_the_order_ends_the_fight(fight):
    fight.play("add Eli reserve\nremove Ada,Bran,Cora,Dov")
    assert moment(fight) == (0, None)
    fight.play("enter Eli\nstart")
    assert moment(fight) == (1, "Eli")


@pytest.mark.parametrize(
    ("change", "then"),
    [
        ("Dov init=99", "Cora Dov | Dov Ada Bran Cora"),
        ("Ada init=1", "Cora Dov | Bran Cora Dov Ada"),
        ("Bran init=15", "Cora Dov | Ada Cora Bran Dov"),
        ("Bran init=20", "Cora Dov | Ada Cora Bran Dov"),
        ("@all init=5", "Cora Dov | Cora Ada Dov Bran"),
    ],
)
def test_a_changed_initiative_counts_from_the_next_round(fight, turns, change, then):
    fight.play(f"next\nset {change}")
    assert fight.state["order"] == ["Ada", "Bran", "Cora", "Dov"]
    assert turns(fight, 6) == then


@pytest.mark.parametrize(
    ("move", "then"),
    [
        ("Dov before=Cora", "Dov Cora | Ada Bran Dov Cora"),
        ("Ada before=Dov", "Cora Dov | Bran Cora Ada Dov"),
        ("Dov before=Ada", "Dov Cora | Dov Ada Bran Cora"),
        ("Bran before=Dov", "Cora Dov | Ada Cora Bran Dov"),
        ("Bran before=Ada", "Cora Dov | Bran Ada Cora Dov"),
    ],
)
def test_reordering_neither_gives_nor_takes_a_turn(fight, turns, move, then):
    fight.play(f"next\norder {move}")
    assert moment(fight) == (1, "Bran")
    assert turns(fight, 6) == then


def test_a_place_given_by_hand_outlasts_other_changes(fight, turns):
    fight.play("order Dov before=Bran\nset Cora init=50\nadd Eli init=25")
    assert turns(fight, 9) == "Dov Bran Eli Cora | Cora Ada Dov Bran Eli"


def test_a_new_fight_goes_by_initiative_again(fight):
    fight.play("order Dov before=Ada\ndelay\nend")
    assert moment(fight) == (0, None)
    fight.play("start")
    assert (moment(fight), fight.state["order"]) == ((1, "Ada"), ["Ada", "Bran", "Cora", "Dov"])
    assert "not holding" in fight.refused("resume Ada")


@pytest.mark.parametrize("line", ["next", "delay", "resume Ada", "end"])
def test_turns_need_a_fight(fight, line):
    fight.play("end")
    assert "has not begun" in fight.refused(line)


def test_a_second_start_and_a_place_before_oneself_are_refused(fight):
    assert "already on" in fight.refused("start")
    assert "before itself" in fight.refused("order Ada before=Ada")


def test_a_tie_can_be_settled_before_the_start(new_table, turns):
    table = new_table("plain", "add Ada\nadd Bran\nadd Cora\norder Cora before=Bran\nstart")
    assert turns(table, 5) == "Cora Bran | Ada Cora Bran"
