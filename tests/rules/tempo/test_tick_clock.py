"""The count-up clock, on which Speed is the time that an action takes."""

import pytest

# Rounds meet at ticks 17, 27, 37 and so on.
DUEL = """
    rule clock ticks
    add Mira side=party speed=7
    add Brute speed=12 hp=60
    weapon Mira maul d10 heavy
    weapon Mira sling d4 cost=2
    start
"""


@pytest.fixture
def duel(new_table):
    return new_table("tempo", DUEL)


@pytest.fixture
def alone(new_table):
    """Each `run` takes exactly one round."""
    return new_table("tempo", "rule clock ticks\nadd Mira\nstart")


def ticks(table):
    return {name: who["tick"] for name, who in table.state["combatants"].items()}


def test_everyone_starts_at_the_tick_of_their_speed(duel):
    assert ticks(duel) == {"Mira": 7, "Brute": 12}
    assert (duel.state["turn"], duel.state["round"]) == ("Mira", 1)


def test_there_are_no_ticks_on_the_usual_clock(new_table):
    assert ticks(new_table("tempo", "add Mira\nstart")) == {"Mira": None}


@pytest.mark.parametrize(
    ("action", "tick", "turn"),
    [
        ("step", 10.5, "Mira"),
        ("run", 14, "Brute"),
        ("charge Brute", 14, "Brute"),
        ("strike Brute quick", 10.5, "Mira"),
        ("strike Brute", 14, "Brute"),
        ("strike Brute windup", 17.5, "Brute"),
        ("grapple Brute", 14, "Brute"),
        ("target Brute", 10.5, "Mira"),
        ("target Brute\naim", 14, "Brute"),
        ("shoot Brute", 12.5, "Brute"),
        ("shoot Brute hip", 9, "Mira"),
        ("act bar the door", 10.5, "Mira"),
        ("next", 10.5, "Mira"),
        ("run cost=1", 8, "Mira"),
        ("run free", 7, "Mira"),
        ("check climbing", 7, "Mira"),
        ("luck bonus force", 7, "Mira"),
    ],
)
def test_an_action_adds_its_cost_and_the_lowest_tick_acts(duel, action, tick, turn):
    duel.play(action)
    assert (duel["Mira"]["tick"], duel.state["turn"]) == (tick, turn)


def test_no_budget_limits_an_action_or_the_movement(duel):
    duel.play("step")
    assert duel["Mira"]["movement"] == 7
    duel.play("strike Brute windup")
    assert duel["Mira"]["tick"] == 21


@pytest.mark.parametrize(
    ("setting", "turn"), [("", "Mira"), ("rule initiative high", "Brute"), ("set Brute init=1", "Brute")]
)
def test_a_tie_of_ticks_goes_by_initiative(duel, setting, turn):
    duel.play(f"{setting}\nact wait cost=5")
    assert (ticks(duel), duel.state["turn"]) == ({"Mira": 12, "Brute": 12}, turn)


def test_initiative_breaks_ties_and_does_no_more(new_table):
    table = new_table(
        "tempo", "rule clock ticks\nrule initiative high\nadd Ada speed=6\nadd Ben init=50\nstart"
    )
    assert (ticks(table), table.state["turn"]) == ({"Ada": 6, "Ben": 10}, "Ada")


def test_the_order_follows_the_ticks(duel):
    duel.play("add Imp speed=8\nrun")
    assert duel.state["order"] == ["Brute", "Mira", "Imp"]


@pytest.mark.parametrize("arrival", ["run\nadd Imp speed=3", "add Imp speed=3 reserve\nrun\nenter Imp"])
def test_a_newcomer_starts_its_speed_after_now(duel, arrival):
    duel.play(arrival)
    assert (duel["Imp"]["tick"], duel.state["turn"]) == (15, "Brute")


def test_a_round_is_ten_ticks_from_the_first_actors(duel):
    duel.play("act wait cost=9.5\nrun")
    assert (duel["Mira"]["tick"], duel.state["round"]) == (16.5, 1)
    duel.play("act wait cost=0.5")
    assert (duel["Mira"]["tick"], duel.state["round"]) == (17, 2)


