"""Initiative, the budget of Speed, and what each action costs."""

import pytest

DUEL = """
    add Mira side=party speed=7 str=3
    add Brute speed=12 hp=60
    weapon Mira maul d10 heavy
    weapon Mira sling d4 ranged
    start
"""
A_ROUND = "next\nnext"


@pytest.fixture
def duel(new_table):
    return new_table("tempo", DUEL)


def test_the_lower_speed_acts_first(new_table):
    table = new_table("tempo", "add Ada speed=11\nadd Ben speed=6\nadd Cy speed=9\nstart")
    assert (table.state["order"], table.state["turn"]) == (["Ben", "Cy", "Ada"], "Ben")


@pytest.mark.parametrize("rule", ["low", "high"])
def test_a_tie_goes_to_dexterity_and_then_to_whoever_joined_first(new_table, rule):
    table = new_table("tempo", f"rule initiative {rule}\nadd Ada\nadd Ben dex=3\nadd Cy\nstart")
    assert table.state["order"] == ["Ben", "Ada", "Cy"]


def test_a_house_rule_puts_the_higher_speed_first(new_table):
    table = new_table("tempo", "rule initiative high\nadd Ada speed=6\nadd Ben speed=11\nadd Cy\nstart")
    assert table.state["order"] == ["Ben", "Cy", "Ada"]


@pytest.mark.parametrize("change", ["rule initiative high", "set Brute speed=5", "set Mira init=20"])
def test_a_changed_initiative_counts_from_the_next_round(duel, change):
    duel.play(f"{change}\nnext")
    assert (duel.state["round"], duel.state["turn"]) == (1, "Brute")
    duel.play("next")
    assert (duel.state["round"], duel.state["order"]) == (2, ["Brute", "Mira"])


def test_init_replaces_speed_in_the_order_but_not_in_the_budget(new_table):
    table = new_table("tempo", "add Ada speed=6\nadd Ben speed=14 init=2\nstart")
    assert (table.state["turn"], table["Ben"]["budget"]) == ("Ben", 14)


@pytest.mark.parametrize(
    ("action", "left", "movement"),
    [
        ("step", 3.5, 1),
        ("run", 0, 0),
        ("charge Brute", 0, 0),
        ("strike Brute quick", 3.5, 1),
        ("strike Brute", 0, 0),
        ("strike Brute windup", 0, 0),
        ("grapple Brute", 0, 0),
        ("target Brute", 3.5, 1),
        ("target Brute free\naim", 3.5, 1),
        ("target Brute free\nshoot", 3.5, 1),
        ("act bar the door", 3.5, 1),
        ("check climbing", 7, 7),
        ("act shout cost=0.5", 6.5, 1),
        ("act shout cost=4", 3, 0),
    ],
)
def test_an_action_takes_its_exact_cost_and_cuts_the_movement_left(duel, action, left, movement):
    duel.play(action)
    assert (duel["Mira"]["budget"], duel["Mira"]["movement"], duel.state["turn"]) == (left, movement, "Mira")


def test_the_log_gives_the_distance_moved(duel):
    duel.play("step free")
    assert "Mira steps 1 m" in duel.text
    duel.play("run")
    assert duel.text == "Mira runs 7 m"


def test_two_halves_fill_a_turn(duel):
    duel.play("step\nstrike Brute quick")
    assert "costs 3.5, and Mira has 0 left" in duel.refused("step")


def test_an_action_dearer_than_what_is_left_is_refused(duel):
    duel.play("step")
    assert "costs 7, and Mira has 3.5 left" in duel.refused("strike Brute")


def test_what_is_left_of_a_turn_is_lost(duel):
    duel.play(f"step\n{A_ROUND}")
    assert duel["Mira"]["budget"] == 7


def test_a_wind_up_lands_at_once_and_borrows_from_the_next_turn(duel):
    duel.play("strike Brute windup roll=9 dmg=5")
    assert duel["Brute"]["hp"] == 52
    assert "owes 3.5" in duel.text
    duel.play(A_ROUND)
    assert (duel["Mira"]["budget"], duel["Mira"]["movement"]) == (3.5, 1)
    duel.play(A_ROUND)
    assert duel["Mira"]["budget"] == 7


@pytest.mark.parametrize("before", ["act blink cost=0.5", f"strike Brute windup\n{A_ROUND}"])
def test_a_cost_above_a_whole_speed_needs_a_full_budget(duel, before):
    duel.play(before)
    assert "costs 10.5" in duel.refused("strike Brute windup")


