"""Going round a list, one item at a time."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


def next_in(items: Sequence[T], current: object, direction: int = 1) -> T:
    """Return the item after `current`, or with -1 the one before it, wrapping round at the ends.

    If `current` is not in the list, that is the first item, or going backwards the last."""
    index = items.index(current) + direction if current in items else min(direction, 0)
    return items[index % len(items)]
