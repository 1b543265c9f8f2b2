"""Clocks, and the table that the figures are printed in."""

import gc
import subprocess
import time
from statistics import median

from tests.support import TRACKER
from tests.terminal import PseudoTerminal

SIZE = (120, 40)
# Longer than any gap inside one repaint, and than Textual's frame.
QUIET = 0.04


def heading(title, *columns):
    print(f"\n### {title}\n\n| {' | '.join(columns)} |\n|{'---|' * len(columns)}", flush=True)


def row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def ms(seconds):
    return f"{seconds * 1000:,.{2 if seconds < 0.002 else 1 if seconds < 0.05 else 0}f} ms"


def times(figure, baseline):
    return f"{figure / baseline:.2f} ×"


def timed(work):
    # Or one work would pay for collecting what the one before it left.
    gc.collect()
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def interleaved(works, repeats):
    """The median of each measure, taken in turns so that all meet the same noise."""
    samples = [[work() for work in works] for _ in range(repeats)]
    return [median(column) for column in zip(*samples, strict=True)]


def call_time(*arguments, script=""):
    command = [TRACKER, *map(str, arguments)]
    return timed(
        lambda: subprocess.run(command, input=script.encode(), stdout=subprocess.DEVNULL, check=True)
    )


def started(*command, marker="step "):
    """A running program, and the time that it took to its first frame."""
    terminal = PseudoTerminal(*command, size=SIZE)
    while marker.encode() not in terminal.output:
        assert terminal.read(60), terminal.screen
    took = time.perf_counter() - terminal.started
    while terminal.read(0.3):
        pass
    return terminal, took


def start_time(*command, marker="step "):
    terminal, took = started(*command, marker=marker)
    with terminal:
        return took


def key_time(terminal, keys):
    """From the key to the last byte of the repaint that it causes."""
    start = time.perf_counter()
    terminal.send(keys)
    assert terminal.read(30), f"{keys!r} changed nothing:\n{terminal.screen}"
    last = time.perf_counter()
    while terminal.read(QUIET):
        last = time.perf_counter()
    return last - start
