"""A dialog that asks for one line."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from textual.widget import Widget

from rules.text import Text
from tracker.ui.dialogs.dialog import Dialog
from tracker.ui.keymap import Hint
from tracker.ui.styles import Spans
from tracker.ui.widgets.controls import WithLabel
from tracker.ui.widgets.panel import Drawing
from tracker.ui.widgets.text_box import TextBox

T = TypeVar("T")


class Ask(Dialog[T], keys="ask"):
    """Asks for a line, and answers with what `read` makes of it. A refused line stays to be corrected."""

    def __init__(
        self,
        heading: Text,
        read: Callable[[str], T],
        text: str | TextBox = "",
        about: Text = "",
        label: Text = "",
    ) -> None:
        super().__init__(heading)
        self.text_box = TextBox(text) if isinstance(text, str) else text
        self._read, self._about, self._label = read, about, label

    def contents(self) -> Iterable[Widget]:
        yield WithLabel(self._label, self.text_box) if self._label else self.text_box
        yield Drawing(self.draw_below)

    def draw_below(self, width: int, height: int) -> list[Spans]:
        return self.note(self._about, width)

    def rows_wanted(self, width: int) -> int:
        return 1 + max(3, len(self.note(self._about, width)))

    def hints(self) -> list[Hint]:
        return [self.hint("answer"), *super().hints()]

    def on_mount(self) -> None:
        self.set_focus(self.text_box)
        self.text_box.select_all()

    def action_answer(self) -> None:
        self.dismiss(self._read(self.text_box.text))

    def complain(self, reason: Text) -> None:
        self.text_box.select_all()
        super().complain(reason)
