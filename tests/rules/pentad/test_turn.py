"""Initiative, extra actions, movement and combos."""

import pytest

from rules.core.protocol.system import views_of
from tests.support import tr

FIGHT = """
add Mira agility=15 character=15
add Wolf hp=30
weapon Mira bow d6 ranged
skill Mira shooting 3
skill Mira tumbling 3
start
"""
# Speed 40, and three links.
NIMBLE = FIGHT + "set Mira agility=12 coordination=3\n"
PASS, FAIL, FUMBLE = (f"check tumbling dc=3 roll={face}" for face in (8, 2, 1))


def turn(table, name="Mira"):
    return table[name]["penalty"], table[name]["movement"]


def turn_panel(table):
    state = table.session.state
    lines = views_of(state).turn_lines(state, state.active)
    return {tr(line.label): tr(line.note if hasattr(line, "note") else line.text) for line in lines}


def test_action_order_goes_first_then_agility_then_who_joined_first(new_table):
    table = new_table(
        "pentad",
        """
        add Slow character=9 agility=20
        add Early
        add Late character=14
        add Quick agility=13
        add Bold character=9 will=2 agility=3
        start
        """,
    )
    assert table.state["order"] == ["Bold", "Quick", "Early", "Late", "Slow"]


def test_a_typed_initiative_replaces_the_action_order(new_table):
    table = new_table("pentad", "add Mira character=20\nadd Wolf init=8\nadd Rat init=7 agility=13\nstart")
    assert (table.state["order"], table["Wolf"]["initiative"]) == (["Wolf", "Rat", "Mira"], 8)


def test_speed_thirty_leaves_twenty_after_one_shot_and_ten_after_two(new_table):
    table = new_table("pentad", FIGHT)
    assert turn(table) == (0, 30)
    for total, after in [(8, (2, 20)), (6, (4, 10)), (4, (6, 0)), (2, (8, 0))]:
        assert table.play("attack Wolf roll=8 vs=1 dmg=1")["total"] == total
        assert turn(table) == after


def test_the_panel_shows_the_chain_and_the_next_penalty(new_table):
    table = new_table("pentad", FIGHT + "attack Wolf\nattack Wolf")
    assert turn_panel(table) == {"Move": "30 ft → 20 → 10", "Next roll": "−4 after attack, attack"}


@pytest.mark.parametrize(
    "action",
    [
        "attack Wolf",
        "attack Wolf miss",
        "check lore",
        "check lore by=Mira",
        "influence Wolf",
        "cast darkness",
        "brew tea potency=1 property=0 component=1",
        "act shout",
    ],
)
def test_every_kind_of_action_counts_once(new_table, action):
    assert turn(new_table("pentad", FIGHT + action)) == (2, 20)


def test_a_new_turn_starts_clean(new_table):
    assert turn(new_table("pentad", FIGHT + "act shout\nmove 10\nnext\nnext")) == (0, 30)


def test_dodging_is_no_action_and_takes_no_penalty(new_table):
    table = new_table("pentad", FIGHT + "act shout")
    assert table.play("attack Mira by=Wolf roll=2 vs=4")["difficulty"] == 3
    assert turn(table) == (2, 20)


def test_moving_in_parts_is_one_action_and_does_not_cut_itself(new_table):
    table = new_table("pentad", FIGHT + "move 5\nmove 5")
    assert turn(table) == (2, 20)
    assert table.play(PASS)["total"] == 6
    table.play("move 10")
    assert turn(table) == (4, 0)


def test_with_free_moving_it_uses_feet_and_adds_no_penalty(new_table):
    table = new_table("pentad", FIGHT + "rule moving free\nmove 15")
    assert table.play(PASS)["total"] == 8
    assert turn(table) == (2, 5)


def test_moving_too_far_needs_force(new_table):
    table = new_table("pentad", FIGHT + "act shout")
    assert "only 20 ft" in table.refused("move 21")
    table.play("move 21 force")
    assert turn(table) == (4, 0)
    assert "[game master: force]" in table.text


def test_a_free_action_takes_the_penalty_and_adds_none(new_table):
    table = new_table("pentad", FIGHT + "act shout")
    assert table.play(f"{PASS} free")["total"] == 6
    table.play("move 50 free")
    assert turn(table) == (2, 20)


def test_out_of_turn_penalties_neither_apply_nor_change(new_table):
    table = new_table("pentad", FIGHT + "act shout\nnext\nact howl")
    assert [table.play(f"{PASS} by=Mira")["total"] for _ in range(2)] == [8, 8]
    table.play("move 100 by=Mira")
    assert turn(table, "Wolf") == (2, 15)
    table.play("next")
    assert turn(table) == (0, 30)


def test_outside_a_fight_there_are_no_penalties(new_table):
    table = new_table("pentad", FIGHT + "act shout\nend\nmove 100 by=Mira")
    assert [table.play(f"{PASS} by=Mira")["total"] for _ in range(2)] == [8, 8]


def test_the_downed_act_only_by_force(new_table):
    table = new_table("pentad", FIGHT + "damage Mira 9")
    assert "is down" in table.refused(PASS)
    assert "is down" in table.refused("move 5")
    assert table.play(f"{PASS} force")["success"]


