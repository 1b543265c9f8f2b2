"""The forecast's targets. RELEASED_TRACKER may name the `tracker` of version 0.1.0, to compare with."""

import os
import subprocess
import time
from functools import partial
from pathlib import Path

from tests.benchmarks.engine import TITLES
from tests.benchmarks.measuring import call_time, heading, interleaved, ms, row, started, times
from tests.support import TRACKER
from tracker.i18n import language_named
from tracker.language.formatter import write
from tracker.storage.reader import SaveReader

FIGHTS = {"tempo": "Goblin", "pentad": "Wolf", "even tempo": "Fighter0a", "even pentad": "Fighter0a"}
# Each prints the processor time that 1,000 fights take in one process, for each command played.
_COUNTING = """
import gc, sys, time
from pathlib import Path
from importlib import import_module
from tracker.storage.{reader} import SaveReader
forecast = import_module("{module}")
state, played, play = SaveReader(Path(sys.argv[1])).history.state, [], forecast.{player}
forecast.{player} = lambda *arguments: played.append(0) or play(*arguments)
gc.disable()
start = time.process_time()
forecast.{fights}
print((time.process_time() - start) / len(played))
"""
OURS = _COUNTING.format(
    reader="reader",
    module="rules.core.analysis.forecast",
    player="carry_out",
    fights="Fights(state).play(0, range(1000))",
)
RELEASED = _COUNTING.format(
    reader="reading",
    module="rules.core.forecast",
    player="decide",
    fights="play_fights(state, 0, range(1000))",
)


def forecasts(saves):
    heading(
        "Forecast",
        "Fight",
        "`f` to first figures (0.3 s)",
        "`--margin 5` (1 s; 3 s for the longest)",
        "1,000 fights",
        "`balance --win 80` (5 s)",
    )
    for name, foe in FIGHTS.items():
        works = [
            partial(_first_figures, saves[name]),
            partial(call_time, "forecast", saves[name], "--margin", 5),
            partial(call_time, "forecast", saves[name]),
            partial(call_time, "balance", saves[name], foe, "--win", 80),
        ]
        row(TITLES[name], *map(ms, interleaved(works, 3)))


def forecast_commands(saves):
    if not (released := os.environ.get("RELEASED_TRACKER")):
        return
    heading("Each command of 1,000 fights without places", "Fight", "Released", "Now", "As fast")
    for name in FIGHTS:
        script, works = _script_of(saves[name]), []
        for number, (program, code) in enumerate(((released, RELEASED), (TRACKER, OURS))):
            path = saves[name].with_name(f"{name}-{number}.jsonl")
            making = [program, "run", path, "--rules", name.split()[-1], "--keep-going"]
            subprocess.run(making, input=script.encode(), capture_output=True)
            works.append(partial(_printed, [Path(program).with_name("python"), "-I", "-c", code, path]))
        theirs, ours = interleaved(works, 3)
        row(TITLES[name], f"{theirs * 1e6:.0f} µs", f"{ours * 1e6:.0f} µs", times(theirs, ours))


def _first_figures(path):
    terminal, _ = started(TRACKER, "open", path)
    with terminal:
        start = time.perf_counter()
        terminal.send("f")
        while "±".encode() not in terminal.output:
            assert terminal.read(30), terminal.screen
        return time.perf_counter() - start


def _script_of(path):
    """The commands that set a fight up and start it, in words that the released program knows."""
    history, lines = SaveReader(path).history, []
    for node in history.line:
        command = node.step.command.without("at", "mob")
        if command.verb not in ("place", "landmark", "mob"):
            lines.append(write(history.state_after(node.parent), command, language_named("en")))
        if command.verb == "start":
            break
    return "\n".join(lines)


def _printed(command):
    return float(subprocess.run(command, capture_output=True, check=True).stdout)


SECTIONS = (forecasts, forecast_commands)
