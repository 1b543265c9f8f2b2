"""A list to choose from, of any length."""

from collections.abc import Callable, Sequence

from attrs import frozen
from rich.cells import cell_len

from rules.text import Text
from tracker.i18n import tr
from tracker.ui.lines import apart, fit, highlighted, span, window
from tracker.ui.styles import Spans
from tracker.ui.widgets.panel import Panel


@frozen
class Choice:
    label: Text
    # What choosing it does; it may be a coroutine function. A row with none is a heading.
    choose: Callable[[], object] | None = None
    detail: Text = ""
    aside: Text = ""
    subject: object = None
    # Other spellings of the label, for a search.
    keywords: tuple[str, ...] = ()


class ChoiceList(Panel):
    def __init__(self, on_choice: Callable[[], object], *, focusable: bool = False) -> None:
        super().__init__()
        self.can_focus = focusable
        self.choices: Sequence[Choice] = ()
        self.index = self._first = 0
        self._on_choice = on_choice

    @property
    def current(self) -> Choice | None:
        choice = self.choices[self.index] if self.choices else None
        return choice if choice and choice.choose else None

    def offer(self, choices: Sequence[Choice], index: int = 0) -> None:
        self.choices, self.index = choices, max(0, min(index, len(choices) - 1))
        self.move(0 if self.current else 1)

    def move(self, direction: int) -> None:
        for _ in self.choices:
            self.index = (self.index + direction) % len(self.choices)
            if self.current:
                break
        self.redraw()

    def draw(self, width: int, height: int) -> Sequence[Spans]:
        self._first = window(len(self.choices), self.index, height, self._first)
        visible = self.choices[self._first : self._first + height]
        labelled = [cell_len(tr(choice.label)) for choice in visible if choice.detail]
        column = min(max(labelled, default=0), width // 2) + 2
        lines = []
        for index, choice in enumerate(visible, self._first):
            label = fit(tr(choice.label), column - 2) + "  " if choice.detail else tr(choice.label)
            left: Spans = ((label, "plain" if choice.choose else "title"), span(choice.detail, "muted"))
            line = apart(left, (span(choice.aside, "muted"),) if choice.aside else (), width)
            is_current = index == self.index and choice.choose and (self.has_focus or not self.can_focus)
            lines.append(highlighted(line, width) if is_current else line)
        return lines

    def clicked(self, x: int, y: int, times: int) -> object:
        index = self._first + y
        if index >= len(self.choices) or not self.choices[index].choose:
            return None
        again, self.index = index == self.index or times > 1, index
        self.redraw()
        return self._on_choice() if again else None

    def wheeled(self, direction: int) -> None:
        if 0 <= self.index + direction < len(self.choices):
            self.move(direction)
