"""The installed program in a real pseudo-terminal."""

import os
import signal
import sys
from pathlib import Path

import pytest

from tests.support import TRACKER, call, shown

if os.name != "posix":
    pytest.skip("needs a pseudo-terminal", allow_module_level=True)

import termios

from tests.terminal import (
    CAPS_LOCK,
    COLOUR_CODE,
    CTRL_HELD,
    CTRL_SHIFT_UP,
    DOWN,
    FULL_SCREEN_MODE,
    LEFT_CTRL,
    LEFT_SHIFT,
    MOUSE_MODE,
    RIGHT_SHIFT,
    SHIFT_HELD,
    WINDOW_LOST_FOCUS,
    PseudoTerminal,
    alt,
    dragged,
    kitty_key,
    pasted,
)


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


def test_a_list_is_repainted_together_with_the_panel_under_it(tmp_path):
    """The other tests draw the whole screen anew, and so cannot see a part that was left stale."""
    call("run", tmp_path / "cave.jsonl", "--rules", "pentad", script="add Ann side=party")
    with PseudoTerminal(TRACKER, "open", tmp_path / "cave.jsonl") as terminal:
        terminal.wait_for("Ann")
        terminal.send("e")
        terminal.wait_for("+ skill")
        for _ in range(14):
            terminal.send(DOWN)
            while terminal.read(0.1):
                pass
        terminal.wait_for("+ item", patience=10)


def test_the_prompt_lights_up_while_a_command_is_typed():
    with PseudoTerminal(TRACKER, "demo", "tempo") as terminal:
        terminal.wait_for("\n : command")
        idle = terminal.colour_at(" :")
        terminal.send(":")
        terminal.wait_until(lambda: terminal.colour_at(" :") != idle)


def test_the_frames_follow_a_window_that_changes_only_its_height():
    with PseudoTerminal(TRACKER, size=(100, 32)) as terminal:
        terminal.wait_for("╰")
        terminal.resize(100, 29)
        terminal.wait_until(lambda: "│" not in terminal.screen and "──" in terminal.screen.splitlines()[-8])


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
        assert not COLOUR_CODE.search(terminal.output)


def test_an_unforeseen_failure_is_one_line_and_no_traceback():
    sabotage = "from tracker.ui.board.lane import Lane; Lane.draw = lambda *_: 1 / 0"
    program = f"{sabotage}; from tracker.cli import main; raise SystemExit(main(['demo']))"
    with PseudoTerminal(sys.executable, "-c", program, TRACKER_DEBUG="") as terminal:
        assert terminal.wait_for_exit() == 1
        assert b"The tracker has failed (ZeroDivisionError" in terminal.output
        assert b"Traceback" not in terminal.output


@pytest.fixture
def demo():
    with PseudoTerminal(TRACKER, "demo", "tempo") as terminal:
        terminal.wait_for("Ivan's turn")
        yield terminal


def test_typing_works_after_a_release_outside_the_window(demo):
    demo.send(f"{dragged((40, 1), (81, 10))}:note still here")
    demo.wait_for(": note still here")
    demo.send(f"\ra{dragged((81, 10), (81, 30))}wolf 2")
    demo.wait_for("Wolf ×2")


def test_pastes_keep_their_order_among_keys_and_across_dialogs(demo):
    demo.send(f":note {pasted('middle')} end\ra{pasted('wol')}f 2\r:{pasted('last')}")
    demo.wait_for(": last")
    demo.wait_for("Wolf 2")
    assert "middle end" in demo.screen


def test_a_paste_is_taken_while_the_window_has_no_focus(demo):
    demo.send(f":note {WINDOW_LOST_FOCUS}{pasted('dropped.csv')}")
    demo.wait_for(": note dropped.csv")


@pytest.mark.parametrize(
    "modifier", [(LEFT_SHIFT, SHIFT_HELD), (RIGHT_SHIFT, SHIFT_HELD), (LEFT_CTRL, CTRL_HELD), (CAPS_LOCK,)]
)
def test_a_modifier_alone_is_no_key(demo, modifier):
    colon = kitty_key(ord(";"), SHIFT_HELD, ord(":"))
    demo.send(f":bogus\r{kitty_key(*modifier)}{colon}note fresh")
    demo.wait_for(": note fresh")


@pytest.mark.parametrize(
    ("key", "sent"),
    [
        ("shift+ctrl+up", CTRL_SHIFT_UP),
        ("Alt+N", alt("n")),
        ("alt+shift+n", alt("N")),
        ("ctrl+j", "\n"),
        ("+", "+"),
    ],
)
def test_a_key_that_the_settings_accept_works(tmp_path, key, sent):
    (tmp_path / "settings.toml").write_text(f'[keys]\nnext = "{key}"\n')
    with PseudoTerminal(TRACKER, "demo", "tempo") as terminal:
        terminal.wait_for("Ivan's turn")
        terminal.send(sent)
        terminal.wait_for("Vera's turn", patience=10)


@pytest.mark.parametrize("key", ["ctrl+alt+n", "ctrl+h", "ctrl+m", "ctrl+c", "shift+enter"])
def test_a_key_that_could_not_work_is_refused(tmp_path, key):
    (tmp_path / "settings.toml").write_text(f'[keys]\nnext = "{key}"\n')
    with PseudoTerminal(TRACKER, "demo", "tempo") as terminal:
        assert terminal.wait_for_exit() == 1
        assert f"“{key}”".encode() in terminal.output


def test_without_standard_error_there_is_no_blind_play(folder):
    with PseudoTerminal("sh", "-c", '"$0" demo 2>errors.txt', TRACKER) as terminal:
        assert terminal.wait_for_exit() == 1
    assert "needs a terminal" in Path("errors.txt").read_text("utf-8")
    assert not folder.encounters()


def test_a_byte_that_is_not_utf8_is_explained(demo):
    demo.send("\udcff")
    assert demo.wait_for_exit() == 1
    assert b"not UTF-8" in demo.output
    assert b"Traceback" not in demo.output


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_restores_the_terminal_and_stops_the_workers(demo, number):
    demo.send("f")
    demo.wait_for("party win")
    demo.process.send_signal(number)
    assert demo.wait_for_exit() == 128 + number
    assert demo.has_left(FULL_SCREEN_MODE)
    assert demo.has_left(MOUSE_MODE)
    assert termios.tcgetattr(demo.master)[3] & termios.ECHO
    assert b"Traceback" not in demo.output
    demo.wait_for_descendants()


@pytest.mark.parametrize("name", ["open", "watch", "replay"])
def test_closing_the_window_ends_the_program_and_frees_the_save(name):
    call("run", "ford", "--rules", "plain", script="add Ann side=party\nstart")
    with PseudoTerminal(TRACKER, name, "ford") as terminal:
        terminal.wait_for("Ann")
        terminal.close_window()
        assert terminal.process.wait(30) == 128 + signal.SIGHUP
    assert call("run", "ford", script="add Bob").returncode == 0