def test_a_one_round_condition_lasts_through_the_next_whole_round(alone):
    alone.play("cond Mira dazed 1\nrun\nstep")
    assert (alone.state["round"], alone["Mira"]["conditions"]) == (2, ["dazed"])
    alone.play("step")
    assert (alone.state["round"], alone["Mira"]["conditions"]) == (3, [])


def test_a_condition_that_ends_at_a_start_ends_where_rounds_meet_and_deals_nothing(alone):
    alone.play("cond Mira burning 1 until=start dot=3\nrun")
    assert (alone["Mira"]["conditions"], alone["Mira"]["hp"]) == ([], 20)


def test_damage_over_time_comes_once_a_round_however_many_actions_it_holds(alone):
    alone.play("cond Mira bleeding dot=2\nstep")
    assert alone["Mira"]["hp"] == 20
    alone.play("step\nstep")
    assert alone["Mira"]["hp"] == 18


def test_one_long_action_runs_every_round_that_it_crosses(alone):
    alone.play("cond Mira burning 2 dot=d4\nact pray cost=40 dmg=1,4")
    assert (alone.state["round"], alone["Mira"]["hp"], alone["Mira"]["conditions"]) == (5, 15, [])


@pytest.mark.parametrize(("roll", "hp"), [(10, 17), (1, 20)])
def test_an_attacks_damage_die_is_typed_before_those_of_the_new_round(duel, roll, hp):
    duel.play(f"cond Brute burning dot=d6\nact wait cost=10\nstrike Mira roll={roll} dmg=4,6")
    assert (duel["Mira"]["hp"], duel["Brute"]["hp"]) == (hp, 54)


def test_the_downed_are_passed_over_and_never_come_back_in_the_past(duel):
    duel.play("damage Brute 60\nrun\nrun\nrun")
    assert (duel.state["turn"], duel["Mira"]["tick"]) == ("Mira", 28)
    duel.play("heal Brute 5\nstep")
    assert (ticks(duel), duel.state["turn"]) == ({"Mira": 31.5, "Brute": 36}, "Mira")


def test_the_turn_passes_from_one_felled_as_the_round_changes(duel):
    duel.play("cond Mira burning dot=20\nact wait cost=10\nrun")
    assert (duel["Mira"]["down"], duel.state["turn"]) == (True, "Brute")


def test_removing_the_active_combatant_passes_the_turn(duel):
    duel.play("remove Mira")
    assert (duel.state["turn"], duel["Brute"]["tick"]) == ("Brute", 12)


def test_out_of_turn_only_a_given_price_moves_the_tick(duel):
    duel.play("run by=Brute")
    assert duel["Brute"]["tick"] == 12
    duel.play("run by=Brute cost=3")
    assert (ticks(duel), duel.state["turn"]) == ({"Mira": 7, "Brute": 15}, "Mira")


def test_a_charge_spoils_a_grapple_only_as_the_very_next_action(duel):
    duel.play("act wait by=Brute cost=50\ncharge Brute miss")
    assert duel.play("grapple Brute roll=5")["total"] == 4
    assert duel.play("grapple Brute roll=5")["total"] == 6


@pytest.mark.parametrize("line", ["delay", "delay force", "resume Brute", "order Brute before=Mira"])
def test_turns_cannot_be_held_or_moved(duel, line):
    assert "The clock sets the order" in duel.refused(line)


def test_the_clock_changes_only_between_fights(duel):
    assert "cannot change during a fight" in duel.refused("rule clock turns")
    duel.play("run\nend\nrule clock turns\nstart\nrun")
    assert (duel.state["turn"], duel["Mira"]["budget"]) == ("Mira", 0)


def test_a_second_fight_starts_the_clock_afresh(duel):
    duel.play("run\nrun\nrun\nend\nstart")
    assert (ticks(duel), duel.state["round"]) == ({"Mira": 7, "Brute": 12}, 1)
