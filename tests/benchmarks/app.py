"""The installed app in a pseudo-terminal, beside the floor."""

import os
import shutil
import sys
import time
from functools import partial
from pathlib import Path

from tests.benchmarks.measuring import heading, interleaved, key_time, ms, row, start_time, started, times
from tests.support import TRACKER
from tests.terminal import ESCAPE

FLOOR = (sys.executable, Path(__file__).with_name("floor.py"))
KEYS = {"next": "n", "undo": "u", "select": "j"}


def start_up(saves):
    starts = {
        "`tracker demo tempo`": partial(start_time, TRACKER, "demo", "tempo"),
        "`tracker demo pentad`": partial(start_time, TRACKER, "demo", "pentad"),
        "`tracker open`, the Tempo example": partial(start_time, TRACKER, "open", saves["tempo"]),
        "`tracker open`, 200 combatants and 10,000 steps": partial(
            start_time, TRACKER, "open", saves["large"]
        ),
    }
    floor, *ours = interleaved([partial(start_time, *FLOOR), *starts.values()], 21)
    heading("Start to the first frame", "Work", "Time", "Against the floor")
    row("The floor", ms(floor), "")
    for name, took in zip(starts, ours, strict=True):
        row(name, ms(took), times(took, floor))


def keys(saves):
    terminals = {name: _opened(saves[name]) for name in ("tempo", "pentad", "large")}
    floor, _ = started(*FLOOR)
    heading(
        "Key to repaint",
        "Key",
        "The floor",
        "Tempo example",
        "Pentad example",
        "200 combatants, 10,000 steps",
    )
    for name, key in KEYS.items():
        base, tempo, pentad, large = interleaved(
            [partial(key_time, one, key) for one in (floor, *terminals.values())], 40
        )
        examples = (f"{ms(took)}, {times(took, base)}" for took in (tempo, pentad))
        row(name, ms(base), *examples, f"{ms(large)}, {times(large, tempo)} the Tempo example")
    _other_keys(terminals["tempo"], terminals["large"])
    watcher, _ = started(TRACKER, "watch", saves["large"], marker="Round")
    heading("At rest", "Work", "Figure")
    row("Peak memory, 200 combatants and 10,000 steps", _peak_memory(terminals["large"]))
    row("CPU of an idle app", _idle_cpu(terminals["tempo"]))
    row("CPU of an idle watcher", _idle_cpu(watcher))
    for terminal in (floor, watcher, *terminals.values()):
        terminal.__exit__()


def _other_keys(small, large):
    heading("Other keys", "Key", "Tempo example", "200 combatants, 10,000 steps")
    # Each is the keys that lead up to it, the key that is timed, and the keys that undo it.
    cases = {
        "Open the action menu": ("", "\r", ESCAPE),
        "The usual attack": ("n\r", "\r", "uu"),
        "A letter, with completion and preview": (":strike ", "t", ESCAPE),
        "Deal damage": ("d5", "\r", "u"),
        "Open a form": ("\r", "\t", ESCAPE),
        "Open the library": ("", "a", ESCAPE),
        "Open the replay": ("", "r", "q"),
    }
    for name, case in cases.items():
        row(name, *map(ms, interleaved([partial(case_time, one, *case) for one in (small, large)], 5)))
    for terminal in (small, large):
        key_time(terminal, "r")
    jumps = {
        "Replay: a step": ("", "h", "l"),
        "Replay: a round": ("", "{", "G"),
        "Replay: to the start": ("", "g", "G"),
    }
    for name, case in jumps.items():
        row(name, *map(ms, interleaved([partial(case_time, one, *case) for one in (small, large)], 9)))


def case_time(terminal, before, key, after):
    for letter in before:
        terminal.send(letter)
    while terminal.read(0.1):
        pass
    took = key_time(terminal, key)
    for letter in after:
        terminal.send(letter)
    # Long enough for a lone escape to be told from the start of a sequence.
    while terminal.read(0.25):
        pass
    return took


def _opened(save):
    return started(TRACKER, "open", shutil.copy(save, save.with_name(f"played-{save.name}")))[0]


def _peak_memory(terminal):
    status = Path(f"/proc/{terminal.process.pid}/status")
    if not status.exists():
        return "measured on Linux only"
    return f"{int(status.read_text().split('VmHWM:')[1].split()[0]) / 1024:.0f} MB"


def _idle_cpu(terminal, seconds=5):
    stat = Path(f"/proc/{terminal.process.pid}/stat")
    if not stat.exists():
        return "measured on Linux only"

    def used():
        return sum(map(int, stat.read_text().rpartition(")")[2].split()[11:13])) / os.sysconf("SC_CLK_TCK")

    before = used()
    time.sleep(seconds)
    return f"{(used() - before) / seconds:.1%}"


SECTIONS = (start_up, keys)
