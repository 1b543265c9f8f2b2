"""The lines of a sheet that the editor and the viewer share."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from attrs import field, frozen
from rich.cells import cell_len

from rules.core.protocol.sheet import EntryLine, Sheet, Stat
from rules.core.protocol.views import Row, Tone
from rules.text import listing
from tracker.ui.lines import Translate, fit, fitted, paragraph, width_of
from tracker.ui.styles import Span, Spans

# A number on a sheet has three digits at most, and the cursor needs a cell.
NUMBER_WIDTH = 4
_GAP = 2
# The fields are laid out for the narrowest window, so that they never have to move.
ROW_WIDTH = 76


@frozen
class Grid:
    """Lines of labels, and where among them each value stands: its column, row and width, by its id."""

    lines: list[Spans] = field(factory=list)
    places: dict[str, tuple[int, int, int]] = field(factory=dict)


def stacked(*grids: Grid) -> Grid:
    whole = Grid()
    for grid in grids:
        whole.places.update({key: (x, y + len(whole.lines), w) for key, (x, y, w) in grid.places.items()})
        whole.lines.extend(grid.lines)
    return whole


def attribute_grid(
    tr: Translate, stats: Sequence[Stat], focused: str = "", cell: Callable[[str, int], Span] | None = None
) -> Grid:
    """Lay out a row for each attribute with its parameters, or two columns if they have none.

    Defined fields come below, in as many columns as there is room for.
    An editor draws each value as a `cell`, from its id and its width.
    """
    own = [stat for stat in stats if stat.field.formula is None]
    defined = [stat for stat in stats if stat.field.formula is not None]
    height = len(own) if any(stat.parameters for stat in own) else (len(own) + 1) // 2
    grid = _columns(tr, own, height, focused, cell)
    below = Grid()
    for rows in range(1, len(defined) + 1):
        below = _columns(tr, defined, rows, focused, cell)
        if all(x + width <= ROW_WIDTH for x, _, width in below.places.values()):
            break
    return stacked(grid, below)


def _columns(
    tr: Translate, stats: Sequence[Stat], height: int, focused: str, cell: Callable[[str, int], Span] | None
) -> Grid:
    grid, x = Grid([()] * height), 0
    for block in (stats[start : start + height] for start in range(0, len(stats), height or 1)):
        for column in zip(*((stat, *stat.parameters) for stat in block), strict=True):
            labels = max(cell_len(tr(stat.name)) for stat in column) + 1
            for y, stat in enumerate(column):
                label: Span = fit(tr(stat.name), labels), "active" if stat.field.id == focused else "plain"
                value: Span = cell(stat.field.id, NUMBER_WIDTH) if cell else (tr(stat.value), "strong")
                grid.lines[y] = *fitted(grid.lines[y], x), label, value
                grid.places[stat.field.id] = x + labels, y, NUMBER_WIDTH
            x += labels + NUMBER_WIDTH + _GAP
        given = {y: stat.gives for y, stat in enumerate(block) if stat.gives}
        for y, row in given.items():
            grid.lines[y] = *fitted(grid.lines[y], x), (f"{tr(row.label)} ", "muted"), (tr(row.text), "party")
        # The room for a figure does not follow its digits, so that the next column never moves.
        x += max((cell_len(tr(row.label)) for row in given.values()), default=0) + NUMBER_WIDTH + _GAP
    return grid


def summary_lines(tr: Translate, sheet: Sheet, width: int) -> list[Spans]:
    """Draw a sheet's derived figures, the points that it has left, and its problems."""
    lines = [
        *flowed(tr, (*sheet.derived, *sheet.status), width),
        *flowed(tr, (points.row for points in sheet.points), width),
    ]
    if sheet.problems:
        lines += paragraph(f"! {tr(listing(sheet.problems, '; '))}", width, "warning", indent=2)
    if sheet.hints:
        lines += paragraph(tr(listing(sheet.hints, "; ")), width, "muted")
    return lines


def flowed(tr: Translate, rows: Iterable[Row], width: int) -> Iterator[Spans]:
    """Lay out labelled values, as many to a line as fit, without breaking any."""
    line: Spans = ()
    for row in rows:
        cell: Spans = (f"{tr(row.label)}: ", "muted"), (tr(row.text), row.tone)
        if line and width_of((*line, *cell)) + len(" · ") > width:
            yield line
            line = ()
        line = (*line, (" · ", "frame"), *cell) if line else cell
    if line:
        yield line


def detail_tone(line: EntryLine) -> Tone:
    return "muted" if line.tone == "plain" else line.tone
