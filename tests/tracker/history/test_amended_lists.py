"""Lists and patterns of combatants in the steps that an amendment decides again."""

import pytest


def hit_points(table):
    return {name: who["hp"] for name, who in table.state["combatants"].items()}


def test_damage_stands_when_the_only_one_who_took_half_is_gone(new_table):
    table = new_table("plain", "add Imp x3\ndamage i* 6 half=i3")
    assert table.play("amend 1 add Imp x2") == {"dropped": []}
    assert hit_points(table) == {"Imp 1": 4, "Imp 2": 4}


def test_a_pattern_beside_a_name_stays_with_those_who_are_now_called_otherwise(new_table):
    table = new_table("plain", "add Imp x2\nadd Ada\ndamage Ada,i* 3\namend 1 add Rat x2")
    assert hit_points(table) == {"Rat 1": 7, "Rat 2": 7, "Ada": 7}


def test_a_side_that_is_now_all_out_of_the_fight_is_not_hurt(new_table):
    table = new_table("plain", "add Imp x2\nnote slip\ndamage @foes 3")
    assert table.play("amend 2 out @foes fled") == {"dropped": [3]}
    assert hit_points(table) == {"Imp 1": 10, "Imp 2": 10}


@pytest.mark.parametrize("between", ["cond Ann dazed", "strike Imp miss force"])
def test_the_order_of_conditions_and_of_partners_is_no_difference(new_table, between):
    table = new_table("tempo", "add Ann side=party speed=5\nadd Orc\nadd Imp\nstart\nstrike Orc miss free")
    table.play(f"{between}\nstrike Orc miss free\ndrop 5")
    assert "What differs:\n  nothing" in table.text
