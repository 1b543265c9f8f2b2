"""A handful of dice of one size, such as `2d6`, `4d6kh3` or `d6!`."""

from collections.abc import Callable, Iterator
from itertools import islice

from attrs import frozen

from rules import limits


@frozen
class Pool:
    """The `kept` highest or lowest of `count` dice, summed. A die and its explosions are kept as one."""

    count: int
    sides: int
    kept: int
    keeps_lowest: bool = False
    explodes: bool = False

    @property
    def is_plain(self) -> bool:
        return self.kept == self.count and not self.explodes

    @property
    def ends(self) -> tuple[int, int]:
        """The lowest and the highest sum."""
        return self.kept, self.kept * self._highest_die

    @property
    def _highest_die(self) -> int:
        return self.sides * (limits.EXPLOSIONS + 1) if self.explodes else self.sides

    def can_sum(self, total: int) -> bool:
        low, high = self.ends
        if self.explodes and low <= total < self._highest_die:
            # An exploding die never rests on its top face, so a d6! is never 6 or 12.
            return (total - low) % self.sides <= self.kept * (self.sides - 2)
        return low <= total <= high

    def roll(self, face: Callable[[int], int]) -> int:
        """Roll the pool and sum what is kept. Each die's explosions are thrown straight after it."""
        dice = sorted([self._roll_die(face) for _ in range(self.count)], reverse=not self.keeps_lowest)
        return sum(dice[: self.kept])

    def read(self, faces: Iterator[int]) -> int:
        """Sum what is kept, taking from `faces` as many as the throw had."""
        if self.is_plain:
            return sum(islice(faces, self.count))
        return self.roll(lambda sides: next(faces))

    def _roll_die(self, face: Callable[[int], int]) -> int:
        total = last = face(self.sides)
        while last == self.sides and total < self._highest_die:
            last = face(self.sides)
            total += last
        return total

    def __str__(self) -> str:
        count = self.count if self.count > 1 else ""
        keep = f"k{'l' if self.keeps_lowest else 'h'}{self.kept}" if self.kept < self.count else ""
        return f"{count}d{self.sides}{'!' if self.explodes else ''}{keep}"
