"""Arithmetic on pools of dice: how it is thrown, what it comes to, and how it is written."""

from collections.abc import Callable, Container, Iterator, Sequence
from functools import cached_property, lru_cache
from operator import add, mul, sub

from attrs import field, frozen

from rules import limits
from rules.dice.pool import Pool
from rules.dice.work import TooMuchWork, Weights, Work, combine
from rules.text import Refusal, msg

# Asking a pool whether it can make a sum takes about as long as so many steps of work.
_STEPS_PER_SUM = 10

PoolWeights = Callable[[Pool, Work], Weights]


def divide_up(number: int, divisor: int) -> int:
    return -(-number // divisor)


@frozen(slots=False)
class Product:
    """A product of factors, taken from left to right. A bare int is a divisor, which rounds up."""

    factors: tuple["Pool | Dice | int", ...]
    sign: int = 1
    ends: tuple[int, int] = field(init=False, eq=False)

    @cached_property
    def text(self) -> str:
        """The product as it is written, with its sign."""
        text = ""
        for factor in self.factors:
            if isinstance(factor, Dice) and (factor.rolls or factor.constant < 0):
                text += f"*({factor})"
            else:
                text += f"/{factor}" if isinstance(factor, int) else f"*{factor}"
        return ("-" if self.sign < 0 else "+") + text[1:]

    @cached_property
    def pools(self) -> tuple[Pool, ...]:
        pools: list[Pool] = []
        for factor in self.factors:
            if not isinstance(factor, int):
                pools += factor.pools if isinstance(factor, Dice) else [factor]
        return tuple(pools)

    @ends.default
    def _lowest_and_highest(self) -> tuple[int, int]:
        low = high = 1
        for index, factor in enumerate(self.factors):
            if isinstance(factor, int):
                low, high = divide_up(low, factor), divide_up(high, factor)
                continue
            low, _, _, high = sorted(end * other for end in (low, high) for other in factor.ends)
            if index and max(-low, high) > limits.PRODUCT:
                raise Refusal(msg("A product can come to at most {limit}.", limit=limits.PRODUCT))
        return (low, high) if self.sign > 0 else (-high, -low)

    def value(self, sums: Iterator[int]) -> int:
        """Work the product out, taking the sum of each of its pools from `sums`."""
        value = 1
        for factor in self.factors:
            if isinstance(factor, Pool):
                value *= next(sums)
            elif isinstance(factor, int):
                value = divide_up(value, factor)
            else:
                value *= factor.constant + sum([part.value(sums) for part in factor.parts])
        return self.sign * value

    def weigh(self, of_pool: PoolWeights, work: Work) -> Weights:
        """Count the ways to each value of the product, ignoring its sign."""
        totals: Weights = {}
        for factor in self.factors:
            if isinstance(factor, int):
                totals = combine(totals, {factor: 1}, divide_up)
            else:
                more = of_pool(factor, work) if isinstance(factor, Pool) else factor.weigh(of_pool, work)
                totals = work.combine(totals, more, mul) if totals else more
        return totals


@frozen(cache_hash=True, slots=False)
class Dice:
    """A sum of products and a constant.

    Its *tally* is what a player reads off the table: the kept sum of a lone pool, before any
    arithmetic, or with several pools the value without the constant.
    """

    parts: tuple[Product, ...] = field(eq=False)
    constant: int = 0
    # The text without the constant. It says all that `parts` does, and is quicker to compare.
    shape: str = field(init=False)

    @shape.default
    def _text_of_the_parts(self) -> str:
        return "".join(part.text for part in self.parts).removeprefix("+")

    @cached_property
    def pools(self) -> tuple[Pool, ...]:
        return tuple(pool for part in self.parts for pool in part.pools)

    @cached_property
    def sides(self) -> tuple[int, ...]:
        """The sides of each die that is thrown at first."""
        return tuple(pool.sides for pool in self.pools for _ in range(pool.count))

    @cached_property
    def is_one_die(self) -> bool:
        """Whether it is a single die that is thrown once, and so is its own tally."""
        return self.is_plain and len(self.sides) == 1

    @cached_property
    def is_plain(self) -> bool:
        """Whether every die is thrown once and counts."""
        return all(pool.is_plain for pool in self.pools)

    @cached_property
    def rolls(self) -> bool:
        """Whether it has any dice, and is not just a number."""
        return bool(self.pools)

    @property
    def has_gaps(self) -> bool:
        """Whether it may skip values between its lowest and its highest."""
        return "*" in self.shape or "!" in self.shape

    @property
    def ends(self) -> tuple[int, int]:
        """The lowest and the highest value."""
        low = high = self.constant
        for part in self.parts:
            low, high = low + part.ends[0], high + part.ends[1]
        return low, high

    @property
    def tallies(self) -> range:
        """The range from the lowest tally to the highest. `can_tally` says which of those are possible."""
        if len(self.pools) == 1:
            low, high = self.pools[0].ends
            return range(low, high + 1)
        low, high = self.ends
        return range(low - self.constant, high - self.constant + 1)

    def plus(self, number: int) -> "Dice":
        return Dice(self.parts, self.constant + number)

    def throw(self, face: Callable[[int], int]) -> tuple[int, ...]:
        """Throw the dice and give their faces. `face` rolls a die of so many sides."""
        if self.is_plain:
            return tuple([face(sides) for sides in self.sides])
        faces: list[int] = []

        def recorded(sides: int) -> int:
            faces.append(face(sides))
            return faces[-1]

        for pool in self.pools:
            pool.roll(recorded)
        return tuple(faces)

    def is_throw(self, faces: Sequence[int]) -> bool:
        """Whether one throw could show these faces, in this order."""
        remaining = iter(faces)
        # A face that is missing or not on its die is replaced, so the throw comes out different.
        return self.throw(lambda sides: min(max(next(remaining, 1), 1), sides)) == tuple(faces)

    def can_tally(self, tally: int) -> bool:
        if len(self.pools) == 1:
            return self.pools[0].can_sum(tally)
        return tally in (_possible_tallies(self) if self.has_gaps else self.tallies)

    def tally(self, faces: Sequence[int]) -> int:
        if self.is_plain and len(self.pools) == 1:
            return sum(faces)
        remaining = iter(faces)
        sums = iter([pool.read(remaining) for pool in self.pools])
        return next(sums) if len(self.pools) == 1 else sum(part.value(sums) for part in self.parts)

    def worth(self, tally: int) -> int:
        """Work out what a tally comes to, still without the constant."""
        return self.parts[0].value(iter((tally,))) if self._is_one_pool_worked_on else tally

    @cached_property
    def _is_one_pool_worked_on(self) -> bool:
        return len(self.pools) == 1 and self.shape != str(self.pools[0])

    def weigh(self, of_pool: PoolWeights, work: Work) -> Weights:
        """Count the ways to each total. `of_pool` does that for one pool."""
        totals = {self.constant: 1}
        for part in self.parts:
            totals = work.combine(totals, part.weigh(of_pool, work), add if part.sign > 0 else sub)
        return totals

    def __str__(self) -> str:
        if not self.pools:
            return str(self.constant)
        return f"{self.shape}{self.constant:+}" if self.constant else self.shape


@lru_cache(maxsize=16)
def _possible_tallies(dice: Dice) -> Container[int]:
    """List the tallies that can come up. If that is too much work, allow any in their range."""

    def possible_sums(pool: Pool, work: Work) -> Weights:
        low, high = pool.ends
        work.spend(_STEPS_PER_SUM * (high - low))
        return dict.fromkeys(filter(pool.can_sum, range(low, high + 1)), 1)

    try:
        return frozenset(Dice(dice.parts).weigh(possible_sums, Work()))
    except TooMuchWork:
        return dice.tallies
