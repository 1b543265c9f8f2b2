"""Playing the fights of a sweep, in batches that never depend on the number of cores."""

import pickle
from collections.abc import Callable, Iterator, Mapping
from functools import cache, lru_cache, partial
from itertools import chain, islice, pairwise, zip_longest
from typing import TypeVar

from rules.core.analysis.forecast import Fights
from rules.core.analysis.sweep import Sweep, Trial
from rules.core.analysis.tally import Tally
from rules.core.protocol.system import new_tactic
from tracker.session.forecast_pool import Workers

S = TypeVar("S", bound=Sweep)
DEFAULT_FIGHTS = 1_000
# Combatants × fights. It is small, so that figures come soon and a margin is not overshot.
_BATCH_SIZE = 80
# The tactic plays its first fights slowly, and a try shows nothing until two tactics have begun.
_FIRST_OF_A_TRY = 3


def play(workers: Workers, sweep: S, is_cancelled: Callable[[], bool] = lambda: False) -> Iterator[S]:
    """Play the fights that a sweep wants, and yield it as they come in."""
    trial, packed = sweep.trial, pickle.dumps(sweep.trial)
    crowd = max(len(one.combatants) for one in (trial.state, *(one.state for one in trial.tries)))
    # Small batches are done here sooner than a worker could start: one, and one to compare with it.
    done_here = 1 + bool(trial.tries) if crowd <= _BATCH_SIZE // 2 else 0
    while (wanted := sweep.wanted()) and not is_cancelled():
        works = (partial(_play, packed, *batch) for batch in _batches(trial, crowd, wanted))
        first = (work() for work in islice(works, done_here))
        done_here = 0
        for variant, tally in chain(first, workers.results(works, is_cancelled)):
            yield (sweep := sweep.adding(variant, tally))
            if sweep.is_close_enough:
                return


def _batches(trial: Trial, crowd: int, wanted: Mapping[int, range]) -> Iterator[tuple[int, range]]:
    """Cut the wanted fights into batches. The variants take turns, so that each has figures early."""

    def batches_of(variant: int, numbers: range) -> Iterator[tuple[int, range]]:
        size = max(1, _BATCH_SIZE // (crowd + (variant if trial.copies else 0)))
        starts = range(min(size, _FIRST_OF_A_TRY) if trial.tries else size, len(numbers), size)
        return ((variant, numbers[first:end]) for first, end in pairwise(chain([0], starts, [len(numbers)])))

    return filter(None, chain.from_iterable(zip_longest(*map(batches_of, wanted, wanted.values()))))


@lru_cache(maxsize=2)
def _unpacked(packed: bytes) -> tuple[int, Callable[[int], Fights]]:
    """Give a trial's seed and the fights of each variant, which a process prepares only once."""
    trial = pickle.loads(packed)
    # One tactic serves every count, since a copy has the same id and sheet in each.
    shared = new_tactic(trial.state) if trial.copies else None
    return trial.seed, cache(lambda one: Fights(trial.state_of(one), spread=trial.spread, tactic=shared))


def _play(packed: bytes, variant: int, numbers: range) -> tuple[int, Tally]:
    seed, fights_of = _unpacked(packed)
    return variant, fights_of(variant).play(seed, numbers)
