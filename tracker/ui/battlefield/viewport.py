"""Which part of the field is in view, and the cell in which each point falls."""

from collections.abc import Iterable, Iterator
from itertools import count, takewhile
from math import ceil, floor, sqrt

from attrs import evolve, frozen

from rules.core.model.geometry import Point, cone_corners, is_in_cone, ring_around, shifted

# A column and a row.
Cell = tuple[int, int]

# The zoom changes by these steps, so that most moves leave the rest of the picture still.
_ZOOMS = (1, 1.25, 1.5, 2, 2.5, 3, 4, 5, 6, 8)
_FARTHEST = 5_000
_MOST_DOTS = 200
_ROUND_LENGTHS = (1, 2, 5)
_CLOSEST_COLUMNS_PER_REACH = 4


@frozen
class Viewport:
    """Maps points of the field to cells. A cell is `zoom` units wide and twice that tall."""

    width: int
    height: int
    zoom: float
    origin: Cell

    @classmethod
    def fitting(cls, points: Iterable[Point], width: int, height: int, reach: int) -> "Viewport":
        """Find the closest view of all the points, with room for a name at either side."""
        across, up = zip(*(list(points) or [(0, 0)]), strict=True)
        left, right, bottom, top = min(across), max(across), min(up), max(up)
        columns = max(2, width - 2 * min(10, width // 6) - 1)
        least = max((right - left) / columns, (top - bottom) / 2 / height, reach / _CLOSEST_COLUMNS_PER_REACH)
        for zoom in _series(_ZOOMS):
            if zoom >= least:
                unmoved = cls(width, height, zoom, (0, 0))
                (first, upper), (last, lower) = unmoved.cell((left, top)), unmoved.cell((right, bottom))
                if lower - upper < height:
                    break
        return evolve(unmoved, origin=((width - 1 - first - last) // 2, (height - upper - lower) // 2))

    def centred(self, point: Point, steps: int = 0) -> "Viewport":
        """Return a view with the point in its middle, zoomed out by some steps."""
        zooms = list(takewhile(lambda zoom: zoom <= max(self.zoom, _FARTHEST), _series(_ZOOMS)))
        zoom = zooms[max(0, min(zooms.index(self.zoom) + steps, len(zooms) - 1))]
        column, row = evolve(self, zoom=zoom, origin=(0, 0)).cell(point)
        return evolve(self, zoom=zoom, origin=(self.width // 2 - column, self.height // 2 - row))

    def cell(self, point: Point) -> Cell:
        return (
            self.origin[0] + floor(point[0] / self.zoom + 0.5),
            self.origin[1] - floor(point[1] / self.zoom / 2 + 0.5),
        )

    def point(self, cell: Cell) -> Point:
        """Return the whole-numbered point that is nearest to the middle of a cell."""
        across, up = (cell[0] - self.origin[0]) * self.zoom, (self.origin[1] - cell[1]) * self.zoom * 2
        return shifted((0, 0), round(across), round(up))

    @property
    def middle(self) -> Point:
        return self.point((self.width // 2, self.height // 2))

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def round_length(self, columns: int) -> float:
        """Return the smallest round length that covers at least this many columns."""
        return next(length for length in _series(_ROUND_LENGTHS) if length >= max(1, columns * self.zoom))

    def disc(self, centre: Point, radius: int) -> Iterator[Cell]:
        """Yield the cells in view that lie within a radius."""
        # A distance is rounded, so a radius takes those who are up to half a unit beyond it.
        reach, own_row = radius + 0.4, self.cell(centre)[1]
        for row in range(self.height):
            # A small disc may lie between the middles of two rows.
            rise = 0 if row == own_row else (self.origin[1] - row) * self.zoom * 2 - centre[1]
            if abs(rise) <= reach:
                half = sqrt(reach * reach - rise * rise)
                first, last = (self.cell((centre[0] + way * half, 0))[0] for way in (-1, 1))
                yield from ((column, row) for column in range(max(0, first), min(last + 1, self.width)))

    def cone(self, apex: Point, goal: Point, length: int) -> Iterator[Cell]:
        """Yield the cells in view whose middles lie within a cone."""
        columns, rows = zip(*map(self.cell, cone_corners(apex, goal, length + 1)), strict=True)
        for row in range(max(0, min(rows)), min(max(rows) + 1, self.height)):
            for column in range(max(0, min(columns)), min(max(columns) + 1, self.width)):
                middle = (column - self.origin[0]) * self.zoom, (self.origin[1] - row) * self.zoom * 2
                if is_in_cone(apex, goal, length, middle):
                    yield column, row

    def circle(self, centre: Point, radius: int) -> Iterator[Cell]:
        """Yield evenly spaced cells along a circle. Some may be out of view."""
        dots = 4 * min(_MOST_DOTS // 4, ceil(radius / self.zoom / 2))
        return map(self.cell, ring_around(centre, radius, dots))


def _series(steps: Iterable[float]) -> Iterator[float]:
    return (step * 10**power / 10 for power in count() for step in steps)
