"""The forecast and the balancing of the two examples."""

import time
from functools import partial

from tests.benchmarks.measuring import call_time, heading, interleaved, ms, row, started
from tests.support import TRACKER

FOES = {"tempo": "Goblin", "pentad": "Wolf"}


def forecast(saves):
    heading("Forecast", "Fight", "`f` to first figures", "`--margin 5`", "1,000 fights", "`balance --win 80`")
    for name, foe in FOES.items():
        calls = [
            call_time("forecast", saves[name], "--margin", 5),
            call_time("forecast", saves[name]),
            call_time("balance", saves[name], foe, "--win", 80),
        ]
        first = interleaved([partial(_first_figures, saves[name])], 3)
        row(f"{name.title()} example", *map(ms, (*first, *calls)))


def _first_figures(path):
    terminal, _ = started(TRACKER, "open", path)
    with terminal:
        start = time.perf_counter()
        terminal.send("f")
        while b"Rounds to go" not in terminal.output:
            assert terminal.read(30), terminal.screen
        return time.perf_counter() - start


SECTIONS = (forecast,)
