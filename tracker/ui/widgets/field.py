"""One line of text to edit."""

from typing import TYPE_CHECKING, cast

from textual.events import Paste
from textual.geometry import Size
from textual.reactive import Reactive
from textual.widgets import Input

from rules import limits
from rules.text import msg
from tracker.i18n import harmless

if TYPE_CHECKING:
    from tracker.ui.screens.base import View


class Field(Input):
    # A field's width never follows its text, so a letter need not lay the screen out again.
    virtual_size = Reactive(Size(0, 0), layout=False)

    def __init__(self, text: str = "", *, placeholder: str = "") -> None:
        super().__init__(compact=True, select_on_focus=False, placeholder=placeholder)
        # A blinking cursor would wake an idle app twice a second.
        self.cursor_blink = False
        self._stood_for: dict[str, str] = {}
        self.set_reactive(Input.value, self._shown(text))

    @property
    def active(self) -> bool:
        """Whether it takes letters when it has the focus."""
        return True

    @property
    def text(self) -> str:
        """What is typed, with any control code in a name that was filled in as it really is."""
        text = self.value
        for shown, real in self._stood_for.items():
            text = text.replace(shown, real)
        return text

    def fill(self, text: str) -> None:
        self.value = self._shown(text)
        self.cursor_position = len(self.value)

    def take(self, text: str) -> None:
        self.replace(self._shown(text[: max(0, limits.LINE_LENGTH + 1 - len(self.value))]), *self.selection)

    def on_paste(self, event: Paste) -> None:
        event.prevent_default().stop()
        first, *rest = event.text.strip("\r\n").splitlines() or [""]
        self.take(first)
        view = cast("View", self.screen)
        view.edited()
        if rest:
            view.complain(msg("Only the first line was pasted. “tracker run” takes a whole script."))

    def _shown(self, text: str) -> str:
        """`Input` would send control codes to the terminal, so each is shown as a stand-in of its own."""
        if harmless(text) == text:
            return text
        for letter in {letter for letter in text if harmless(letter) != letter}:
            stand_in = chr(0x2400 + ord(letter)) if ord(letter) < 0x20 else f"‹{ord(letter):x}›"
            self._stood_for[stand_in] = letter
            text = text.replace(letter, stand_in)
        return text
