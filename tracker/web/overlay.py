"""What a map shows of an action that is being chosen. Points and lengths are the field's own."""

from attrs import frozen

from rules.core.model.geometry import Point


@frozen
class Circle:
    centre: Point
    radius: float


@frozen
class Polygon:
    corners: tuple[Point, ...]


@frozen
class Overlay:
    # How far the hero can move, or the action can reach.
    reach: Circle | None = None
    # Where a move starts and where it ends.
    move: tuple[Point, Point] | None = None
    area: Circle | Polygon | None = None
    aim: Point | None = None
    # The public names of the target, or of those in the area.
    caught: frozenset[str] = frozenset()
