"""A chart of the party's chance in each variant of a sweep, from which one is chosen."""

from collections.abc import Iterable, Iterator, Sequence
from math import ceil
from typing import Generic, TypeVar

from rich.cells import cell_len

from rules.text import Text, dotted, spaced
from tracker.present import forecasts
from tracker.present.terms import percent
from tracker.session.forecaster import S
from tracker.ui.dialogs.dialog import Dialog
from tracker.ui.forecast.live import follow
from tracker.ui.lines import fit, paragraph, window
from tracker.ui.styles import Role, Span, Spans

T = TypeVar("T")
_HEIGHT = 10
_EIGHTHS = " ▁▂▃▄▅▆▇█"
_ROUGH_EIGHTHS = " ▁▂▃▄▅▆▇▒"
_AXIS = 6
_USUAL_COLUMN = 5
_LONGEST_LABEL = 13


class ChartDialog(Dialog[T], Generic[T, S]):
    """Draws a column for each variant. A subclass sets `sweep`, and has `chart` among its contents."""

    # Besides the chart: two rows above it, the labels and the marks, a gap, and four rows below.
    ROWS_OF_TEXT = 9
    sweep: S

    def __init__(self, heading: Text) -> None:
        super().__init__(heading)
        self.moved_to: int | None = None
        self.is_settled = False

    @property
    def chosen(self) -> int:
        """The variant under the cursor."""
        return 1 if self.moved_to is None else self.moved_to

    @property
    def variants(self) -> Iterable[int]:
        """The variants that the cursor can move to."""
        return self.sweep.tallies

    def chance(self, variant: int) -> float:
        """Return the chance to draw for a variant."""
        return self.sweep.chance(variant)

    def rows_wanted(self, width: int) -> int:
        return _HEIGHT + self.ROWS_OF_TEXT

    def on_mount(self) -> None:
        self.play()

    def play(self) -> None:
        self.is_settled = False
        follow(self, self.sweep, self._show)

    def action_count(self, direction: int) -> None:
        further = [one for one in self.variants if (one - self.chosen) * direction > 0]
        self.moved_to = min(further, key=lambda one: one * direction, default=self.chosen)

    def two_rows(self, text: Text, width: int, role: Role = "strong") -> list[Spans]:
        return [*paragraph(self.tr(text), width, role), (), ()][:2]

    def figures(self) -> Text:
        """Tell the chosen variant's chances."""
        if (tally := self.sweep.tallies.get(self.chosen)) is None:
            return ""
        wins = spaced(forecasts.PARTY_WIN, forecasts.roughly(tally, self.chance(self.chosen)))
        return dotted(wins, spaced(forecasts.HERO_DOWN, percent(tally.hero_down / tally.fights)))

    def chart(
        self, labels: Sequence[str], line: float, present: int, width: int, height: int
    ) -> Iterator[Spans]:
        """Draw the variants played so far, with a `line` across at that chance, and then their labels.

        A column that rests on few fights is hatched."""
        sweep, chosen, height = self.sweep, self.chosen, max(2, height - self.ROWS_OF_TEXT)
        fitting = 1 + min(_LONGEST_LABEL, max(map(cell_len, labels), default=0))
        column = max(fitting, min(_USUAL_COLUMN, (width - _AXIS) // (len(labels) or 1)))
        room, played = (width - _AXIS) // column, list(sweep.tallies)
        first = window(len(played), played.index(chosen) if chosen in played else 0, room)
        shown = dict(list(zip(played, labels, strict=False))[first : first + room])
        chances = {one: self.chance(one) for one in shown}
        line_row = max(0, ceil(round(line * height, 6)) - 1)

        def role(one: int) -> Role:
            return "strong" if one == chosen else "party" if chances[one] >= line else "foe"

        def centred(text: str) -> str:
            text = fit(text, column - 1).rstrip()
            return fit(" " * (1 + (column - 1 - cell_len(text)) // 2) + text, column)

        for row in reversed(range(height)):
            # The line is drawn at the top of its row, or through the middle if that is nearer.
            gap = " " if row != line_row else "▔" if line * height - row > 0.75 else "─"
            label = percent(line) if row == line_row else "100%" if row == height - 1 else ""
            spans: list[Span] = [(f"{label:>4}", "warning" if row == line_row else "muted"), (" │", "frame")]
            for one, chance in chances.items():
                eighths = min(8, round((chance * height - row) * 8))
                blocks = _ROUGH_EIGHTHS if forecasts.is_rough(sweep.tallies[one], chance) else _EIGHTHS
                block = blocks[eighths] * (column - 1) if eighths > 0 else ""
                spans += [(gap * (column - len(block)), "warning"), (block, role(one))]
            yield (*spans, (gap * (width - _AXIS - column * len(shown)), "warning"))
        margin: Span = (" " * _AXIS, "plain")
        yield (
            margin,
            *((centred(text), "strong" if one == chosen else "plain") for one, text in shown.items()),
        )
        yield margin, *((centred("•" * (one == present) + "▲" * (one == chosen)), "strong") for one in shown)

    def _show(self, sweep: S, is_last: bool) -> None:
        self.sweep, self.is_settled = sweep, is_last
        self.redraw()
