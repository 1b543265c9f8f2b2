"""Dice expressions such as `2d6+1`, `д6` and `d4/2+1`."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import islice

from attrs import field, frozen

from rules import limits
from rules.text import Refusal, msg

_TERM = re.compile(r"([+-])(?:([0-9]*)[dдк]([0-9]+)|([0-9]+))(?:/([0-9]+))?")


def divide_up(number: int, divisor: int) -> int:
    return -(-number // divisor)


@frozen
class Pool:
    """Dice of one size that are summed, then divided."""

    count: int
    sides: int
    divisor: int = 1
    sign: int = 1

    def worth(self, face_sum: int) -> int:
        return self.sign * divide_up(face_sum, self.divisor)

    def __str__(self) -> str:
        count = self.count if self.count > 1 else ""
        divisor = f"/{self.divisor}" if self.divisor > 1 else ""
        return f"{'-' if self.sign < 0 else '+'}{count}d{self.sides}{divisor}"


@frozen(cache_hash=True)
class Dice:
    """An expression. Its *tally* is what a player reads off the table, before any constant."""

    pools: tuple[Pool, ...]
    constant: int = 0
    shape: str = field(init=False, eq=False)
    sides: tuple[int, ...] = field(init=False, eq=False)

    @shape.default
    def _dice_without_the_constant(self) -> str:
        return "".join(map(str, self.pools)).removeprefix("+")

    @sides.default
    def _sides_of_each_die(self) -> tuple[int, ...]:
        return tuple(pool.sides for pool in self.pools for _ in range(pool.count))

    @property
    def rolls(self) -> bool:
        """Whether it has any dice, and is not just a number."""
        return bool(self.pools)

    def plus(self, number: int) -> "Dice":
        return Dice(self.pools, self.constant + number)

    def throw(self, face: Callable[[int], int]) -> tuple[int, ...]:
        """The faces of one throw. `face` rolls a die of so many sides."""
        return tuple([face(sides) for sides in self.sides])

    def is_throw(self, faces: Sequence[int]) -> bool:
        """Whether one throw could show these faces, in this order."""
        return len(faces) == len(self.sides) and all(
            1 <= a <= b for a, b in zip(faces, self.sides, strict=True)
        )

    def can_tally(self, tally: int) -> bool:
        return tally in self.tallies

    def tally(self, faces: Sequence[int]) -> int:
        if len(self.pools) == 1:
            return sum(faces)
        remaining = iter(faces)
        return sum(pool.worth(sum(islice(remaining, pool.count))) for pool in self.pools)

    def worth(self, tally: int) -> int:
        """What a tally comes to, still without the constant."""
        return self.pools[0].worth(tally) if len(self.pools) == 1 else tally

    @property
    def tallies(self) -> range:
        if len(self.pools) == 1:
            return range(len(self.sides), sum(self.sides) + 1)
        ends = [(pool.worth(pool.count), pool.worth(pool.count * pool.sides)) for pool in self.pools]
        return range(sum(map(min, ends)), sum(map(max, ends)) + 1)

    def __str__(self) -> str:
        if not self.pools:
            return str(self.constant)
        return f"{self.shape}{self.constant:+}" if self.constant else self.shape


@lru_cache(maxsize=256)
def fixed(number: int) -> Dice:
    return Dice((), number)


@lru_cache(maxsize=256)
def pool_of(count: int, sides: int) -> Dice:
    return Dice((Pool(count, sides),))


@lru_cache(maxsize=1024)
def parse_dice(text: str) -> Dice:
    compact = re.sub(r" ?([-+/]) ?", r"\1", " ".join(text.split()).lower().replace("−", "-"))
    if not compact.startswith(("+", "-")):
        compact = f"+{compact}"
    terms = list(_TERM.finditer(compact))
    if "".join(term[0] for term in terms) != compact:
        raise Refusal(msg("“{text}” is not a number or dice. Write them like 5, 2d6+1 or d4/2.", text=text))
    pools, constant = [], 0
    for term in terms:
        sign = -1 if term[1] == "-" else 1
        divisor = _positive(term[5] or "1")
        if term[4]:
            constant += sign * divide_up(_number(term[4]), divisor)
        else:
            pools.append(Pool(_positive(term[2] or "1"), _positive(term[3]), divisor, sign))
    limits.check_dice(sum(pool.count for pool in pools))
    if any(pool.sides > limits.SIDES for pool in pools):
        raise Refusal(msg("The most sides on a die is {limit}.", limit=limits.SIDES))
    return Dice(tuple(pools), _number(str(abs(constant))) * (-1 if constant < 0 else 1))


def require_amount(written: str) -> None:
    dice = parse_dice(written)
    if not dice.pools and dice.constant < 0:
        raise Refusal(msg("An amount cannot be negative."))


def _number(digits: str) -> int:
    limits.check_digits(len(digits))
    return int(digits)


def _positive(digits: str) -> int:
    number = _number(digits)
    if number == 0:
        raise Refusal(msg("The count of dice, their sides and a divisor are each 1 or more."))
    return number
