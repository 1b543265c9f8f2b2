"""Lays out a map's marks. In a crowd a mark shrinks or merges, and only its label steps aside."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from math import cos, dist, floor, sin, tau
from textwrap import wrap

from attrs import frozen
from rich.cells import cell_len

from rules.core.model.geometry import Point

# In hundredths of the map's width: the radii of marks, and the sizes of type.
FULL_RADIUS, _LEAST_RADIUS, _LANDMARK_RADIUS = 4, 1.3, 1.6
_TYPE, _LEAST_TYPE = 3.4, 2.9
# The map's type is monospaced, so that a label's width is known here.
_LETTER_WIDTH, _LINE_HEIGHT = 0.62, 1.2
_LINE_LETTERS = 24
_MOST_NAMED = 4
# How far a label may stand from its mark. That of a hero or a landmark goes on until it finds room.
_STEPS = (0.8, *range(3, 70, 3))
_STEPS_OF_ONE, _STEPS_OF_SEVERAL = 2, 5
_DIRECTIONS = [
    (cos(tau * step / 12), sin(tau * step / 12)) for step in (3, 9, 0, 6, 1, 5, 7, 11, 2, 4, 8, 10)
]


@frozen
class Pin:
    """A combatant or a landmark, at its point of the picture."""

    at: Point
    label: str
    # It is named even where it is merged with others.
    stands_out: bool = False
    is_landmark: bool = False


@frozen
class Label:
    lines: tuple[str, ...]
    size: float
    # From the mark's centre to the label's, and to the end of the line that joins them.
    offset: Point = (0, 0)
    leader: Point | None = None

    def middle_of(self, line: int) -> Point:
        return self.offset[0], self.offset[1] + (line - (len(self.lines) - 1) / 2) * self.size * _LINE_HEIGHT


@frozen
class Mark:
    # Indexes of pins. The mark is where the first of them is.
    members: tuple[int, ...]
    radius: float
    # None where there is no room until the map is zoomed.
    label: Label | None


@frozen
class _Box:
    centre: Point
    # Half its width and half its height.
    half: Point

    def overlaps(self, other: "_Box") -> bool:
        (x, y), (other_x, other_y) = self.centre, other.centre
        return (
            abs(x - other_x) < self.half[0] + other.half[0]
            and abs(y - other_y) < self.half[1] + other.half[1]
        )


class _Boxes:
    """The boxes on a map, filed by squares so that a great battle costs no more a mark than a small one."""

    def __init__(self) -> None:
        self._by_square: dict[tuple[int, ...], list[_Box]] = defaultdict(list)

    def add(self, box: _Box) -> None:
        for square in self._squares(box):
            self._by_square[square].append(box)

    def under(self, box: _Box) -> Iterator[_Box]:
        return (one for square in self._squares(box) for one in self._by_square[square] if one.overlaps(box))

    def _squares(self, box: _Box) -> Iterator[tuple[int, ...]]:
        sides = zip(box.centre, box.half, strict=True)
        return product(*(range(floor((at - half) / 8), floor((at + half) / 8) + 1) for at, half in sides))


def lay_out(pins: Sequence[Pin], size: Point, zoom: int) -> list[Mark]:
    """Lay out a picture seen `zoom` times closer. Earlier pins get the better places for labels."""
    points = [(pin.at[0] * zoom, pin.at[1] * zoom) for pin in pins]
    groups = _merged({index: points[index] for index, pin in enumerate(pins) if not pin.is_landmark})
    shapes = [((index,), _LANDMARK_RADIUS) for index, pin in enumerate(pins) if pin.is_landmark] + groups
    taken, marks = _Boxes(), []
    for members, radius in shapes:
        taken.add(_Box(points[members[0]], (radius, radius)))
    for members, radius in shapes:
        is_landmark, text = pins[members[0]].is_landmark, _text([pins[index] for index in members])
        inside = min(_TYPE, 1.7 * radius / (_LETTER_WIDTH * max(2, cell_len(text))))
        if inside >= _LEAST_TYPE and not is_landmark:
            label: Label | None = Label((text,), round(inside, 2))
        else:
            is_needed = is_landmark or any(pins[index].stands_out for index in members)
            most = None if is_needed else _STEPS_OF_SEVERAL if members[1:] else _STEPS_OF_ONE
            gaps = [radius + step for step in _STEPS[:most]]
            label = _set_aside(text, points[members[0]], gaps, taken, (size[0] * zoom, size[1] * zoom))
        marks.append(Mark(members, radius, label))
    return marks


def _merged(points: dict[int, Point]) -> list[tuple[tuple[int, ...], float]]:
    """Merge the points that are too close to tell apart, and make each mark as large as there is room for."""
    groups: dict[Point, list[int]] = defaultdict(list)
    centres = _Boxes()

    def around(point: Point, radius: float) -> list[tuple[float, Point]]:
        """Nearest first, by the longer side, since a foe's mark is a square."""
        near = {box.centre for box in centres.under(_Box(point, (2 * radius, 2 * radius)))}
        return sorted((max(abs(x - point[0]), abs(y - point[1])), (x, y)) for x, y in near)

    for index, point in points.items():
        if near := [centre for _, centre in around(point, _LEAST_RADIUS)]:
            groups[min(near, key=lambda centre: dist(centre, point))].append(index)
        else:
            groups[point].append(index)
            centres.add(_Box(point, (0, 0)))
    gaps = {centre: around(centre, FULL_RADIUS)[1:] for centre in groups}
    return [
        (tuple(members), floor(gaps[centre][0][0] * 50) / 100 if gaps[centre] else FULL_RADIUS)
        for centre, members in groups.items()
    ]


def _text(members: Sequence[Pin]) -> str:
    named = [pin.label for pin in members if pin.stands_out or len(members) == 1][:_MOST_NAMED]
    rest = len(members) - len(named)
    return " ".join([*named, f"+{rest}"] if rest else named) if named else f"×{rest}"


def _set_aside(text: str, at: Point, gaps: Sequence[float], taken: _Boxes, size: Point) -> Label | None:
    lines = wrap(text, _LINE_LETTERS) or [text]
    half = max(map(cell_len, lines)) * _TYPE * _LETTER_WIDTH / 2 + 0.5, len(lines) * _TYPE * _LINE_HEIGHT / 2
    for gap, (across, down) in product(gaps, _DIRECTIONS):
        wanted = at[0] + across * (gap + half[0]), at[1] + down * (gap + half[1])
        x, y = (min(max(wanted[axis], half[axis]), size[axis] - half[axis]) for axis in (0, 1))
        if not any(taken.under(box := _Box((x, y), half))):
            taken.add(box)
            offset = round(x - at[0], 2), round(y - at[1], 2)
            x, y = (min(max(0, offset[axis] - half[axis]), offset[axis] + half[axis]) for axis in (0, 1))
            return Label(tuple(lines), _TYPE, offset, (round(x, 2), round(y, 2)))
    return None
