"""A list to choose from, with its rows set in columns."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from attrs import frozen
from rich.cells import cell_len
from rich.segment import Segment
from textual.css.styles import RulesMap
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from rules.core.protocol.views import Tone
from rules.text import Text
from tracker.ui.app import InTracker
from tracker.ui.lines import apart, fit, fitted, width_of
from tracker.ui.styles import Role, Spans, ink_of

T = TypeVar("T")


@frozen
class ListRow(Generic[T]):
    """One row of a list: its label, figure, detail and, at the far end, aside. A heading has no value."""

    label: Text
    value: T | None = None
    detail: Text = ""
    aside: Text = ""
    # Whatever else its owner wants to know the row by.
    subject: object = None
    figure: Text = ""
    # What a picker says under the list while this row is highlighted, in place of the detail.
    about: Text = ""
    # Other spellings of the label, for a search.
    keywords: tuple[str, ...] = ()
    # The tone in which the detail is drawn.
    tone: Tone = "muted"


class RowList(InTracker, OptionList, Generic[T]):
    """A list of `ListRow`s. A click or ⏎ posts `OptionList.OptionSelected`, and `current` is the row."""

    def __init__(self, *, can_focus: bool = True) -> None:
        super().__init__(markup=False, compact=True)
        self.can_focus = can_focus
        self.choices: Sequence[ListRow[T]] = ()

    @property
    def current(self) -> ListRow[T] | None:
        return None if self.highlighted is None else self.choices[self.highlighted]

    def offer(self, choices: Sequence[ListRow[T]], index: int | None = 0) -> None:
        """Show these rows, and highlight the first from `index` on that is not a heading."""
        self.choices, tr = choices, self.tr
        labels = max((cell_len(tr(one.label)) for one in choices if one.detail or one.figure), default=0)
        figures = max((cell_len(tr(one.figure)) for one in choices), default=0)
        self.set_options(
            Option(_RowVisual(self, one, labels, figures), disabled=one.value is None) for one in choices
        )
        rows = [row for row, choice in enumerate(choices) if choice.value is not None]
        self.highlighted = next((row for row in rows if row >= (index or 0)), rows[-1] if rows else None)

    def update(self, choices: Sequence[ListRow[T]]) -> None:
        """Show these rows, and keep the highlight on the same subject or else at the same height."""
        subject = self.current and self.current.subject
        same = (index for index, row in enumerate(choices) if subject and row.subject == subject)
        self.offer(choices, next(same, self.highlighted))


class _RowVisual(Visual):
    """Draws one row, cut to the list's width. It is never read as markup, and is translated only if shown."""

    def __init__(self, owner: RowList[T], choice: ListRow[T], labels: int, figures: int) -> None:
        self._owner, self._choice, self._labels, self._figures = owner, choice, labels, figures

    def get_optimal_width(self, rules: RulesMap, container_width: int) -> int:
        return width_of(self._line(container_width))

    def get_height(self, rules: RulesMap, width: int) -> int:
        return 1

    def render_strips(
        self, width: int, height: int | None, style: Style, options: RenderOptions
    ) -> list[Strip]:
        look, ground = self._owner.tracker.look, style.rich_style
        line = fitted(((" ", "plain"), *self._line(width - 2)), width)
        if style.bold:
            # This is the highlighted row, on whose ground grey is too faint to read.
            line = tuple((text, "plain" if role == "muted" else role) for text, role in line)
        return [Strip([Segment(text, ground + ink_of(look, role)) for text, role in line], width)]

    def _line(self, width: int) -> Spans:
        choice, tr = self._choice, self._owner.tr
        heading: Role | None = "title" if choice.value is None else None
        left: Spans = ((tr(choice.label), heading or "plain"),)
        if choice.detail or choice.figure:
            left = (
                (fit(tr(choice.label), min(self._labels, width // 2)) + "  ", heading or "plain"),
                (fit(tr(choice.figure), self._figures + 2) if self._figures else "", heading or "strong"),
                (tr(choice.detail), choice.tone),
            )
        return apart(left, ((tr(choice.aside), "muted"),) if choice.aside else (), width)
