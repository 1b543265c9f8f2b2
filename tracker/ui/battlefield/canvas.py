"""A grid of cells on which text is put where nothing else is."""

from tracker.ui.lines import width_of
from tracker.ui.styles import Role, Span, Spans


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        # For each row: the columns that hold text, the texts by column, and what lies under them.
        self._taken: list[set[int]] = [set() for _ in range(height)]
        self._texts: list[dict[int, tuple[Spans, int]]] = [{} for _ in range(height)]
        self._ground: list[dict[int, Span]] = [{} for _ in range(height)]

    def shade(self, column: int, row: int, glyph: str, role: Role) -> None:
        """Mark a cell in a way that any text may cover."""
        if 0 <= column < self.width and 0 <= row < self.height:
            self._ground[row][column] = glyph, role

    def is_free(self, column: int, row: int, width: int) -> bool:
        """Say whether text fits there, with a blank cell at either side."""
        inside = 0 <= row < self.height and 0 <= column <= self.width - width
        return inside and self._taken[row].isdisjoint(range(column - 1, column + width + 1))

    def write(self, column: int, row: int, spans: Spans) -> None:
        width = width_of(spans)
        self._taken[row].update(range(column, column + width))
        self._texts[row][column] = spans, width

    def lines(self) -> list[Spans]:
        return [self._line(row) for row in range(self.height)]

    def _line(self, row: int) -> Spans:
        cells = {column: ((span,), 1) for column, span in self._ground[row].items()}
        line: list[Span] = []
        end = 0
        for column, (spans, width) in sorted({**cells, **self._texts[row]}.items()):
            if column >= end:
                line += [(" " * (column - end), "plain"), *spans] if column > end else spans
                end = column + width
        return tuple(line)
