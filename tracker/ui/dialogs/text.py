"""A dialog of text to read, and perhaps to accept."""

from collections.abc import Iterable, Sequence
from functools import partial

from textual.widget import Widget

from rules.text import Text, msg
from tracker.ui.dialogs.dialog import Dialog
from tracker.ui.keymap import Hint, paired
from tracker.ui.lines import paragraph
from tracker.ui.styles import Spans
from tracker.ui.widgets.pager import Pager, Pages


class TextDialog(Dialog[bool], keys="text"):
    """Shows paragraphs of text, or the lines that a function draws for a width.

    Given `accept`, the label for ⏎, it asks for consent and answers True on getting it."""

    def __init__(
        self, heading: Text, text: Iterable[Text] | Pages, *, accept: Text = "", decline: Text = ""
    ) -> None:
        super().__init__(heading)
        self._pages = text if callable(text) else partial(_wrapped, list(map(self.tr, text)))
        self._accept, self._decline = accept, decline or msg("cancel")
        self.pager = Pager(self._with_problem)

    def contents(self) -> Iterable[Widget]:
        # Wrapping it now, and not once it has a size, saves a frame.
        self.pager.wrap_to(self.text_width)
        return [self.pager]

    def rows_wanted(self, width: int) -> int | None:
        return len(self._pages(width)) + 1

    def hints(self) -> list[Hint]:
        lines = paired(self.hint("line(-1)"), self.hint("line(1)"))
        moving = [lines, self.hint("page(1)")] if self.pager.overflows else []
        if self._accept:
            return [self.hint("accept", self._accept), *moving, self.hint("close", self._decline)]
        return [*moving, self.hint("close")]

    def redraw(self) -> None:
        self.pager.redraw()
        super().redraw()

    def action_line(self, direction: int) -> None:
        self.pager.scroll_relative(y=direction, animate=False, immediate=True, force=True)

    def action_page(self, direction: int) -> None:
        self.action_line(direction * (self.pager.size.height - 1))

    def action_top(self) -> None:
        self.action_line(-self.pager.virtual_size.height)

    def action_bottom(self) -> None:
        self.action_line(self.pager.virtual_size.height)

    def action_accept(self) -> None:
        self.dismiss(True)

    def _with_problem(self, width: int) -> Sequence[Spans]:
        return [*(self.note("", width) if self.problem else ()), *self._pages(width)]


def _wrapped(paragraphs: Iterable[str], width: int) -> list[Spans]:
    """Wrap paragraphs to a width. One that ends in a colon is drawn as a heading."""
    return [
        line
        for text in paragraphs
        for line in paragraph(text, width, "title" if text.endswith(":") else "plain", 4)
    ]
