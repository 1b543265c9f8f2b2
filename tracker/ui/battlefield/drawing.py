"""The picture of a field. It shows, and is scaled by, nothing but the scene that it is given."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from attrs import frozen
from rich.cells import cell_len

from rules.core.model.entries import Landmark
from rules.core.model.geometry import Point
from rules.core.protocol.system import Scale
from rules.text import Text, msg, spaced
from tracker.ui.battlefield.canvas import Canvas
from tracker.ui.battlefield.viewport import Cell, Viewport
from tracker.ui.lines import Translate, fit_name, width_of
from tracker.ui.styles import Role, Span, Spans

HERO, ALLY, NEUTRAL, FOE, DOWN, CAUGHT, LANDMARK = "●", "○", "□", "▲", "×", "!", "◇"
_ROLES: dict[str, Role] = {HERO: "party", ALLY: "party", NEUTRAL: "plain", FOE: "foe"}
_RING, _AREA, _ZONE, _CURSOR = "·", "░", "~", "┼"
_LONGEST_NAME = 18
# A crowd has no room for every name, and looking for it would be most of the work.
_CELLS_PER_NAME = 40


class Marker(NamedTuple):
    name: str
    at: Point
    glyph: str
    active: bool = False
    down: bool = False
    selected: bool = False
    caught: bool = False


@frozen
class MapScene:
    scale: Scale
    markers: Sequence[Marker]
    landmarks: Sequence[Landmark] = ()
    # How far the active one can still move.
    movement: int = 0
    # The centre and radius of an area that is being aimed.
    area: tuple[Point, int] | None = None
    # The apex, a point ahead and the length of a cone that is being aimed.
    cone: tuple[Point, Point, int] | None = None
    # Where a pending move would end, and the point that the keys or the mouse are on.
    destination: Point | None = None
    cursor: Point | None = None

    @property
    def zones(self) -> list[Landmark]:
        return [one for one in self.landmarks if one.radius is not None]

    @property
    def points(self) -> list[Point]:
        return [marker.at for marker in self.markers] + [landmark.at for landmark in self.landmarks]


class _Cluster(NamedTuple):
    """The combatants who share one token on the map, the most notable first."""

    column: int
    row: int
    markers: tuple[Marker, ...]
    token: Spans
    width: int


def draw_field(
    tr: Translate, scene: MapScene, width: int, height: int, viewport: Viewport | None = None
) -> list[Spans]:
    """Draw the field in `height` lines. The last is the legend, so a viewport has one row fewer."""
    if height < 2 or not (viewport or scene.markers or scene.landmarks):
        return []
    viewport = viewport or Viewport.fitting(scene.points, width, height - 1, scene.scale.reach)
    canvas = Canvas(width, height - 1)
    _shade(canvas, viewport, scene)
    clusters = sorted(
        _clusters(viewport, scene.markers),
        key=lambda cluster: (_rank(cluster.markers[0]), len(cluster.markers)),
    )
    for cluster in clusters:
        canvas.write(cluster.column, cluster.row, cluster.token)
    _point_out(canvas, viewport, scene)
    named = clusters[: max(4, width * height // _CELLS_PER_NAME)]
    notable = sum(cluster.markers[0].active or cluster.markers[0].selected for cluster in named)
    for cluster in named[:notable]:
        _name(canvas, cluster)
    for landmark in scene.landmarks:
        name = spaced(_shortened(landmark.label, _LONGEST_NAME), msg("(hidden)") if landmark.hidden else "")
        _landmark(canvas, viewport.cell(landmark.at), tr(name))
    for cluster in named[notable:]:
        _name(canvas, cluster)
    return [*canvas.lines(), _legend(tr, scene, viewport)]


def _shade(canvas: Canvas, viewport: Viewport, scene: MapScene) -> None:
    for zone in scene.zones:
        for cell in viewport.disc(zone.at, zone.radius or 0):
            canvas.shade(*cell, _ZONE, "muted" if zone.hidden else "good")
    if scene.movement and (mover := next((one for one in scene.markers if one.active), None)):
        for cell in viewport.circle(mover.at, scene.movement):
            canvas.shade(*cell, _RING, "muted")
    aimed = viewport.disc(*scene.area) if scene.area else viewport.cone(*scene.cone) if scene.cone else ()
    for cell in aimed:
        canvas.shade(*cell, _AREA, "warning")
    for landmark in scene.landmarks:
        canvas.shade(*viewport.cell(landmark.at), LANDMARK, "good")


def _point_out(canvas: Canvas, viewport: Viewport, scene: MapScene) -> None:
    marks: tuple[tuple[Point | None, Span], ...] = (
        (scene.cursor, (_CURSOR, "chosen")),
        (scene.destination, ("○", "active")),
    )
    for point, span in marks:
        if point is not None and viewport.holds(cell := viewport.cell(point)):
            canvas.shade(*cell, *span)
            if canvas.is_free(*cell, 1):
                canvas.write(*cell, (span,))


def _rank(marker: Marker) -> tuple[bool, ...]:
    return not marker.active, not marker.selected, marker.down, not marker.caught, marker.glyph != HERO


def _role(marker: Marker) -> Role:
    if marker.selected:
        return "chosen"
    if marker.caught:
        return "bad"
    return "active" if marker.active else "muted" if marker.down else _ROLES[marker.glyph]


def _clusters(viewport: Viewport, markers: Sequence[Marker]) -> list[_Cluster]:
    """Group the markers by cell, and join the groups whose tokens would overlap."""
    cells: dict[Cell, list[Marker]] = {}
    for marker in markers:
        cells.setdefault(viewport.cell(marker.at), []).append(marker)
    clusters: list[_Cluster] = []
    for cell in sorted(filter(viewport.holds, cells), key=lambda cell: cell[::-1]):
        # The active one's bracket goes before its cell.
        column = cell[0] - any(marker.active for marker in cells[cell])
        cluster = _cluster(column, cell[1], tuple(cells[cell]), viewport.width)
        while (
            clusters
            and clusters[-1].row == cluster.row
            and clusters[-1].column + clusters[-1].width > cluster.column
        ):
            last = clusters.pop()
            cluster = _cluster(
                min(last.column, cluster.column), last.row, last.markers + cluster.markers, viewport.width
            )
        clusters.append(cluster)
    return clusters


# In a crowd most tokens are as they were a key ago.
@lru_cache(maxsize=1024)
def _cluster(column: int, row: int, markers: tuple[Marker, ...], room: int) -> _Cluster:
    markers = tuple(sorted(markers, key=_rank))
    token = _token(markers)
    width = sum([len(text) for text, _ in token])
    return _Cluster(max(0, min(column, room - width)), row, markers, token, width)


def _token(markers: Sequence[Marker]) -> Spans:
    """Draw a glyph and a count for each kind, from west to east, with the active one in brackets."""
    kinds: dict[str, list[Marker]] = {}
    for marker in markers:
        glyph = DOWN if marker.down else marker.glyph
        kinds.setdefault(f"[{glyph}]" if marker.active else glyph, []).append(marker)
    token: list[Span] = []
    for glyph, alike in sorted(kinds.items(), key=lambda kind: min(marker.at[0] for marker in kind[1])):
        token.append((glyph + str(len(alike)) if len(alike) > 1 else glyph, _role(alike[0])))
        if any(marker.caught for marker in alike):
            token.append((CAUGHT, "bad"))
    return tuple(token)


def _name(canvas: Canvas, cluster: _Cluster) -> None:
    """Write the fullest label that there is room for beside a token."""
    for label in _labels(cluster.markers):
        if _put_beside(canvas, cluster.column, cluster.row, cluster.width, label):
            return


def _labels(markers: Sequence[Marker]) -> Iterator[Spans]:
    """Yield the possible labels of a cluster, from the fullest to the shortest."""
    first, others = markers[0], len(markers) - 1
    name: Span = _shortened(first.name, _LONGEST_NAME), _role(first)
    if others:
        more: Spans = ((f" +{others - 1}", "muted"),) if others > 1 else ()
        stem, _, number = markers[1].name.rpartition(" ")
        is_copy = number.isdecimal() and stem == first.name.rpartition(" ")[0]
        second: Span = number if is_copy else _shortened(markers[1].name, _LONGEST_NAME), _role(markers[1])
        yield name, (", ", "muted"), second, *more
        yield name, (f" +{others}", "muted")
    yield (name,)
    yield ((_shortened(first.name, 7), _role(first)),)


def _shortened(name: str, width: int) -> str:
    return name if cell_len(name) <= width else fit_name(name, width)


def _landmark(canvas: Canvas, cell: Cell, name: str) -> None:
    if not (0 <= cell[0] < canvas.width and 0 <= cell[1] < canvas.height):
        return
    if canvas.is_free(*cell, 1):
        canvas.write(*cell, ((LANDMARK, "good"),))
    else:
        name = LANDMARK + name
    _put_beside(canvas, *cell, 1, ((name, "good"),))


def _put_beside(canvas: Canvas, column: int, row: int, token: int, label: Spans) -> bool:
    """Write a label right of, left of, above or below a token, and say whether there was room."""
    width = width_of(label)
    centred = max(0, min(column + (token - width) // 2, canvas.width - width))
    right, left = column + token + 1, column - width - 1
    for cell in ((right, row), (left, row), (centred, row - 1), (centred, row + 1)):
        if canvas.is_free(*cell, width):
            canvas.write(*cell, label)
            return True
    return False


def _legend(tr: Translate, scene: MapScene, viewport: Viewport) -> Spans:
    """Draw the scale bar, and explain as many of the signs as there is room for."""
    length = viewport.round_length(4)
    bar = "├" + "─" * (round(length / viewport.zoom) - 1) + "┤"
    line: Spans = ((f"{bar} {tr(scene.scale.length(round(length)))}", "muted"),)
    move = msg("can move {distance}", distance=scene.scale.length(scene.movement))
    signs: list[tuple[object, str, Role, Text]] = [
        (scene.movement, _RING * 3, "muted", move),
        (any(marker.caught for marker in scene.markers), CAUGHT, "bad", msg("caught")),
        (scene.zones, _ZONE * 2, "good", msg("zone")),
        (True, HERO, "party", msg("party")),
        (any(marker.glyph == ALLY for marker in scene.markers), ALLY, "party", msg("allies")),
        (any(marker.glyph == NEUTRAL for marker in scene.markers), NEUTRAL, "plain", msg("neutral")),
        (True, FOE, "foe", msg("others")),
        (any(marker.active for marker in scene.markers), "[ ]", "active", msg("has the turn")),
        (any(marker.down for marker in scene.markers), DOWN, "muted", msg("down")),
    ]
    for applies, glyph, role, meaning in signs:
        if applies:
            longer: Spans = (*line, ("  ", "plain"), (f"{glyph} ", role), (tr(meaning), "muted"))
            if width_of(longer) > viewport.width:
                break
            line = longer
    return line
