"""Where to draw everyone on a page's map, from the players' view."""

from collections.abc import Iterator
from itertools import count
from math import ceil, cos, floor, pi, sin

from attrs import frozen

from rules.core.model.geometry import Point
from rules.text import Text, msg
from tracker.players.view import CombatantView, PlayersView

WORDS = {"map": msg("Map"), "square": msg("a square is {length}")}
# In the picture's own units.
WIDTH = 100
_MARGIN = 10
_LEAST_HEIGHT, _MOST_HEIGHT = 40, 80
_LARGEST_TOKEN = 3.6
# Closer than this many reaches, a map would show a brawl as if it were a whole field.
_LEAST_SPAN = 12
_MOST_SQUARES = 12


@frozen
class Mark:
    x: float
    y: float
    label: str
    # None for a landmark.
    who: CombatantView | None = None


@frozen
class BattlefieldMap:
    height: float
    radius: float
    marks: list[Mark]
    # The grid as an SVG path, and the side of its squares in words.
    grid: str
    square: Text
    # The point of the field at the picture's top left corner, and the picture's units in one of the field's.
    corner: Point
    zoom: float


def field_map(view: PlayersView) -> BattlefieldMap | None:
    placed = [(who.at, who) for who in view.combatants if who.at]
    if not placed:
        return None
    across, up = zip(*(at for at, _ in placed), *(one.at for one in view.landmarks), strict=True)
    wide, tall = max(max(across) - min(across), _LEAST_SPAN * view.scale.reach), max(up) - min(up)
    zoom = 1 / max(wide / (WIDTH - 2 * _MARGIN), tall / (_MOST_HEIGHT - 2 * _MARGIN))
    height = max(_LEAST_HEIGHT, round(tall * zoom) + 2 * _MARGIN)
    left, top = (max(across) + min(across) - WIDTH / zoom) / 2, (max(up) + min(up) + height / zoom) / 2

    def drawn(at: Point) -> Point:
        return round((at[0] - left) * zoom, 1), round((top - at[1]) * zoom, 1)

    # However many there are, the tokens cover no more than a fifth of the picture.
    radius = round(min(_LARGEST_TOKEN, (WIDTH * height / len(placed) / 20) ** 0.5), 1)
    marks = [Mark(*drawn(one.at), one.label) for one in view.landmarks]
    crowd = _Crowd(2 * radius)
    # In an order that play does not change, so that nobody's token jumps at a new round.
    for at, who in sorted(placed, key=lambda pair: (not pair[1].in_party, pair[1].down, pair[1].name)):
        marks.append(Mark(*crowd.place_near(drawn(at)), initials(who), who))
    side = next(one for one in _round_numbers() if one * zoom * _MOST_SQUARES >= WIDTH)
    columns = range(ceil(left / side), floor((left + WIDTH / zoom) / side) + 1)
    rows = range(ceil((top - height / zoom) / side), floor(top / side) + 1)
    grid = [f"M{drawn((one * side, 0))[0]} 0V{height}" for one in columns]
    grid += [f"M0 {drawn((0, one * side))[1]}H{WIDTH}" for one in rows]
    return BattlefieldMap(height, radius, marks, "".join(grid), view.scale.length(side), (left, top), zoom)


def initials(who: CombatantView) -> str:
    """What a token says: two letters, or one and a copy's number."""
    number = who.name.removeprefix(who.kind).strip()
    return who.kind[:1] + number[-3:] if number else who.kind[:2]


def _round_numbers() -> Iterator[int]:
    return (first * 10**power for power in count() for first in (1, 2, 5))


class _Crowd:
    """Tokens that would cover each other are set side by side."""

    def __init__(self, gap: float) -> None:
        self._gap = gap
        self._by_square: dict[tuple[int, int], list[Point]] = {}
        # For each wanted point, the places around it that have not been tried yet.
        self._untried: dict[Point, Iterator[Point]] = {}

    def place_near(self, wanted: Point) -> Point:
        point = next(filter(self._is_free, self._untried.setdefault(wanted, self._around(wanted))))
        self._by_square.setdefault(self._square(point), []).append(point)
        return point

    def _around(self, centre: Point) -> Iterator[Point]:
        yield centre
        for ring in count(1):
            for step in range(8 * ring):
                angle, reach = pi * step / (4 * ring), ring * self._gap / 2
                yield round(centre[0] + reach * cos(angle), 1), round(centre[1] + reach * sin(angle), 1)

    def _square(self, point: Point) -> tuple[int, int]:
        return floor(point[0] / self._gap), floor(point[1] / self._gap)

    def _is_free(self, point: Point) -> bool:
        column, row = self._square(point)
        squares = ((column + right, row + down) for right in (-1, 0, 1) for down in (-1, 0, 1))
        near = (other for square in squares for other in self._by_square.get(square, ()))
        return all((x - point[0]) ** 2 + (y - point[1]) ** 2 >= (0.9 * self._gap) ** 2 for x, y in near)
