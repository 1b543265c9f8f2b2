"""The map's picture: what part of the field it shows, and what lies under the mouse."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import Literal

from attrs import evolve
from rich.cells import cell_len
from textual.events import MouseDown, MouseEvent, MouseMove, MouseUp

from rules.core.model.entries import Landmark
from rules.core.model.geometry import Point, shifted
from rules.core.model.state import State
from rules.core.syntax.places import Spot
from tracker.ui.battlefield.drawing import ALLY, DOWN, FOE, HERO, LANDMARK, NEUTRAL, MapScene, draw_field
from tracker.ui.battlefield.scene import on_field
from tracker.ui.battlefield.viewport import Cell, Viewport
from tracker.ui.styles import Spans
from tracker.ui.widgets.panel import Panel

Gesture = Literal["press", "drag", "release"]
_LEFT_BUTTON = 1
_WIDEST_TOKEN = 4
_MOST_COLUMNS_PER_REACH = 10


class Chart(Panel):
    """Draws the map. Its view moves only when the point being aimed at would leave it."""

    def __init__(self, scene: Callable[[], MapScene], on_mouse: Callable[[Gesture, Cell], None]) -> None:
        super().__init__()
        self._scene, self._on_mouse = scene, on_mouse
        self.viewport = Viewport.fitting((), 1, 1, 1)
        self._fits, self.is_zoomed = False, False
        self._mouse: Cell | None = None
        self._picture: Sequence[Spans] = ()

    def fit(self, *, unless_zoomed: bool = False) -> None:
        if not (unless_zoomed and self.is_zoomed):
            self._fits = self.is_zoomed = False

    def zoom(self, steps: int) -> None:
        scene = self._scene()
        zoomed = self.viewport.centred(_focus(scene) or self.viewport.middle, steps)
        if zoomed.zoom * _MOST_COLUMNS_PER_REACH >= scene.scale.reach:
            self.viewport, self.is_zoomed = zoomed, True

    def nudged(self, point: Point, across: int, up: int) -> Point:
        """Move a point by some steps, each of which is the fewest whole reaches that lead to another cell."""
        reach, zoom = self._scene().scale.reach, self.viewport.zoom
        return shifted(point, across * reach * ceil(zoom / reach), up * reach * ceil(2 * zoom / reach))

    def spots_under(self, state: State, cell: Cell) -> list[Spot]:
        """Find who or what is under a cell, either by its name or by its token, which may be wider."""
        things: list[tuple[Spot, str, Point]] = [
            (who.id, who.name, who.at) for who in on_field(state) if who.at
        ]
        things += [(landmark.label, landmark.label, landmark.at) for landmark in state.stocked(Landmark)]
        text = self._text_at(cell)
        if named := [spot for spot, name, _ in things if name == text.removeprefix(LANDMARK)]:
            return named
        cells = [(self.viewport.cell(at), spot) for spot, _, at in things]
        gaps = [(abs(column - cell[0]), spot) for (column, row), spot in cells if row == cell[1]]
        leeway = _WIDEST_TOKEN if any(glyph in text for glyph in (HERO, ALLY, NEUTRAL, FOE, DOWN)) else 0
        return [spot for gap, spot in sorted(gaps, key=lambda found: found[0]) if gap <= leeway]

    def _text_at(self, cell: Cell) -> str:
        end = 0
        for text, _ in self._picture[cell[1]] if self.viewport.holds(cell) else ():
            end += cell_len(text)
            if cell[0] < end:
                return text
        return ""

    def draw(self, width: int, height: int) -> Sequence[Spans]:
        scene, view, rows = self._scene(), self.viewport, max(1, height - 1)
        focus = _focus(scene)
        if self.is_zoomed and (view.width, view.height) != (width, rows):
            view = self.viewport = evolve(view, width=width, height=rows).centred(view.middle)
        in_view = focus is None or view.holds(view.cell(focus))
        if not self._fits or (view.width, view.height) != (width, rows) or not (in_view or self.is_zoomed):
            self.viewport = Viewport.fitting(_extent(scene), width, rows, scene.scale.reach)
            self._fits, self.is_zoomed = True, False
        elif focus and not in_view:
            self.viewport = view.centred(focus)
        self._picture = draw_field(self.tr, scene, width, height, self.viewport)
        return self._picture

    def wheeled(self, direction: int) -> None:
        self.zoom(direction)

    def on_mouse_down(self, event: MouseDown) -> None:
        self._report("press", event)

    def on_mouse_move(self, event: MouseMove) -> None:
        self._report("drag", event)

    def on_mouse_up(self, event: MouseUp) -> None:
        self._report("release", event)

    def _report(self, gesture: Gesture, event: MouseEvent) -> None:
        cell = event.x - self._margin, event.y
        # Some terminals report a drag within one cell, which is only an unsteady click.
        is_still = gesture == "drag" and cell == self._mouse
        if event.button == _LEFT_BUTTON and self.screen.is_active and not is_still:
            self._mouse = cell
            self.tracker.in_turn(self._on_mouse, gesture, cell)


def _focus(scene: MapScene) -> Point | None:
    return scene.cursor or next((marker.at for marker in scene.markers if marker.selected), None)


def _extent(scene: MapScene) -> list[Point]:
    """List the points that must be in view: everything on the field, and some room around it."""
    room = 2 * scene.scale.reach
    points = [*scene.points, *filter(None, [scene.cursor])]
    corners = [shifted(point, way, way) for point in points for way in (room, -room)]
    movers = [marker.at for marker in scene.markers if marker.active]
    return corners + [shifted(at, way * scene.movement, 0) for at in movers for way in (1, -1)]
