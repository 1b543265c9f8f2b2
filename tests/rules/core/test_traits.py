"""What weapons and spells give and use up, and things that are counted."""

import pytest


@pytest.fixture
def duel(new_table):
    return new_table("tempo", "add Ada speed=8\nadd Rat hp=90\nstart")


def test_a_condition_goes_to_whoever_is_hit_for_its_rounds(duel):
    duel.play("weapon Ada club d4 gives=dazed rounds=1\nstrike Rat quick miss")
    assert "dazed" not in duel["Rat"]["conditions"]
    duel.play("strike Rat quick hit\nnext")
    assert "dazed" in duel["Rat"]["conditions"]
    duel.play("next")
    assert "dazed" not in duel["Rat"]["conditions"]


def test_uses_run_out_even_on_a_miss_until_a_reload_that_costs_what_act_does(duel):
    duel.play("weapon Ada spike d4 uses=2\nstrike Rat free miss\nstrike Rat free hit")
    assert duel["Ada"]["uses"] == {"spike": 0}
    assert "reload" in duel.refused("strike Rat with=spike")
    duel.play("reload spike")
    assert (duel["Ada"]["uses"], duel["Ada"]["budget"]) == ({"spike": 2}, 4)


def test_what_is_used_in_round_1_with_recharge_2_is_ready_in_round_3(duel):
    duel.play("weapon Ada breath d4 recharge=2\nstrike Rat hit deal=1\nnext\nnext")
    assert "3" in duel.refused("strike Rat with=breath")
    duel.play("next\nnext\nstrike Rat with=breath hit deal=1")
    assert duel["Rat"]["hp"] == 88


def test_the_end_of_the_fight_recharges(duel):
    duel.play("weapon Ada breath d4 recharge=9\nstrike Rat hit deal=1\nend\nstart")
    duel.play("strike Rat with=breath hit deal=1")
    assert duel["Rat"]["hp"] == 88


def test_an_item_is_used_at_no_cost_and_not_past_what_is_left(duel):
    duel.play("item Ada arrow x5\nuse Ada arrow\nuse Ada arrow 3")
    assert (duel["Ada"]["items"], duel["Ada"]["budget"]) == ({"arrow": 1}, 8)
    assert "1" in duel.refused("use Ada arrow 2")


def test_a_counter_with_refill_is_full_as_its_bearers_turn_starts(duel):
    duel.play("counter Rat legendary x3 refill\ncounter Rat potion x2\nuse Rat legendary 2\nuse Rat potion")
    assert duel["Rat"]["items"] == {"legendary": 1, "potion": 1}
    duel.play("next")
    assert duel["Rat"]["items"] == {"legendary": 3, "potion": 1}


def test_a_weapon_that_is_full_can_be_reloaded_at_the_same_cost(duel):
    duel.play("weapon Ada spike d4 uses=2\nreload spike")
    assert (duel["Ada"]["uses"], duel["Ada"]["budget"]) == ({"spike": 2}, 4)
