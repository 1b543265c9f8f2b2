"""`delay` and `resume`."""

import pytest


def test_a_resumed_holder_is_next_and_keeps_the_place(fight, turns):
    fight.play("delay\nnext\nresume Ada")
    assert fight.state["turn"] == "Cora"
    assert turns(fight, 6) == "Ada Dov | Bran Cora Ada Dov"


@pytest.mark.parametrize("resuming", ["resume Bran\nresume Ada", "resume Bran,Ada"])
def test_several_go_in_the_order_resumed(fight, turns, resuming):
    fight.play(f"delay\ndelay\n{resuming}")
    assert turns(fight, 7) == "Bran Ada Dov | Cora Bran Ada Dov"


def test_one_resumed_behind_the_last_still_acts_in_this_round(fight, turns):
    fight.play("delay\nnext\nnext\nresume Ada")
    assert turns(fight, 5) == "Ada | Bran Cora Dov Ada"


def test_a_hold_lapses_at_the_holders_own_place(fight, turns):
    fight.play("next\ndelay")
    assert turns(fight, 4) == "Dov | Ada Bran Cora"
    assert "not holding" in fight.refused("resume Bran")


def test_a_turn_held_into_the_next_round_is_that_rounds_only_one(fight, turns):
    fight.play("next\nnext\ndelay\nnext\nresume Cora")
    assert (fight.state["round"], fight.state["turn"]) == (2, "Ada")
    assert turns(fight, 5) == "Cora Bran Dov | Ada Cora"


def test_a_resumed_turn_can_be_held_again(fight, turns):
    fight.play("delay\nresume Ada\nnext\ndelay\nresume Ada")
    assert turns(fight, 6) == "Ada Dov | Bran Cora Ada Dov"


def test_when_everyone_holds_the_round_turns_over(fight):
    fight.play("delay\ndelay\ndelay\ndelay")
    assert (fight.state["round"], fight.state["turn"]) == (2, "Ada")


@pytest.mark.parametrize(
    ("rules", "deed"),
    [("plain", "act waves"), ("tempo", "step"), ("tempo", "check lore"), ("pentad", "move 5")],
)
def test_a_turn_with_an_action_or_a_move_is_held_only_by_force(new_table, rules, deed):
    table = new_table(rules, f"add Ada\nadd Bran\nstart\n{deed}")
    assert "already acted" in table.refused("delay")
    table.play("delay force")
    assert table.state["turn"] == "Bran"


def test_what_others_do_in_a_turn_does_not_stop_it_being_held(fight):
    fight.play("act shouts by=Dov\ndamage Ada 1\nnote hm\ndelay")
    assert fight.state["turn"] == "Bran"


def test_only_a_standing_holder_is_resumed_and_only_once(fight):
    fight.play("delay\ndelay\nresume Ada\ndamage Bran 10")
    assert "already in line" in fight.refused("resume Ada")
    assert "is down" in fight.refused("resume Bran")
    assert "not holding" in fight.refused("resume Dov")


@pytest.mark.parametrize("script", ["remove Ada", "resume Ada\nremove Ada", "resume Ada\ndamage Ada 10"])
def test_a_holder_that_leaves_or_falls_is_passed_over(fight, turns, script):
    fight.play(f"delay\n{script}")
    assert turns(fight, 4) == "Cora Dov | Bran Cora"


def test_removing_the_active_one_gives_the_turn_to_the_resumed(fight, turns):
    fight.play("delay\nresume Ada\nremove Bran")
    assert fight.state["turn"] == "Ada"
    assert turns(fight, 3) == "Cora Dov | Ada"


def test_a_newcomer_does_not_cut_in_before_the_resumed(fight, turns):
    fight.play("delay\nresume Ada\nadd Eli init=29")
    assert turns(fight, 7) == "Ada Eli Cora Dov | Bran Ada Eli"


def test_a_held_turn_begins_once_and_ends_once(fight):
    fight.play("cond Bran burning 2 dot=2\ncond Bran dazed 1\nnext\ndelay\nresume Bran\nnext")
    assert (fight["Bran"]["hp"], fight["Bran"]["conditions"]) == (8, ["burning", "dazed"])
    fight.play("next")
    assert (fight["Bran"]["hp"], fight["Bran"]["conditions"]) == (8, ["burning"])


def test_a_lapsed_turn_ends_before_the_new_one_begins(fight):
    fight.play("cond Bran burning 1 dot=2\ncond Bran bleeding 2 dot=1\nnext\ndelay\nnext\nnext")
    assert (fight["Bran"]["hp"], fight["Bran"]["conditions"]) == (7, ["burning", "bleeding"])
    fight.play("next")
    assert (fight["Bran"]["hp"], fight["Bran"]["conditions"]) == (6, ["bleeding"])


def test_a_turn_that_began_before_a_condition_does_not_count_for_it(fight):
    fight.play("delay\ncond Ada dazed 1\nresume Ada\nnext\nnext")
    assert fight["Ada"]["conditions"] == ["dazed"]
