"""Running a forecast or a balancing, in batches that never depend on the number of cores."""

import pickle
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache, partial

from attrs import frozen

from rules.core.analysis.balance import Balance
from rules.core.analysis.forecast import Fights
from rules.core.analysis.tally import Tally
from rules.core.analysis.what_if import FoeKind
from rules.core.model.state import State
from rules.core.protocol.system import Tactic, new_tactic
from tracker.session.forecast_pool import Workers

DEFAULT_FIGHTS = 1_000
# Combatants × fights. It is small, so that figures come soon and a margin is not overshot.
_BATCH_SIZE = 80
# The count of copies, or 0 for the state as it is, and the numbers of the fights.
_Batch = tuple[int, range]


@frozen
class Trial:
    """The fight to play out. `spread` is passed to `Fights`, and `copies` are what a balancing varies."""

    state: State
    seed: int = 0
    spread: bool = False
    copies: FoeKind | None = None


class Forecaster:
    def __init__(
        self, workers: Workers, trial: Trial, is_cancelled: Callable[[], bool] = lambda: False
    ) -> None:
        self._workers, self._trial, self._is_cancelled = workers, trial, is_cancelled
        self._has_begun = False

    def forecast(self, fights: int, margin: float = 0) -> Iterator[Tally]:
        """Play fights and yield the running tally, until there are enough or all are within the margin."""
        total = Tally()
        for _, tally in self._play(self._batches(0, range(fights))):
            total += tally
            yield total
            if total.widest_margin <= margin:
                return

    def balance(self, balance: Balance) -> Iterator[Balance]:
        """Play fights and yield the running balance, until its answer is settled."""
        while (wanted := balance.wanted()) and not self._is_cancelled():
            for count, tally in self._play(one for each in wanted.items() for one in self._batches(*each)):
                balance = balance.adding(count, tally)
                yield balance

    @cached_property
    def _packed(self) -> bytes:
        return pickle.dumps(self._trial)

    def _batches(self, count: int, numbers: range) -> Iterator[_Batch]:
        size = max(1, _BATCH_SIZE // (len(self._trial.state.combatants) + count))
        return ((count, numbers[first : first + size]) for first in range(0, len(numbers), size))

    def _play(self, batches: Iterator[_Batch]) -> Iterator[tuple[int, Tally]]:
        works = (partial(_play, self._packed, *batch) for batch in batches)
        if not self._has_begun and len(self._trial.state.combatants) <= _BATCH_SIZE // 2:
            # A small batch is done here sooner than a worker could start.
            self._has_begun = True
            yield next(works)()
        yield from self._workers.results(works, self._is_cancelled)


@lru_cache(maxsize=2)
def _unpacked(packed: bytes) -> tuple[Trial, Tactic]:
    """Give a trial and its tactic. One serves every count, since a copy has the same id and sheet in each."""
    trial = pickle.loads(packed)
    return trial, new_tactic(trial.state)


def _play(packed: bytes, count: int, numbers: range) -> tuple[int, Tally]:
    trial, tactic = _unpacked(packed)
    state = trial.copies.state_with(trial.state, count) if trial.copies and count else trial.state
    return count, Fights(state, spread=trial.spread, tactic=tactic).play(trial.seed, numbers)
