"""The dead, the fled and the surrendered."""

import pytest


@pytest.mark.parametrize(("typed", "why"), [("", "dead"), ("fled", "fled"), ("сдался", "surrendered")])
def test_one_who_is_out_leaves_the_order_and_stays_in_the_roster(fight, turns, typed, why):
    fight.play(f"out Bran {typed}")
    assert (fight["Bran"]["out"], fight.state["order"]) == (why, ["Ada", "Cora", "Dov"])
    assert turns(fight, 3) == "Cora Dov | Ada"


def test_going_out_on_ones_own_turn_passes_it(fight):
    fight.play("out Ada fled")
    assert fight.state["turn"] == "Bran"


def test_no_effect_runs_on_one_who_is_out(fight, turns):
    fight.play("cond Bran burning 1 dot=3\nout Bran surrendered")
    turns(fight, 7)
    assert (fight["Bran"]["hp"], fight["Bran"]["conditions"]) == (10, ["burning"])


def test_one_who_is_out_cannot_act(fight):
    fight.play("out Bran fled")
    assert fight.refused("act shouts by=Bran").startswith("Bran is out of the fight (fled) and cannot act.")


@pytest.mark.parametrize("group", ["@foes", "i*"])
def test_a_group_skips_those_who_are_out_except_to_enter_or_remove_them(new_table, group):
    table = new_table("plain", f"add Imp x3\nout i2 fled\ndamage {group} 4")
    assert [who["hp"] for who in table.state["combatants"].values()] == [6, 10, 6]
    table.play(f"enter {group}")
    assert table["Imp 2"]["out"] is None
    table.play(f"out i2\nremove {group}")
    assert table.state["combatants"] == {}


def test_only_the_dead_need_force_to_be_healed(fight):
    fight.play("damage Bran,Cora 5\nout Bran\nout Cora fled\nheal Cora 2")
    assert "force" in fight.refused("heal Bran 2")
    fight.play("heal Bran 3 force")
    assert (fight["Bran"]["hp"], fight["Cora"]["hp"]) == (8, 7)


def test_coming_back_gives_no_second_turn_in_a_round(fight, turns):
    fight.play("next\nout Bran fled\nenter Bran\nout Dov fled\nenter Dov")
    assert turns(fight, 3) == "Dov | Ada Bran"


def test_time_does_not_touch_one_who_is_out(new_table):
    table = new_table("pentad", "add Ada\nadd Bran\nout Bran fled\nwait 24")
    assert (table["Ada"]["fatigue"], table["Bran"]["fatigue"]) == (1, 0)
