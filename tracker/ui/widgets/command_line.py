"""The command line: a field with completion and recall."""

from collections.abc import Callable

from textual.strip import Strip

from rules.text import msg
from tracker.language.completion import Candidate
from tracker.ui.lines import fit
from tracker.ui.styles import strip_of
from tracker.ui.widgets.text_box import TextBox


class CommandLine(TextBox):
    """It keeps the focus even while closed: moving the focus restyles the screen, at the cost of a frame."""

    def __init__(self, complete: Callable[[str], list[Candidate]]) -> None:
        super().__init__()
        self._complete = complete
        self._earlier: list[str] = []
        self._open = False
        self._recalled = 0
        self._draft = ""
        # While Tab is cycling: the line that it began from, and which candidate is showing.
        self._cycle: tuple[str, int] | None = None

    @property
    def active(self) -> bool:
        return self._open

    def open(self, text: str) -> None:
        self._open = True
        self.fill(text)
        self.refresh()

    def render_line(self, y: int) -> Strip:
        if self._open:
            return super().render_line(y)
        idle = fit(self.tracker.language.tr(msg("command")), self.size.width)
        return strip_of(self.tracker.look, ((idle, "frame"),), self.size.width)

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return self._open and super().check_consume_key(key, character)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self._open and super().check_action(action, parameters)

    def replace(self, text: str, start: int, end: int) -> None:
        """A paste opens the line."""
        self._open = True
        super().replace(text, start, end)

    def on_click(self) -> None:
        if not self._open:
            self.open("")
            self.tracker.view.redraw()

    def candidates(self) -> tuple[list[Candidate], int | None]:
        """What Tab offers, and which of those it has put in the line."""
        if self._cycle:
            base, index = self._cycle
            found = self._complete(base)
            if index < len(found) and found[index].applied_to(base) == self.text and len(found) > 1:
                return found, index
        return self._complete(self.text), None

    def complete(self, direction: int) -> None:
        found, index = self.candidates()
        if found:
            base = self.text if index is None or self._cycle is None else self._cycle[0]
            index = (min(direction, 0) if index is None else index + direction) % len(found)
            self._cycle = base, index
            self.fill(found[index].applied_to(base))

    def recall(self, direction: int) -> None:
        if not self._recalled:
            self._draft = self.text
        self._recalled = max(0, min(len(self._earlier), self._recalled + direction))
        self.fill(self._earlier[-self._recalled] if self._recalled else self._draft)

    def finish(self, *, remember: bool) -> None:
        if remember and self._earlier[-1:] != [self.text]:
            self._earlier.append(self.text)
        self._open, self._recalled, self._cycle = False, 0, None
        self.fill("")
        self.refresh()
