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
from tracker.ui.lines import paragraph
from tracker.ui.styles import Spans
from tracker.ui.view import View
from tracker.ui.widgets.hints import HintBar

T = TypeVar("T")
_BORDER_AND_HINTS = 3
_BORDER_AND_MARGINS = 4


class Dialog(View[T], ModalScreen[T], keys="dialog"):
    """A box over the screen, opened by `tracker.open(dialog, then)`. `dismiss` answers, and Esc cancels."""

    # As many columns as it takes where the window has them.
    WIDTH = 80

    def __init__(self, heading: Text) -> None:
        super().__init__()
        self.heading, self._box = heading, Vertical(id="box")

    @property
    def text_width(self) -> int:
        return min(self.WIDTH, self.app.size.width) - _BORDER_AND_MARGINS

    def contents(self) -> Iterable[Widget]:
        return ()

    def hints(self) -> list[Hint]:
        """List the keys to show at the bottom. A subclass puts its own before these."""
        return [self.hint("close")]

    def rows_wanted(self, width: int) -> int | None:
        """Say how many rows the contents need, if the box is to be no taller than that."""
        return None

    def note(self, about: Text, width: int) -> list[Spans]:
        """Draw the last refusal if there is one, or else the explanation `about`."""
        return paragraph(self.tr(self.problem or about), width, "bad" if self.problem else "muted")

    def compose(self) -> ComposeResult:
        with self._box:
            yield from (*self.contents(), HintBar(self.hints))
        self._box.styles.width = self.WIDTH
        self.fit_to_contents()
        self._show_heading()

    def fit_to_contents(self) -> None:
        if rows := self.rows_wanted(self.text_width):
            self._box.styles.height = rows + _BORDER_AND_HINTS

    def redraw(self) -> None:
        self._show_heading()
        super().redraw()

    def on_descendant_focus(self) -> None:
        self.redraw()

    def _show_heading(self) -> None:
        # Setting the title repaints the whole box, even if it is the same.
        if (title := Content(self.tr(self.heading))).markup != self._box.border_title:
            self._box.border_title = title

    def action_close(self) -> None:
        if self.is_active:
            self.dismiss()
