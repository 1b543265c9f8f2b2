"""Points on the field. They are worked with in whole tenths, so that no shift or mirror changes a result."""

from collections.abc import Sequence
from functools import lru_cache
from math import cos, hypot, isqrt, sin, tau

Point = tuple[float, float]


@lru_cache(maxsize=4096)
def distance(one: Point, other: Point) -> int:
    """The straight line, to the nearest whole unit."""
    across, up = _tenths(other[0]) - _tenths(one[0]), _tenths(other[1]) - _tenths(one[1])
    return (isqrt(across * across + up * up) + 5) // 10


def towards(start: Point, goal: Point, most: float, short_of: float = 0) -> Point:
    """Where a straight move of at most `most` ends, stopping `short_of` the goal. A negative one retreats."""
    across, up = _tenths(goal[0]) - _tenths(start[0]), _tenths(goal[1]) - _tenths(start[1])
    length = hypot(across, up)
    travel = min(most * 10, max(0, length - short_of * 10))
    if not length or not travel:
        return start
    return shifted(start, _rounded(across * travel / length) / 10, _rounded(up * travel / length) / 10)


def shifted(point: Point, across: float, up: float) -> Point:
    return _plain(_tenths(point[0]) + _tenths(across)), _plain(_tenths(point[1]) + _tenths(up))


def rank_at(point: Point, count: int, gap: int) -> list[Point]:
    """Places side by side: on the point, above it, below it, and so on."""
    return [shifted(point, 0, (index + 1) // 2 * (gap if index % 2 else -gap)) for index in range(count)]


def ring_around(centre: Point, radius: int, count: int) -> list[Point]:
    """Places evenly spread on a circle, from due east."""
    angles = (tau * index / count for index in range(count))
    return [shifted(centre, radius * cos(angle), radius * sin(angle)) for angle in angles]


def middle_of(points: Sequence[Point]) -> Point:
    """The first point that is nearest to their average, so that someone stands on it."""
    across, up = (sum(map(_tenths, axis)) for axis in zip(*points, strict=True))
    return min(
        points,
        key=lambda one: hypot(_tenths(one[0]) * len(points) - across, _tenths(one[1]) * len(points) - up),
    )


def _tenths(value: float) -> int:
    return round(value * 10)


def _plain(tenths: int) -> float:
    return tenths / 10 if tenths % 10 else tenths // 10


def _rounded(value: float) -> int:
    """Halves go away from zero."""
    return int(value + 0.5) if value >= 0 else -int(0.5 - value)
