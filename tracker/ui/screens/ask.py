"""A dialog that asks for one line."""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from typing import ClassVar

from textual.widget import Widget

from rules.text import Text, msg
from tracker.ui.lines import paragraph
from tracker.ui.screens.base import Dialog
from tracker.ui.styles import Spans
from tracker.ui.widgets.field import Field
from tracker.ui.widgets.hints import Hint
from tracker.ui.widgets.panel import Drawing

Close = Callable[[], None]


class Ask(Dialog):
    """`answer` gets the text and a way to close the dialog. If it refuses, the text stays to be mended."""

    KEYS: ClassVar[Mapping[str, str]] = {"enter": "answer"}

    def __init__(
        self, heading: Text, answer: Callable[[str, Close], Awaitable[None]], text: str = "", about: Text = ""
    ) -> None:
        super().__init__(heading)
        self.field, self._answer, self._about = Field(text), answer, about

    def contents(self) -> Iterable[Widget]:
        return self.field, Drawing(self._note)

    def hints(self) -> list[Hint]:
        return [("⏎", msg("done"), "enter"), ("Esc", msg("cancel"), "escape")]

    def on_mount(self) -> None:
        self.set_focus(self.field)
        self.field.select_all()

    async def action_answer(self) -> None:
        await self._answer(self.field.text, self.action_close)

    def complain(self, reason: Text) -> None:
        self.field.select_all()
        super().complain(reason)

    def _note(self, width: int, height: int) -> list[Spans]:
        return paragraph(self.problem or self._about, width, "bad" if self.problem else "muted")
