"""Running a forecast's fights in batches, over as many cores as are worth starting."""

import gc
import multiprocessing
import os
import signal
from collections.abc import Generator
from contextlib import suppress
from functools import partial
from math import ceil

from rules.core.analysis.forecast import Fights, require_forecast
from rules.core.analysis.tally import Tally
from rules.core.model.state import State

DEFAULT_FIGHTS = 1_000
# Combatants × fights. Batches never depend on the cores, since a tactic remembers for as long as one lasts.
_BATCH_SIZE = 1_000
_PATIENCE_SECONDS = 0.1


def forecast(
    state: State, fights: int, seed: int, start_method: str | None = None
) -> Generator[Tally, None, None]:
    """The running tally, ten times a second or more. Closing the iterator stops the work."""
    require_forecast(state)
    size = max(1, _BATCH_SIZE // len(state.combatants))
    batches = (range(first, min(first + size, fights)) for first in range(0, fights, size))
    play = partial(_play, state, seed)
    workers, total = min(os.cpu_count() or 1, ceil(fights / size)), Tally()
    with multiprocessing.get_context(start_method).Pool(workers, _prepare_worker) as pool:
        tallies = pool.imap_unordered(play, batches)
        while total.fights < fights:
            with suppress(multiprocessing.TimeoutError):
                total += tallies.next(_PATIENCE_SECONDS)
            yield total


def _play(state: State, seed: int, numbers: range) -> Tally:
    return Fights(state).play(seed, numbers)


def _prepare_worker() -> None:
    # Fights make no reference cycles, and an interrupt is the parent's to answer.
    gc.disable()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
