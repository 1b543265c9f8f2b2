"""Allies fight for the party, and the neutral for nobody."""

import json

import pytest

from tests.support import call

AMBUSH = """
    add Guard side=allies init={first} hp=500
    add Hostage side=neutral init=12 hp=1
    add Ann side=party init=12 hp=2
    add Orc init=12 hp=30
    weapon Guard sword 100
"""


@pytest.mark.parametrize(("rules", "first"), [("tempo", 1), ("pentad", 20)])
def test_an_ally_goes_for_the_foe_and_a_neutral_for_nobody(new_table, rules, first):
    table = new_table(rules, AMBUSH.format(first=first) + "cond Guard blessed mod=30\nstart\nauto")
    assert [table[name]["hp"] for name in ("Hostage", "Ann", "Orc")] == [1, 2, 0]
    table.play("heal Orc 30\nauto")
    assert (table.state["turn"], table["Orc"]["hp"], table["Ann"]["hp"]) == ("Ann", 30, 2)


def test_an_allys_win_is_the_partys_and_a_neutral_decides_nothing(new_table):
    table = new_table("tempo", AMBUSH.format(first=1) + "damage Ann 2")
    forecast = json.loads(call("forecast", table.path, "--json", "--fights", 20).stdout)
    assert forecast["wins"] == {"party": 1, "foes": 0}
    assert forecast["down"]["Hostage"] == 0


def test_a_bomb_is_not_thrown_where_it_would_catch_a_bystander(new_table):
    table = new_table(
        "tempo",
        """add Ann side=party speed=4 at=0
        add Orc at=20 hp=100
        add Hostage x6 side=neutral at=20 hp=100
        weapon Ann bomb 4d6 cost=4 radius=9 range=20
        cond Ann blessed mod=30
        start
        auto""",
    )
    assert table["Hostage 1"]["hp"] == 100


def test_the_reply_that_first_names_a_side_says_that_it_is_against_all(new_table):
    table = new_table("plain", "add Guard side=watch")
    assert "“watch” is against all others" in table.text
    table.play("add Captain side=watch")
    assert "against all" not in table.text
    table.play("set Guard side=союзники")
    assert (table["Guard"]["side"], "against all" in table.text) == ("allies", False)
