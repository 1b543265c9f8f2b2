"""A dialog of text to read, and perhaps to accept."""

from collections.abc import Iterable, Sequence

from textual.widget import Widget

from rules.text import Text, msg
from tracker.ui.dialogs.dialog import Dialog
from tracker.ui.keymap import Hint, paired
from tracker.ui.keys.table import bindings
from tracker.ui.lines import Translate, paragraph
from tracker.ui.styles import Spans
from tracker.ui.widgets.pager import Pager, Pages


class TextDialog(Dialog[bool]):
    """Shows text. Given `accept`, the label for ⏎, it asks for consent and answers True on getting it."""

    PLACE = "text"
    BINDINGS = bindings(PLACE)

    def __init__(self, heading: Text, pages: Pages, *, accept: Text = "", decline: Text = "") -> None:
        super().__init__(heading)
        self._pages, self._accept, self._decline = pages, accept, decline or msg("cancel")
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


def plain_pages(tr: Translate, lines: Iterable[Text]) -> Pages:
    """Wrap lines of text into pages. A line that ends in a colon is drawn as a heading."""
    texts = [tr(line) for line in lines]
    return lambda width: [
        line
        for text in texts
        for line in paragraph(text, width, "title" if text.endswith(":") else "plain", 4)
    ]