def test_a_combo_chains_coordination_skills_as_one_action(new_table):
    table = new_table("pentad", NIMBLE + "combo")
    for after in [(0, 30), (0, 30), (2, 30)]:
        assert table.play(PASS)["total"] == 8
        assert turn(table) == after
    assert "the combo is complete" in table.text
    assert table.play(PASS)["total"] == 6
    assert turn(table) == (4, 20)


def test_every_link_takes_the_penalty_due_when_the_combo_opened(new_table):
    table = new_table("pentad", NIMBLE + "move 5\ncombo")
    assert [table.play(PASS)["total"] for _ in range(4)] == [6, 6, 6, 4]


def test_a_forced_second_combo_is_a_second_action(new_table):
    table = new_table("pentad", NIMBLE + f"combo\n{PASS}\n{PASS}\n{PASS}\ncombo force")
    assert [table.play(PASS)["total"] for _ in range(3)] == [6, 6, 6]
    assert turn(table) == (4, 20)


def test_a_failure_costs_two_on_the_next_link_only(new_table):
    table = new_table("pentad", NIMBLE + f"combo\n{FAIL}")
    assert turn_panel(table)["Combo"] == "✗─○─○"
    assert table.play(PASS)["total"] == 6
    assert "− failed link 2" in table.text
    assert table.play(PASS)["total"] == 8


def test_failures_in_a_row_do_not_add_up(new_table):
    assert new_table("pentad", NIMBLE + f"combo\n{FAIL}\n{FAIL}").play(PASS)["total"] == 6


@pytest.mark.parametrize("links", [f"{PASS}\n{PASS}\n{FAIL}", f"{FAIL}\ncombo end"])
def test_once_the_combo_is_over_the_usual_penalty_replaces_a_failures(new_table, links):
    assert turn(new_table("pentad", NIMBLE + f"combo\n{links}")) == (2, 30)


@pytest.mark.parametrize(
    ("link", "told"), [(FUMBLE, "the combo is broken"), (f"{FAIL} vital", "a vital link failed")]
)
def test_a_fumble_or_a_failed_vital_link_ends_the_combo(new_table, link, told):
    table = new_table("pentad", NIMBLE + f"combo\n{link}")
    assert told in table.text
    assert [table.play(PASS)["total"] for _ in range(2)] == [6, 4]


@pytest.mark.parametrize("link", [f"{PASS} vital", f"{FUMBLE} mod=5", "act feint", "attack Wolf hit"])
def test_a_link_that_does_not_fail_keeps_the_combo_going(new_table, link):
    table = new_table("pentad", NIMBLE + f"combo\n{link}")
    assert (turn(table), turn_panel(table)["Combo"]) == ((0, 30), "✓─○─○")


def test_a_cast_is_a_good_link_even_if_it_is_dodged(new_table):
    table = new_table("pentad", NIMBLE + "skill Mira magic 1\nskill Wolf dodge 5\ncombo")
    assert table.play("cast missile Wolf roll=4 vs=12")["damage"] == 0
    assert turn(table) == (0, 30)


def test_moving_closes_a_combo(new_table):
    table = new_table("pentad", NIMBLE + f"combo\n{PASS}\nmove 5")
    assert turn(table) == (4, 25)
    assert "No combo" in table.refused("combo end")


@pytest.mark.parametrize("closing", ["next\nnext", "end\nstart"])
def test_a_combo_closes_with_the_turn(new_table, closing):
    table = new_table("pentad", NIMBLE + f"combo\n{FAIL}\n{closing}")
    assert [table.play(PASS)["total"] for _ in range(2)] == [8, 6]


def test_a_combo_with_no_link_costs_nothing(new_table):
    assert turn(new_table("pentad", NIMBLE + "combo\ncombo end")) == (0, 40)


def test_free_actions_and_other_peoples_are_not_links(new_table):
    table = new_table("pentad", NIMBLE + f"combo\n{FUMBLE} free\ncheck lore by=Wolf roll=1")
    assert (turn(table), turn_panel(table)["Combo"]) == ((0, 40), "○─○─○")


def test_a_combo_needs_coordination_two_and_a_forced_one_has_two_links(new_table):
    table = new_table("pentad", FIGHT + "set Mira coordination=1")
    assert "Coordination 2" in table.refused("combo")
    table.play("combo force")
    assert [table.play(PASS)["total"] for _ in range(3)] == [8, 8, 6]


def test_a_combo_needs_ones_own_turn_and_no_other_open(new_table):
    table = new_table("pentad", NIMBLE + "combo")
    assert "already open" in table.refused("combo")
    table.play("next")
    assert "own turn" in table.refused("combo by=Mira")
    table.play("end")
    assert "own turn" in table.refused("combo by=Mira")


def test_a_turn_has_one_combo_unless_forced(new_table):
    table = new_table("pentad", "add Ada coordination=2\nstart\ncombo\nact feints\nact trips")
    assert "force" in table.refused("combo")
    table.play("combo force\nnext\ncombo")
    assert table.state["round"] == 2
