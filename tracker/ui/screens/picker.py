"""A dialog that offers a list, narrowed by typing."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import ClassVar

from textual.widget import Widget

from rules.text import Text, fold, msg
from tracker.i18n import tr
from tracker.ui.calling import call_and_wait
from tracker.ui.lines import paragraph
from tracker.ui.screens.base import Dialog
from tracker.ui.styles import Spans
from tracker.ui.widgets.choices import Choice, ChoiceList
from tracker.ui.widgets.field import Field
from tracker.ui.widgets.hints import Hint
from tracker.ui.widgets.panel import Drawing

Search = Callable[[str], Sequence[Choice]]


class Picker(Dialog):
    """Choosing closes it, unless it `stays` to show what the choice has changed."""

    KEYS: ClassVar[Mapping[str, str]] = {
        "enter": "choose",
        "down": "move(1)",
        "tab": "move(1)",
        "up": "move(-1)",
        "shift+tab": "move(-1)",
        "pagedown": "move(10)",
        "pageup": "move(-10)",
    }

    def __init__(
        self, heading: Text, search: Search, about: Text = "", *, index: int = 0, stays: bool = False
    ) -> None:
        super().__init__(heading)
        self.field = Field(placeholder=tr(msg("type to search")))
        self.list = ChoiceList(self.action_choose)
        self._search, self._about, self._stays, self._searched = search, about, stays, ""
        self.list.offer(search(""), index)

    def contents(self) -> Iterable[Widget]:
        return self.field, self.list, Drawing(self._note, id="about")

    def rows_wanted(self) -> int:
        return max(len(self.list.choices), 3) + 5

    def hints(self) -> list[Hint]:
        return [("↑↓", msg("select"), ""), ("⏎", msg("choose"), "enter"), ("Esc", msg("close"), "escape")]

    def on_mount(self) -> None:
        self.set_focus(self.field)

    def on_screen_resume(self) -> None:
        if self._stays:
            self.list.offer(self._search(self._searched), self.list.index)

    def redraw(self) -> None:
        if self.field.text != self._searched:
            self._searched = self.field.text
            self.list.offer(self._search(self._searched))
        super().redraw()

    def action_move(self, direction: int) -> None:
        self.list.move(direction)

    async def action_choose(self) -> None:
        choice = self.list.current
        if choice is None:
            return
        if not self._stays:
            self.action_close()
        await call_and_wait(choice.choose)
        self.on_screen_resume()
        self.redraw()

    def _note(self, width: int, height: int) -> list[Spans]:
        if self.problem:
            return paragraph(self.problem, width, "bad")
        if not self.list.choices:
            return paragraph(msg("Nothing matches."), width, "muted")
        return paragraph(
            self._about or (self.list.current.detail if self.list.current else ""), width, "muted"
        )


def narrowing(choices: Callable[[], Iterable[Choice]]) -> Search:
    """Finds every typed word. Labels that start as typed come first."""

    def search(typed: str) -> list[Choice]:
        words = fold(typed).split()
        if not words:
            return list(choices())
        ranked = []
        for choice in choices():
            names = [fold(tr(choice.label)), *map(fold, choice.keywords)]
            if choice.choose and all(word in " ".join([*names, fold(tr(choice.detail))]) for word in words):
                ranked.append(
                    (words[0] not in names, not any(name.startswith(words[0]) for name in names), choice)
                )
        return [choice for *_, choice in sorted(ranked, key=lambda found: found[:2])]

    return search
