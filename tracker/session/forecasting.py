"""Running a forecast's fights in batches, over as many cores as are worth starting."""

import multiprocessing
import os
import signal
from collections.abc import Iterator
from functools import partial
from typing import Any

from attrs import asdict

from rules.core.forecast import Tally, play_fights, require_forecast
from rules.core.state import State
from rules.registry import load_system

DEFAULT_FIGHTS = 1_000
# The same on any number of cores, since a tactic remembers its choices for as long as a batch lasts.
_BATCH = 125


def forecast(state: State, fights: int, seed: int, start_method: str | None = None) -> Iterator[Tally]:
    """The running tally after each batch. Closing the iterator stops the work."""
    require_forecast(state)
    batches = [range(first, min(first + _BATCH, fights)) for first in range(0, fights, _BATCH)]
    # A system is made of functions and does not pickle; each worker loads its own.
    play = partial(_play, {**asdict(state, recurse=False), "system": state.system.id}, seed)
    workers, total = min(os.cpu_count() or 1, len(batches)), Tally()
    with multiprocessing.get_context(start_method).Pool(workers, _leave_interrupts_to_the_parent) as pool:
        for tally in pool.imap_unordered(play, batches):
            total.add(tally)
            yield total


def _play(parts: dict[str, Any], seed: int, numbers: range) -> Tally:
    return play_fights(State(**{**parts, "system": load_system(parts["system"])}), seed, numbers)


def _leave_interrupts_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
