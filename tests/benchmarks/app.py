"""The installed app in a pseudo-terminal, beside the floor."""

import shutil
import sys
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from tests.benchmarks.fights import copy_of
from tests.benchmarks.measuring import (
    call_time,
    heading,
    interleaved,
    key_time,
    ms,
    row,
    start_time,
    started,
    times,
)
from tests.support import TRACKER, language
from tests.terminal import ESCAPE
from tracker.storage.manage import duplicate

FLOOR = (sys.executable, Path(__file__).with_name("floor.py"))
KEYS = {"next": "n", "undo": "u", "select": "j"}
MOB = """
add Hero x4 side=party speed=12 hp=100000 at=0
add Goblin x50 mob speed=8 hp=7 at=6
weapon @all spear d6
skill @all melee 3
start
"""
CROWD = """
define pool reaction 1
define action mend when=turn self if="hp < max_hp" heal=1
define action smoulder when=turn-end self damage=1
define action thorns when=hurt damage=d4
define action riposte when=missed ask spends=reaction weapon=melee skill=melee damage=weapon
define action jeer when=other-turn ask spends=reaction range=100 damage=d4
add Hero x100 side=party str=3 dex=3 speed=9 hp=10000
add Orc x100 str=3 dex=3 speed=10 hp=10000
weapon @all axe d8
skill @all melee 3
deploy 30 direction=around
start
"""


def start(saves):
    home = saves["tempo"].parent / ".home"
    for number in range(20):
        _fill(home / f"Campaign_{number}", saves["tempo"], 50)
    starts = {
        "The floor": partial(start_time, *FLOOR),
        "`tracker open`, the Tempo example": partial(start_time, TRACKER, "open", saves["tempo"]),
        "`tracker demo pentad`": partial(start_time, TRACKER, "demo", "pentad"),
        "The home screen, with 20 campaigns of 50 encounters": partial(
            start_time, TRACKER, "--saves", home, marker="New encounter"
        ),
        "`tracker open`, the large fight": partial(start_time, TRACKER, "open", saves["large"]),
    }
    figures = interleaved(list(starts.values()), 25)
    heading("Start to the first frame", "Work", "Time", "Against the floor")
    for name, took in zip(starts, figures, strict=True):
        row(name, ms(took), times(took, figures[0]))


def keys(saves):
    copies = [copy_of(saves[name], "played") for name in ("tempo", "pentad", "large")]
    call_time("run", copies[-1], script="deploy 30 direction=around")
    copies.append(saves["tempo"].with_stem("crowd"))
    call_time("run", copies[-1], "--rules", "tempo", script=CROWD)
    with ExitStack() as stack:
        programs = [FLOOR, *((TRACKER, "open", copy) for copy in copies)]
        terminals = [stack.enter_context(started(*program)[0]) for program in programs]
        heading(
            "Key to repaint",
            "Key",
            "The floor",
            "Tempo example",
            "Pentad example",
            "The large fight",
            "The crowd",
        )
        for name, key in KEYS.items():
            base, tempo, pentad, *large = interleaved(
                [partial(_fresh_key_time, one, key) for one in terminals], 30
            )
            examples = (f"{ms(took)}, {times(took, base)}" for took in (tempo, pentad))
            row(name, ms(base), *examples, *(f"{ms(one)}, {times(one, tempo)} Tempo's" for one in large))
        print(f"\nThe app's peak memory in the large fight is {_peak_memory(terminals[-2])}.")


def _fresh_key_time(terminal, key):
    """The turn is passed before a selection, as the board remembers a turn's odds against each target."""
    if key == KEYS["select"]:
        key_time(terminal, KEYS["next"])
    return key_time(terminal, key)


def slow_keys(saves):
    # Each is the keys that lead up to it, the key that is timed, and the keys that undo it.
    cases = {
        "Open the form of an attack": ("tempo", ":strike", "\x0f", ESCAPE),
        "Open the palette": ("tempo", "", "p", ESCAPE),
        "Open the sheet editor": ("pentad", "", "e", ESCAPE),
        "Open the replay of the large fight": ("large", "", "r", "q"),
        "A mob of 50 closes in and attacks": ("mob", "\r", "\r", "u"),
        "The tracker plays a mob of 50": ("mob", "", "A", "u"),
    }
    saves = {**saves, "mob": saves["tempo"].with_stem("mob")}
    call_time("run", saves["mob"], "--rules", "tempo", script=MOB)
    heading("The slowest keys", "Key", "Time")
    for name, (save, *case) in cases.items():
        with started(TRACKER, "open", copy_of(saves[save], "slow"))[0] as terminal:
            row(name, ms(*interleaved([partial(_case_time, terminal, *case)], 3)))


def _case_time(terminal, before, key, after):
    terminal.send(before)
    while terminal.read(0.1):
        pass
    took = key_time(terminal, key)
    terminal.send(after)
    # Long enough for a lone escape to be told from the start of a sequence.
    while terminal.read(0.25):
        pass
    return took


def _fill(folder, example, count):
    folder.mkdir(parents=True)
    # A duplicate has an id of its own, and the same bytes under many names cost as much to read.
    data = duplicate(Path(shutil.copy(example, folder)), language()).read_bytes()
    for number in range(count - 2):
        (folder / f"fight-{number}.jsonl").write_bytes(data)


def _peak_memory(terminal):
    status = Path(f"/proc/{terminal.process.pid}/status")
    if not status.exists():
        return "measured on Linux only"
    return f"{int(status.read_text().split('VmHWM:')[1].split()[0]) / 1024:.0f} MB"


SECTIONS = (start, keys, slow_keys)
