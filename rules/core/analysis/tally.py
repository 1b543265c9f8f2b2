"""What a number of fights came to, and how far that can be trusted."""

from collections import Counter
from collections.abc import Callable
from itertools import accumulate
from math import sqrt
from operator import attrgetter

from attrs import define, field

from rules.core.model.events import Acted

_Z_95 = 1.96
# An action as it is counted: who takes it, and its verb, label and options.
Use = tuple[int, str, str, tuple[str, ...]]
use_of: Callable[[Acted], Use] = attrgetter("who", "verb", "label", "options")


@define
class Tally:
    """Counts over some fights. Batches that are added in order come to the same, however they were split."""

    # How many fights lasted each number of rounds.
    lengths: Counter[int] = field(factory=Counter)
    wins: Counter[str] = field(factory=Counter)
    # In how many each combatant was down at some time.
    down: Counter[int] = field(factory=Counter)
    # In how many someone of the party was brought down.
    hero_down: int = 0
    # A bit for each fight, the first one lowest, which is set if the party won.
    won: int = field(default=0, repr=False)
    uses: Counter[Use] = field(factory=Counter)
    damage: Counter[Use] = field(factory=Counter)
    # All that the tactic weighs, taken or not. The batch that has the first fight lists it.
    weighed: tuple[Use, ...] = ()

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.lengths + other.lengths,
            self.wins + other.wins,
            self.down + other.down,
            self.hero_down + other.hero_down,
            self.won | other.won << self.fights,
            self.uses + other.uses,
            self.damage + other.damage,
            self.weighed or other.weighed,
        )

    @property
    def fights(self) -> int:
        return self.lengths.total()

    @property
    def draws(self) -> int:
        return self.fights - self.wins.total()

    @property
    def rounds(self) -> int:
        return sum(length * count for length, count in self.lengths.items())

    def length_at(self, share: float) -> int:
        """The number of rounds within which this share of the fights ended."""
        lengths, enough = sorted(self.lengths), share * self.fights
        ended = accumulate(self.lengths[length] for length in lengths)
        return next(length for length, count in zip(lengths, ended, strict=True) if count >= enough)

    def margin(self, count: int) -> float:
        """How far the true share may lie from `count` in `fights`: the far end of Wilson's 95% interval."""
        share, spread = count / self.fights, _Z_95**2 / self.fights
        centre = (share + spread / 2) / (1 + spread)
        radius = sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
        return abs(centre - share) + radius

    def change_from(self, other: "Tally") -> tuple[float, float]:
        """The party's gain over the same fights of `other`, and the far end of Bonett and Price's interval.

        That adds a made-up gain and loss, which keeps the margin honest when few fights differ.
        """
        fights = min(self.fights, other.fights)
        differ = (self.won ^ other.won) & ((1 << fights) - 1)
        gains, losses = (differ & self.won).bit_count(), (differ & other.won).bit_count()
        change, centre = (gains - losses) / fights, (gains - losses) / (fights + 2)
        variance = ((gains + losses + 2) / (fights + 2) - centre**2) / (fights + 2)
        return change, abs(centre - change) + _Z_95 * sqrt(variance)

    @property
    def widest_margin(self) -> float:
        """Among the chances of each ending, and that of a hero's going down."""
        return max(map(self.margin, (*self.wins.values(), self.draws, self.hero_down)))
