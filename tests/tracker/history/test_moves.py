import pytest

from tests.support import call, shown

# Turns begin with steps 3, 5, 7 and 9; rounds with steps 3 and 7.
TWO_ROUNDS = """
    add Ada hp=30 init=9
    add Rat hp=30 init=2
    start
    damage Rat 1
    next
    damage Ada 2
    next
    damage Rat 4
    next
    damage Ada 8
    damage Ada 16
"""


@pytest.fixture
def fight(new_table):
    return new_table("plain", TWO_ROUNDS)


def where(table):
    state = table.state
    return state["step"], state["round"], state["turn"], table["Ada"]["hp"], table["Rat"]["hp"]


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("undo", (10, 2, "Rat", 20, 25)),
        ("undo 4", (7, 2, "Ada", 28, 29)),
        ("undo 4\nredo", (8, 2, "Ada", 28, 25)),
        ("undo 11\nredo 11", (11, 2, "Rat", 4, 25)),
        ("goto 4", (4, 1, "Ada", 30, 29)),
        ("goto 4\ngoto 10", (10, 2, "Rat", 20, 25)),
        ("undo turn", (9, 2, "Rat", 28, 25)),
        ("undo turn\nundo turn", (7, 2, "Ada", 28, 29)),
        ("undo round", (7, 2, "Ada", 28, 29)),
        ("undo round\nundo round", (3, 1, "Ada", 30, 30)),
        ("отмена раунд\nотмена ход", (5, 1, "Rat", 30, 29)),
    ],
)
@pytest.mark.parametrize("restarting", [False, True])
def test_moving_along_the_line(fight, restart, script, expected, restarting):
    for line in script.splitlines():
        fight.play(line)
        if restarting:
            restart(fight)
    assert where(fight) == expected


def test_going_back_and_forth_deals_no_damage_twice(fight):
    before = fight.state
    fight.play("undo 2\nredo 2\n" * 5)
    assert fight.state == before


def test_undo_reaches_the_empty_encounter(fight):
    fight.play("undo 11")
    assert (fight.state["step"], fight.state["combatants"]) == (0, {})
    assert fight.refused("undo") == "There is nothing to undo."


@pytest.mark.parametrize(
    ("script", "line", "reason"),
    [
        ("", "undo 12", "There are only 11 steps to undo."),
        ("goto 1", "undo 2", "There is only 1 step to undo."),
        ("", "redo", "There is nothing to redo."),
        ("undo 2", "redo 3", "There are only 2 steps to redo."),
        ("", "goto 12", "There is no step 12; this line ends at 11."),
        ("goto 3", "undo turn", "No turn or round began before this moment."),
        ("goto 3", "undo round", "No turn or round began before this moment."),
        ("", "switch 2", "There is no branch 2; the last is 1."),
    ],
)
def test_going_further_than_the_line_reaches_is_refused(fight, script, line, reason):
    fight.play(script)
    assert fight.refused(line) == reason


@pytest.mark.parametrize("line", ["undo 0", "redo 0", "switch 0", "goto -1", "undo -1", "goto"])
def test_a_count_that_makes_no_sense_is_refused(fight, line):
    assert fight.refused(line)


def test_undo_and_redo_say_what_they_passed(fight):
    fight.play("undo")
    assert fight.text == "Undid 11 Ada takes 16: HP 20 → 4"
    fight.play("undo 2")
    assert fight.text == "Undid 10 Ada takes 8: HP 28 → 20; 9 Rat's turn"
    fight.play("redo")
    assert fight.text == "Redid 9 Rat's turn"
    fight.play("goto 2")
    assert fight.text == "Undid 9 Rat's turn; and 6 more steps"


def test_queries_and_staying_put_write_nothing(fight):
    before = fight.path.read_bytes()
    fight.play("branches\nodds damage Rat d6\ngoto 11")
    assert fight.text == "Already at step 11."
    assert fight.path.read_bytes() == before


def test_undo_turn_follows_the_tick_clock(new_table):
    table = new_table("tempo", "rule clock ticks\nadd Ada speed=8\nadd Rat speed=9\nstart\nnext\nnote here")
    table.play("undo turn")
    assert (table.state["step"], table.state["turn"]) == (5, "Rat")


def test_every_step_of_a_long_fight_can_be_reached(new_table, restart):
    """Longer than the states that are kept in memory, so that some have to be folded again."""
    table = new_table("plain", "add Rat hp=1000\n" + "damage Rat 1\n" * 400)
    restart(table)
    for step in [*range(401, 0, -13), *range(1, 402, 17), 32, 33, 31]:
        table.play(f"goto {step}")
        assert table["Rat"]["hp"] == 1001 - step


def test_show_at_prints_what_goto_finds_and_moves_nothing(fight):
    states = {}
    for step in (0, 11, 6):
        fight.play(f"goto {step}")
        states[step] = fight.state
    before = fight.path.read_bytes()
    assert shown(fight.path) == states[6]
    assert shown(fight.path, "--at", 0) == states[0]
    assert shown(fight.path, "--at", 11) == states[11]
    assert "Round 1 · Ada's turn · step 4" in call("show", fight.path, "--at", 4).stdout
    beyond = call("show", fight.path, "--at", 12)
    assert (beyond.returncode, beyond.stderr) == (1, "There is no step 12; this line ends at 11.\n")
    assert fight.path.read_bytes() == before


def test_the_log_ends_at_the_cursor(fight):
    fight.play("goto 4")
    assert call("log", fight.path).stdout.splitlines()[2:] == [
        "3 The fight begins · Round 1 · Ada's turn",
        "4 Rat takes 1: HP 30 → 29",
    ]
