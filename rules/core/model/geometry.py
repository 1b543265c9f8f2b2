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


@lru_cache(maxsize=4096)
def nearest_on_the_way(start: Point, end: Point, point: Point) -> int:
    """How near to a point a straight move comes."""
    across, up = end[0] - start[0], end[1] - start[1]
    along = ((point[0] - start[0]) * across + (point[1] - start[1]) * up) / (hypot(across, up) or 1)
    return distance(towards(start, end, max(0, along)), point)


def is_in_cone(apex: Point, goal: Point, length: int, point: Point) -> bool:
    """Whether a point is in a cone, which is as wide at each distance along it as that distance."""
    ahead, to_it = ([_tenths(one[axis]) - _tenths(apex[axis]) for axis in (0, 1)] for one in (goal, point))
    along, across = ahead[0] * to_it[0] + ahead[1] * to_it[1], ahead[0] * to_it[1] - ahead[1] * to_it[0]
    return 0 < along < hypot(*ahead) * (10 * length + 5) and 2 * abs(across) <= along


def cone_corners(apex: Point, goal: Point, length: int) -> list[Point]:
    scale = length / (hypot(goal[0] - apex[0], goal[1] - apex[1]) or 1)
    across, up = (goal[0] - apex[0]) * scale, (goal[1] - apex[1]) * scale
    return [apex, *(shifted(apex, across - side * up / 2, up + side * across / 2) for side in (1, -1))]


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
    """Round to a whole number, with halves going away from zero."""
    return int(value + 0.5) if value >= 0 else -int(0.5 - value)
