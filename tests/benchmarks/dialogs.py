"""How soon each dialog is on screen."""

import shutil
import time
from statistics import median

from tests.benchmarks.measuring import QUIET, heading, ms, row, started
from tests.support import TRACKER
from tests.terminal import ESCAPE

# The keys that lead up to it, the key that opens it, and a text that it shows.
DIALOGS = {
    "The library": ("", "a", "From the library"),
    "The palette": ("", "p", "All actions"),
    "The settings": ("", "o", "House rules"),
    "Help": ("", "?", "Help"),
    "The form of an attack": (":strike", "\x0f", "cancel"),
    "The form of a weapon": (":weapon", "\x0f", "cancel"),
    "Camp": ("", "z", "Camp"),
}


def opening_time(terminal, before, key, shown):
    """To the first frame that shows the dialog, and to the last byte."""
    terminal.send(before)
    while terminal.read(0.1):
        pass
    seen, start = len(terminal.output), time.perf_counter()
    terminal.send(key)
    while shown.encode() not in terminal.output[seen:]:
        assert terminal.read(30), terminal.screen
    visible = last = time.perf_counter()
    while terminal.read(QUIET):
        last = time.perf_counter()
    terminal.send(ESCAPE)
    while terminal.read(0.25):
        pass
    return visible - start, last - start


def dialogs(saves):
    heading("Opening a dialog", "Dialog", "The first time", "Visible", "Last byte")
    terminal, _ = started(TRACKER, "open", shutil.copy(saves["tempo"], saves["tempo"].with_stem("dialogs")))
    with terminal:
        for name, case in DIALOGS.items():
            first, *later = (opening_time(terminal, *case) for _ in range(6))
            row(name, ms(first[0]), *(ms(median(column)) for column in zip(*later, strict=True)))


SECTIONS = (dialogs,)
