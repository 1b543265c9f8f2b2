"""The installed program in a real pseudo-terminal."""

import os
import re
import sys

import pytest

from tests.support import TRACKER, shown

if os.name != "posix":
    pytest.skip("needs a pseudo-terminal", allow_module_level=True)

from tests.terminal import PseudoTerminal


def test_a_demo_is_played_quit_and_found_again(folder):
    with PseudoTerminal(TRACKER, "demo", "tempo") as terminal:
        terminal.wait_for("Ivan's turn")
        terminal.send("d5\rтuU")
        terminal.wait_for("Redid")
        terminal.send("q")
        assert terminal.wait_for_exit() == 0
        assert b"Traceback" not in terminal.output
    state = shown(folder.encounters()[0].path)
    assert (state["turn"], state["combatants"]["Goblin 1"]["hp"]) == ("Vera", 3)
    with PseudoTerminal(TRACKER) as terminal:
        terminal.wait_for("Resume")
        terminal.send("\r")
        terminal.wait_for("Vera's turn")


def test_the_forecast_runs_in_a_real_terminal():
    with PseudoTerminal(TRACKER, "demo", "tempo") as terminal:
        terminal.wait_for("Ivan's turn")
        terminal.send("f")
        terminal.wait_for("party win")
        terminal.send("qq")
        assert terminal.wait_for_exit() == 0
        assert b"Traceback" not in terminal.output


def test_no_color_sends_no_colour_codes():
    with PseudoTerminal(TRACKER, "demo", "pentad", NO_COLOR="1") as terminal:
        terminal.wait_for("Mira's turn")
        terminal.send("e")
        terminal.wait_for("Sheet of")
        assert not re.search(rb"\x1b\[(\d+;)*(3[0-8]|4[0-8]|9[0-7])(;\d+)*m", terminal.output)


def test_an_unforeseen_failure_is_one_line_and_no_traceback():
    sabotage = "from tracker.ui.board.lane import Lane; Lane.draw = lambda *_: 1 / 0"
    program = f"{sabotage}; from tracker.cli import main; raise SystemExit(main(['demo']))"
    with PseudoTerminal(sys.executable, "-c", program, TRACKER_DEBUG="") as terminal:
        assert terminal.wait_for_exit() == 1
        assert b"The tracker has failed (ZeroDivisionError" in terminal.output
        assert b"Traceback" not in terminal.output
