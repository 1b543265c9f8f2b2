"""One line of text to edit."""

from textual.events import Paste
from textual.widgets import Input

from rules import limits
from rules.text import msg
from tracker.i18n import harmless
from tracker.ui.app import InTracker


class TextBox(InTracker, Input):
    def __init__(self, text: str = "", *, placeholder: str = "") -> None:
        super().__init__(compact=True, select_on_focus=False, placeholder=placeholder)
        # A blinking cursor would wake an idle app twice a second.
        self.cursor_blink = False
        self._stood_for: dict[str, str] = {}
        self.set_reactive(Input.value, self._shown(text))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Leave ⏎, ↑, ↓ and the page keys to the screen."""
        return not action.startswith(("submit", "scroll_", "page_"))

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

    def replace(self, text: str, start: int, end: int) -> None:
        room = limits.LINE_LENGTH + 1 - len(self.value) + abs(end - start)
        super().replace(self._shown(text[: max(0, room)]), start, end)

    def on_paste(self, event: Paste) -> None:
        event.prevent_default().stop()
        first, *rest = event.text.strip("\r\n").splitlines() or [""]
        self.replace(first, *self.selection)
        self.tracker.view.redraw()
        if rest:
            self.tracker.view.complain(
                msg("Only the first line was pasted. “tracker run” takes a whole script.")
            )

    def _shown(self, text: str) -> str:
        """Replace each control code with a visible stand-in, since `Input` would send it to the terminal."""
        if harmless(text) == text:
            return text
        for letter in {letter for letter in text if harmless(letter) != letter}:
            stand_in = chr(0x2400 + ord(letter)) if ord(letter) < 0x20 else f"‹{ord(letter):x}›"
            self._stood_for[stand_in] = letter
            text = text.replace(letter, stand_in)
        return text
