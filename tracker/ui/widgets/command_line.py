"""The command line: a field with completion and recall."""

from collections.abc import Callable

from textual.geometry import Region
from textual.strip import Strip

from rules.text import msg
from tracker.language.completion import Completion
from tracker.ui.lines import fit
from tracker.ui.styles import Span, strip_of
from tracker.ui.widgets.completing_box import CompletingBox


class CommandLine(CompletingBox):
    """The field for commands. It keeps the focus even while closed, so that opening it is instant."""

    def __init__(self, complete: Callable[[str], list[Completion]]) -> None:
        super().__init__(complete)
        self._earlier: list[str] = []
        self.active = False
        self._recalled = 0
        self._draft = ""
        self._idle: Span | None = None

    def open(self, text: str) -> None:
        self.active = True
        self.fill(text)
        self.refresh()

    def render_lines(self, crop: Region) -> list[Strip]:
        if self.active:
            return super().render_lines(crop)
        (text, role), width = self._idle or (self.tr(msg("command")), "frame"), self.region.width
        return [strip_of(self.tracker.look, ((fit(text, width), role),), width).crop(crop.x, crop.right)]

    def show_while_closed(self, span: Span | None) -> None:
        """Show something in place of the word "command"."""
        if span != self._idle:
            self._idle = span
            self.refresh()

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return self.active and super().check_consume_key(key, character)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self.active and super().check_action(action, parameters)

    def replace(self, text: str, start: int, end: int) -> None:
        """Open the line for any text that arrives, such as a paste."""
        self.active = True
        super().replace(text, start, end)

    def on_click(self) -> None:
        if not self.active:
            self.open("")
            self.tracker.view.redraw()

    def recall(self, direction: int) -> None:
        if not self._recalled:
            self._draft = self.text
        self._recalled = max(0, min(len(self._earlier), self._recalled + direction))
        self.fill(self._earlier[-self._recalled] if self._recalled else self._draft)

    def finish(self, *, remember: bool) -> None:
        if remember and self._earlier[-1:] != [self.text]:
            self._earlier.append(self.text)
        self.active, self._recalled, self._picked = False, 0, None
        self.fill("")
        self.refresh()

    def _with(self, option: Completion) -> str:
        return option.applied_to(self._typed)
