import pytest

from tests.support import shown

DUEL = """
    add Ada side=party speed=8 hp=40
    add Rat speed=9 hp=40
    weapon Ada sabre d8
    start
    strike Rat
    next
    strike Ada
"""


def dice(table, first):
    return [node.step.dice for node in table.session.history.line[first - 1 :]]


def test_a_forgotten_step_is_put_in_its_place_and_one_undo_takes_it_back(new_table):
    table = new_table("plain", "add Orc hp=20\ndamage Orc 8\nheal Orc 1")
    assert table.play("insert 2 temp Orc 5") == {"dropped": []}
    assert table.text.splitlines()[0] == "Before step 2: Orc takes 8: HP 20 → 12"
    assert (table.state["step"], table["Orc"]["hp"]) == (4, 18)
    assert shown(table.path)["combatants"]["Orc"]["hp"] == 18
    table.play("undo")
    assert (table.state["step"], table["Orc"]["hp"]) == (3, 13)


def test_the_later_steps_keep_their_dice_past_a_step_that_rolls(new_table):
    table = new_table("tempo", DUEL)
    before = dice(table, 5)
    table.play("insert 5 damage Rat 3d4")
    assert dice(table, 6) == before
    assert "Dice rolled for the first time" in table.text


def test_a_rule_that_is_put_in_changes_the_fight_on_the_same_dice(new_table):
    script = "define action zap damage=d6\nadd A\nadd B hp=30\nstart\nzap B dmg=4\nzap B dmg=2"
    table = new_table("plain", script)
    table.play("insert 5 define action zap damage=d6+10")
    assert table["B"]["hp"] == 30 - 14 - 12


def test_a_newcomer_takes_no_id_of_a_later_one_and_its_turns_pass(new_table):
    table = new_table(
        "plain", "add A init=9\nadd B init=1 hp=9\nstart\nnext\nact wait\nadd C hp=7\ndamage C 2"
    )
    assert table.play("insert 3 add D init=5 hp=4") == {"dropped": []}
    assert [table[name]["hp"] for name in "BCD"] == [9, 5, 4]
    assert "Turns that pass with nothing done" in table.text


def test_the_steps_that_no_longer_apply_are_named_by_their_old_numbers(new_table):
    table = new_table("plain", "add A\nadd B\ndamage A 1\ndamage B 1")
    assert table.play("insert 3 remove B") == {"dropped": [4]}


def test_a_step_is_inserted_even_if_the_next_is_the_same(new_table):
    table = new_table("plain", "add A hp=9\ndamage A 1")
    table.play("insert 2 damage A 1")
    assert table["A"]["hp"] == 7


@pytest.mark.parametrize(("later", "hidden"), [("note x", True), ("reveal A", False)])
def test_inserting_before_a_hide_leaves_the_players_knowing_what_they_did(new_table, later, hidden):
    table = new_table("plain", f"add A hp=9\nhide A\n{later}")
    table.play("insert 2 damage A 1")
    assert bool(table.session.history.concealment.hidden) == hidden


@pytest.mark.parametrize("clock", ["note rounds", "rule clock ticks"])
@pytest.mark.parametrize("played", ["each strike Ann hit deal=2", "each 3 strike Ann hit deal=2", "auto"])
@pytest.mark.parametrize("slip", ["damage i1 99", "cond i1 dazed forbids=act", "cond i2 dazed forbids=act"])
def test_a_member_who_can_no_longer_act_costs_nobody_else_a_turn(new_table, clock, played, slip):
    script = f"{clock}\nadd Ann side=party hp=40 speed=9\nadd Imp x3 mob speed=8\nstart\n{played}\nnext"
    table = new_table("tempo", script)
    old = table["Ann"]["hp"], table.state["turn"]
    assert table.play(f"insert 5 {slip}") == {"dropped": []}
    assert played == "auto" or table["Ann"]["hp"] == 36
    assert table.play("drop 5") == {"dropped": []}
    assert (table["Ann"]["hp"], table.state["turn"]) == old


@pytest.mark.parametrize(
    ("played", "slip"),
    [("each act hides", "cond i2 dazed forbids=act"), ("each strike Ann", "cond i2 disarmed forbids=strike")],
)
def test_nor_does_one_who_had_no_target_or_is_forbidden_only_that_action(new_table, played, slip):
    table = new_table("tempo", f"add Ann side=party hp=90\nadd Imp x3 mob speed=8\nstart\n{played}\nnext")
    turn = table.state["turn"]
    assert table.play(f"insert 4 {slip}") == {"dropped": []}
    assert table.state["turn"] == turn