def test_a_long_action_takes_several_turns(duel):
    duel.play("act reload cost=23")
    budgets = []
    for _ in range(4):
        duel.play(A_ROUND)
        budgets.append(duel["Mira"]["budget"])
    assert budgets == [0, 0, 5, 7]


def test_holding_a_turn_neither_pays_a_debt_twice_nor_forgives_it(duel):
    duel.play(f"strike Brute windup\n{A_ROUND}\ndelay\nresume Mira\nnext")
    assert (duel.state["turn"], duel["Mira"]["budget"]) == ("Mira", 3.5)


def test_a_turn_skipped_while_down_pays_off_a_debt(duel):
    duel.play(f"strike Brute windup\ndamage Mira 20\n{A_ROUND}\nheal Mira 5\nnext")
    assert (duel.state["round"], duel.state["turn"], duel["Mira"]["budget"]) == (3, "Mira", 7)


def test_debts_end_with_the_fight(duel):
    duel.play("act reload cost=30\nend\nstart")
    assert duel["Mira"]["budget"] == 7


def test_a_changed_speed_changes_the_budget_and_the_costs(duel):
    duel.play("set Mira speed=9\nstep")
    assert duel["Mira"]["budget"] == 4.5


def test_force_overspends_without_a_debt(duel):
    duel.play("step\nrun force")
    assert "[game master: force]" in duel.text
    assert duel["Mira"]["budget"] == 0
    duel.play(A_ROUND)
    assert duel["Mira"]["budget"] == 7


def test_a_forced_action_borrows_only_what_exceeds_a_whole_speed(duel):
    duel.play(f"run\nstrike Brute windup force\n{A_ROUND}")
    assert duel["Mira"]["budget"] == 3.5


def test_a_free_action_needs_no_budget_and_leaves_no_debt(duel):
    duel.play("run\nstrike Brute windup free")
    assert "[game master: free]" in duel.text
    duel.play(A_ROUND)
    assert duel["Mira"]["budget"] == 7


def test_a_set_price_replaces_the_listed_one_and_must_be_affordable(duel):
    duel.play("strike Brute windup cost=2.5")
    assert "[game master: cost=2.5]" in duel.text
    assert duel["Mira"]["budget"] == 4.5
    assert "costs 5" in duel.refused("step cost=5")


@pytest.mark.parametrize("cost", ["-1", "0.3", "d4"])
def test_a_price_is_a_whole_number_or_a_half(duel, cost):
    assert "a whole number or a half" in duel.refused(f"step cost={cost}")


def test_acting_out_of_turn_touches_nobodys_budget(duel):
    duel.play("strike Mira by=Brute roll=9 dmg=3\nrun by=Brute\nrun by=Brute")
    assert (duel["Mira"]["hp"], duel["Mira"]["budget"]) == (18, 7)
    duel.play("next")
    assert duel["Brute"]["budget"] == 12


def test_prices_given_out_of_turn_come_off_the_next_turn(duel):
    duel.play("step by=Brute cost=4\nact parry by=Brute cost=1.5\nnext")
    assert duel["Brute"]["budget"] == 6.5
    duel.play(A_ROUND)
    assert duel["Brute"]["budget"] == 12


def test_a_price_paid_while_holding_comes_off_the_held_turn(duel):
    duel.play("delay\nact parry by=Mira cost=2\nresume Mira\nnext")
    assert (duel.state["turn"], duel["Mira"]["budget"]) == ("Mira", 5)


def test_naming_the_active_combatant_is_in_turn(duel):
    duel.play("step by=Mira")
    assert duel["Mira"]["budget"] == 3.5


def test_outside_a_fight_an_actor_is_named_and_nothing_has_a_price(duel):
    duel.play("end")
    assert "by=" in duel.refused("run")
    assert "Nothing costs Speed outside a fight" in duel.refused("run by=Mira cost=5")
    duel.play("strike Brute windup by=Mira\nrun by=Mira\nstart")
    assert duel["Mira"]["budget"] == 7


def test_the_downed_neither_move_nor_act_unless_forced(duel):
    duel.play("damage Mira 20")
    assert duel["Mira"]["movement"] == 0
    assert "is down" in duel.refused("step")
    assert duel.play("strike Brute force roll=9 dmg=1")["damage"] == 3
