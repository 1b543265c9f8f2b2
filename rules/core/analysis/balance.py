"""How many of a foe the party can face: which counts to play next, and what the fights so far say."""

from attrs import frozen

from rules.core.analysis.forecast import require_forecast
from rules.core.analysis.sweep import Sweep
from rules.core.analysis.what_if import FoeKind, all_copies
from rules.core.mechanics.seating import standing_teams
from rules.core.model.combatant import PARTY
from rules.core.model.state import State
from rules.text import Refusal, msg

# Every count up to this is tried, until one is hopeless. Past it, counts are doubled and then bisected.
_EVERY_COUNT_UP_TO = 20
MOST_COPIES = 80
_COUNTS_AT_ONCE = 4
_FIRST_LOOK = 20
# The answer and the count after it are what will be read, so they get this many even when they are clear.
_CLOSER_LOOK = 80
# A count that is still in doubt has its fights doubled, up to so many. A crowd's take too long for that.
_MOST_FIGHTS = 640


def require_balance(state: State) -> None:
    require_forecast(state)
    if PARTY.id not in standing_teams(state.combatants.values()) or not all_copies(state):
        raise Refusal(msg("Balancing needs someone on the side “party” and a foe who can both still fight."))


@frozen
class Balance(Sweep):
    """Its variants are the counts of its trial's copies."""

    # The least chance to win that will do.
    goal: float

    @property
    def kind(self) -> FoeKind:
        assert self.trial.copies
        return self.trial.copies

    @property
    def present(self) -> int:
        """How many there are now. That count is always tried."""
        return len(self.kind.members)

    @property
    def count(self) -> int:
        """The most that keep the chance; 0 if none does."""
        return max((count for count in self.tallies if self.chance(count) >= self.goal), default=0)

    def wanted(self) -> dict[int, range]:
        if unseen := self._unseen():
            return dict.fromkeys(unseen, range(_FIRST_LOOK))
        best = self.count
        doubts = (count for count in self.tallies if count in (best, best + 1) or self._strays(count, best))
        played = {count: self.tallies[count].fights for count in doubts if self._is_in_doubt(count)}
        return {count: range(fights, 2 * fights) for count, fights in played.items()}

    def _unseen(self) -> list[int]:
        first = next(count for count in range(1, len(self.tallies) + 2) if count not in self.tallies)
        if first <= _EVERY_COUNT_UP_TO and (first == 1 or self.chance(first - 1)):
            counts = range(first, min(first + _COUNTS_AT_ONCE, _EVERY_COUNT_UP_TO + 1))
            return [count for count in sorted({*counts, self.present}) if count not in self.tallies]
        best = self.count
        above = min((count for count in self.tallies if count > best), default=None)
        further = min(2 * best, MOST_COPIES) if above is None else (best + above) // 2
        return [further] if further > best else []

    def _strays(self, count: int, best: int) -> bool:
        return count < best and self.chance(count) < self.goal

    def _is_in_doubt(self, count: int) -> bool:
        most = _MOST_FIGHTS if count <= _EVERY_COUNT_UP_TO else _CLOSER_LOOK
        is_clear = abs(self.chance(count) - self.goal) >= self.margin(count)
        return self.tallies[count].fights < (_CLOSER_LOOK if is_clear else most)
