"""A simulated fight, a try, and what a defined action costs beside a built-in one."""

import os
import subprocess
import sys
import time
from contextlib import ExitStack, closing
from functools import partial
from io import BytesIO
from pathlib import Path
from statistics import median
from subprocess import PIPE
from zipfile import ZipFile

from rules import limits
from rules.core.analysis.forecast import Fights
from rules.core.analysis.sweep import Forecast, Trial
from tests.benchmarks.fights import copy_of
from tests.benchmarks.measuring import SIZE, call_time, heading, interleaved, ms, row, times
from tests.driving import running
from tests.support import language
from tracker.session.context import Context
from tracker.session.forecast_pool import Workers
from tracker.session.forecaster import DEFAULT_FIGHTS, play
from tracker.session.tries import tries_of
from tracker.storage.folder import Folder
from tracker.storage.reader import SaveReader

ORCS = """
add Orc x4 from=orc side={side} at=0
add Bugbear x2 from=bugbear at=30,-5
add Goblin x2 from=goblin at=30,5
"""
LINE_UPS = {
    "tempo": "add Red x4 from=bandit side=party at=0\nadd Blue x4 from=bandit at=9",
    "pentad": "add Red x4 from=highwayman side=party at=0\nadd Blue x4 from=highwayman at=30",
    "d20": ORCS.format(side="party"),
}
# A blow is a quick strike, written as a definition. A condition leaves everyone only one of the two.
TWINS = """
define action blow cost="speed / 2" weapon=melee skill=melee damage=weapon
add Red x4 side=party hp={hp}
add Blue x4 hp={hp}
weapon @all axe d8
skill @all melee 2
cond @all drilled forbids={other}
start
"""
FIGHTS, BATCH, PRESSES, REPEATS = 300, 20, 15, 5
RELEASE = "850e17e"
CHECKOUT, CLOCK = Path(__file__).parents[2], Path(__file__).with_name("fight_clock.py")


def simulated(saves):
    release = _release_in(saves["tempo"].parent / ".release")
    line_ups = {"Version 0.2.0, tempo": (release, "tempo", LINE_UPS["tempo"])}
    line_ups |= {rules: (CHECKOUT, rules, LINE_UPS[rules]) for rules in ("tempo", "pentad")}
    line_ups["d20"] = CHECKOUT, "d20", ORCS.format(side="orcs")
    line_ups["d20, with the orcs as a party that makes death saves"] = CHECKOUT, "d20", LINE_UPS["d20"]
    plays = []
    for number, (version, rules, script) in enumerate(line_ups.values()):
        save = saves["tempo"].with_stem(f"line-up-{number}")
        with _python_in(version, "-m", "tracker", "run", save, "--rules", rules) as making:
            making.communicate(script)
        assert not making.returncode
        plays.append((version, save))
    runs = [_fight_times(plays) for _ in range(REPEATS)]
    heading("A simulated fight of four against four", "System", "Processor time", "Against version 0.2.0")
    for index, name in enumerate(line_ups):
        ratio = median(run[index] / run[0] for run in runs)
        row(name, ms(median(run[index] for run in runs)), times(ratio, 1))


def _release_in(folder):
    archive = subprocess.run(
        ["git", "archive", "--format=zip", RELEASE], cwd=CHECKOUT, capture_output=True, check=True
    )
    ZipFile(BytesIO(archive.stdout)).extractall(folder)
    return folder


def _python_in(version, *arguments):
    environment = {**os.environ, "PYTHONPATH": str(version)}
    command = [sys.executable, "-P", *arguments]
    return subprocess.Popen(command, stdin=PIPE, stdout=PIPE, text=True, env=environment)


def _fight_times(plays):
    """The mean time of a fight for each version and save. They take turns, and so meet the same noise."""
    with ExitStack() as stack:
        clocks = [stack.enter_context(_python_in(version, CLOCK, save)) for version, save in plays]
        assert all(clock.stdout.readline() for clock in clocks)
        totals = [0.0] * len(clocks)
        for first in range(0, DEFAULT_FIGHTS, BATCH):
            for index, clock in enumerate(clocks):
                print(first, first + BATCH, file=clock.stdin, flush=True)
                totals[index] += float(clock.stdout.readline())
    return [total / DEFAULT_FIGHTS for total in totals]


def tries(saves):
    heading("A try for four against four", "System", "First figures", "The difference to ±3 points")
    for rules, script in LINE_UPS.items():
        save = _made(saves, f"try-{rules}", rules, script)
        samples = [_try_times(save, seed) for seed in range(3)]
        row(rules, *(ms(median(column)) for column in zip(*samples, strict=True)))


def _try_times(save, seed):
    """Each foe starts 2 points down. The workers are started afresh, as they are for the app's first try."""
    history, times_so_far = SaveReader(save).history, []
    context, start = Context(history, Folder(save.parent), language(), save), time.perf_counter()
    trial = Trial(history.state, seed, tries=tries_of(context, history.state, ["damage @foes 2"]))
    with closing(Workers("spawn")) as workers:
        for forecast in play(workers, Forecast(trial, limits.FIGHTS)):
            if len(forecast.tallies) > 1:
                times_so_far.append(time.perf_counter() - start)
                if forecast.change(1)[1] <= 0.03:
                    break
    return times_so_far[0], times_so_far[-1]


def defined(saves):
    heading("A defined action beside a built-in one", "Processor time of", "Built in", "Defined")
    verbs = {"strike": "blow", "blow": "strike,charge"}

    def twins(hp):
        return [
            _made(saves, f"{verb}-{hp}", "tempo", TWINS.format(hp=hp, other=other))
            for verb, other in verbs.items()
        ]

    lines = ("strike Blue1 quick free", "blow Blue1 free")
    measures = {
        "A round of a forecast": [partial(_round_time, save) for save in twins(20)],
        "The key that makes an attack": [
            partial(_key_time, *pair) for pair in zip(twins(999), lines, strict=True)
        ],
    }
    for name, works in measures.items():
        built_in, own = interleaved(works, REPEATS)
        row(name, ms(built_in), f"{ms(own)}, {times(own, built_in)}")


def _made(saves, name, rules, script):
    save = saves["tempo"].with_stem(name)
    call_time("run", save, "--rules", rules, script=script)
    return save


def _round_time(save):
    """The tactic starts with nothing remembered, as it does in each worker of a forecast."""
    fights, start = Fights(SaveReader(save).history.state), time.process_time()
    tally = fights.play(0, range(FIGHTS))
    return (time.process_time() - start) / tally.rounds


def _key_time(save, line):
    spent = 0
    with running("open", copy_of(save, "pressed"), size=SIZE) as app:
        for _ in range(PRESSES):
            app.press(":", *line)
            start = time.process_time()
            app.press("enter")
            spent += time.process_time() - start
        assert f": {line}" not in app.screen, app.screen
    return spent / PRESSES


SECTIONS = (simulated, tries, defined)
