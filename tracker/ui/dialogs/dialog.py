"""The box that every dialog is: a heading, its contents and a line of hints."""

from collections.abc import Iterable
from typing import TypeVar

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget

from rules.text import Text
from tracker.ui.keymap import Hint
from tracker.ui.keys.table import bindings
from tracker.ui.lines import paragraph
from tracker.ui.styles import Spans
from tracker.ui.view import View
from tracker.ui.widgets.hints import HintBar

T = TypeVar("T")
_BORDER_AND_HINTS = 3
_BORDER_AND_MARGINS = 4


class Dialog(View[T], ModalScreen[T]):
    """Open it with `tracker.open(dialog, then)`. It answers by `dismiss`, and Esc cancels it."""

    PLACE = "dialog"
    BINDINGS = bindings(PLACE)
    # As many columns as it takes where the window has them.
    WIDTH = 80

    def __init__(self, heading: Text) -> None:
        super().__init__()
        self.heading = heading

    @property
    def text_width(self) -> int:
        return min(self.WIDTH, self.app.size.width) - _BORDER_AND_MARGINS

    def contents(self) -> Iterable[Widget]:
        return ()

    def hints(self) -> list[Hint]:
        """Subclasses put theirs before these."""
        return [self.hint("close", place="dialog")]

    def rows_wanted(self, width: int) -> int | None:
        """How many rows the contents need, if the box is to be no taller than that."""
        return None

    def note(self, about: Text, width: int) -> list[Spans]:
        """The refusal if there is one, or else these words of explanation."""
        return paragraph(self.tr(self.problem or about), width, "bad" if self.problem else "muted")

    def compose(self) -> ComposeResult:
        box = Vertical(*self.contents(), HintBar(self.hints), id="box")
        box.styles.width = self.WIDTH
        self.fit_to_contents(box)
        self.show_heading(box)
        yield box

    def fit_to_contents(self, box: Widget) -> None:
        if rows := self.rows_wanted(self.text_width):
            box.styles.height = rows + _BORDER_AND_HINTS

    def show_heading(self, box: Widget) -> None:
        box.border_title = Content(self.tr(self.heading))

    def action_close(self) -> None:
        if self.is_active:
            self.dismiss()
