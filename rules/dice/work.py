"""Arithmetic on the outcomes of dice, within a limit on the work that it may take."""

from collections import defaultdict
from collections.abc import Callable

from rules import limits

# For each total, the number of ways in which it comes about.
Weights = dict[int, int]


class TooMuchWork(Exception):
    pass


class Work:
    """A budget of steps for one calculation, which is charged before the work is done."""

    def __init__(self) -> None:
        self._left = limits.ODDS_WORK

    def spend(self, steps: int) -> None:
        self._left -= steps
        if self._left < 0:
            raise TooMuchWork

    def combine(self, first: Weights, second: Weights, operation: Callable[[int, int], int]) -> Weights:
        self.spend(len(first) * len(second))
        return combine(first, second, operation)


def combine(first: Weights, second: Weights, operation: Callable[[int, int], int]) -> Weights:
    """Count the ways to each result of an operation on two independent throws."""
    combined: Weights = defaultdict(int)
    for value, ways in first.items():
        for other, other_ways in second.items():
            combined[operation(value, other)] += ways * other_ways
    return combined
