"""What a page's map shows of the field, from the players' view."""

import json
from collections.abc import Sequence
from functools import lru_cache
from itertools import count

from attrs import frozen

from rules.core.model.geometry import Point
from rules.text import msg
from tracker.players.view import CombatantView, PlayersView
from tracker.web.marks import FULL_RADIUS, Mark, Pin, lay_out
from tracker.web.overlay import Circle, Overlay
from tracker.web.tokens import tokens_of

WORDS = {
    "map": msg("Map"),
    "square": msg("a square is {length}"),
    "zoom_in": msg("Zoom in"),
    "zoom_out": msg("Zoom out"),
}
# In the picture's own units.
WIDTH = 100
_MARGIN = 10
_LEAST_HEIGHT, _MOST_HEIGHT = 56, 80
# Closer than this many reaches, a map would show a brawl as if it were a whole field.
_LEAST_SPAN = 9
_MOST_SQUARES = 12
# In squares. It goes on past the frame, as far as the map can be moved.
GRID = "".join(f"M{line} -36V48M-36 {line}H48" for line in range(-36, 49))
_ZOOMS = (1, 2, 4, 8, 24, 72)
# A great battle gets fewer zooms, since the game master's keys wait while a map is drawn.
_MOST_PINS_LAID_OUT = 500


@frozen
class Frame:
    """The part of the field that the picture shows before it is zoomed."""

    left: float
    top: float
    # The picture's units in one of the field's.
    scale: float
    height: int

    @classmethod
    def around(cls, points: Sequence[Point], least_width: float) -> "Frame":
        across, up = zip(*points, strict=True)
        wide, tall = max(max(across) - min(across), least_width), max(up) - min(up)
        scale = 1 / max(wide / (WIDTH - 2 * _MARGIN), tall / (_MOST_HEIGHT - 2 * _MARGIN))
        height = max(_LEAST_HEIGHT, round(tall * scale) + 2 * _MARGIN)
        left, top = (max(across) + min(across) - WIDTH / scale) / 2, (max(up) + min(up) + height / scale) / 2
        return cls(left, top, scale, height)

    def drawn(self, at: Point) -> Point:
        return round((at[0] - self.left) * self.scale, 3), round((self.top - at[1]) * self.scale, 3)

    def shows(self, at: Point) -> bool:
        x, y = self.drawn(at)
        return 0 <= x <= WIDTH and 0 <= y <= self.height


@frozen
class BattlefieldMap:
    frame: Frame
    # The side of the grid's squares, in the field's units.
    square: int
    # The combatants come first, and then the landmarks.
    pins: tuple[Pin, ...]
    combatants: list[CombatantView]
    # What a tap on each pin means, as JSON.
    taps: str
    # The marks, by the zoom from which they are shown.
    layers: dict[int, list[Mark]]

    def roles(self, mark: Mark, overlay: Overlay) -> str:
        """The mark's classes in the stylesheet."""
        if self.pins[mark.members[0]].is_landmark:
            return "landmark"
        members = [self.combatants[index] for index in mark.members]
        sides = {"party" if who.in_party else "foe" for who in members}
        roles = {
            sides.pop() if len(sides) == 1 else "mixed": True,
            "several": len(members) > 1,
            "active": any(who.active for who in members),
            "down": all(who.down for who in members),
            "caught": any(who.name in overlay.caught for who in members),
        }
        return " ".join(role for role, has_it in roles.items() if has_it)


def zone_circles(view: PlayersView) -> list[Circle]:
    return [Circle(one.at, one.radius) for one in view.landmarks if one.radius]


def field_map(view: PlayersView, overlay: Overlay) -> BattlefieldMap | None:
    """Lay out the map of a view. It is None while nobody has a place."""
    # In an order that play does not change, so that no label jumps at a new round.
    everyone = sorted(view.combatants, key=lambda who: (not who.in_party, who.down, who.name))
    placed = [(who, who.at) for who in everyone if who.at]
    if not placed:
        return None
    points = [at for _, at in placed] + [one.at for one in view.landmarks]
    frame = Frame.around(points, _LEAST_SPAN * view.scale.reach)
    # A point that was tapped is in the frame already, so the map stays still under the finger.
    if beyond := [at for at in (overlay.aim, *(overlay.move or ())) if at and not frame.shows(at)]:
        frame = Frame.around(points + beyond, _LEAST_SPAN * view.scale.reach)
    tokens = tokens_of(view.combatants)
    pins = (
        *(Pin(frame.drawn(at), tokens[who.name], who.in_party or who.active) for who, at in placed),
        *(Pin(frame.drawn(one.at), one.label, is_landmark=True) for one in view.landmarks),
    )
    names = [who.name for who, _ in placed] + [None] * len(view.landmarks)
    taps = json.dumps(
        [{"who": who, "at": at} for who, at in zip(names, points, strict=True)], ensure_ascii=False
    )
    sides = (first * 10**power for power in count() for first in (1, 2, 5))
    square = next(side for side in sides if side * frame.scale * _MOST_SQUARES >= WIDTH)
    return BattlefieldMap(frame, square, pins, [who for who, _ in placed], taps, _layers(pins, frame.height))


# Every preview of a turn draws the same marks.
@lru_cache(maxsize=8)
def _layers(pins: tuple[Pin, ...], height: int) -> dict[int, list[Mark]]:
    """Lay the marks out at closer and closer zooms, until each has room for its token."""
    layers = {}
    for zoom in _ZOOMS[: max(1, _MOST_PINS_LAID_OUT // len(pins))]:
        layers[zoom] = lay_out(pins, (WIDTH, height), zoom)
        if all(
            mark.label
            and mark.radius > FULL_RADIUS * 0.7
            and len({pins[one].at for one in mark.members}) == 1
            for mark in layers[zoom]
            if not pins[mark.members[0]].is_landmark
        ):
            break
    return layers
