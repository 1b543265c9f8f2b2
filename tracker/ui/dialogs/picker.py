"""A dialog that offers a list, narrowed by typing."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from textual.widget import Widget

from rules.text import Text, fold, msg
from tracker.ui.dialogs.dialog import Dialog
from tracker.ui.keymap import Hint, paired
from tracker.ui.lines import divider
from tracker.ui.styles import Spans
from tracker.ui.widgets.panel import Drawing
from tracker.ui.widgets.row_list import ListRow, RowList
from tracker.ui.widgets.text_box import TextBox

T = TypeVar("T")
_FIELD_AND_NOTE = 5


class Picker(Dialog[T], keys="picker"):
    """Offers a list, and answers with the chosen row's value. A subclass may define its own `search`."""

    WIDTH = 100

    def __init__(
        self, heading: Text, choices: Iterable[ListRow[T]] = (), about: Text = "", *, index: int = 0
    ) -> None:
        super().__init__(heading)
        self.choices, self.about = list(choices), about
        self.text_box = TextBox(placeholder=self.tr(msg("type to search")))
        self.list = RowList[T](can_focus=False)
        self._searched, self._first_index = "", index

    def search(self, typed: str) -> Sequence[ListRow[T]]:
        """Find the rows that have every typed word. Those with a name that starts as typed come first."""
        words = fold(typed).split()
        if not words:
            return self.choices
        ranked = []
        for choice in self.choices:
            names = [fold(self.tr(choice.label)), *map(fold, choice.keywords)]
            text = " ".join([*names, fold(self.tr(choice.detail))])
            if choice.value is not None and all(word in text for word in words):
                starts = any(name.startswith(words[0]) for name in names)
                ranked.append((words[0] not in names, not starts, choice))
        return [choice for *_, choice in sorted(ranked, key=lambda found: found[:2])]

    def relist(self, choices: Iterable[ListRow[T]]) -> None:
        """Replace the rows, keeping the search and the highlighted row."""
        self.choices, self._searched = list(choices), self.text_box.text
        self.list.update(self.search(self._searched))

    def chosen(self, value: T) -> None:
        self.dismiss(value)

    def contents(self) -> Iterable[Widget]:
        self._searched = self.text_box.text
        self.list.offer(self.search(self._searched), self._first_index)
        return self.text_box, self.list, Drawing(self._note, id="about")

    def rows_wanted(self, width: int) -> int:
        return min(max(len(self.list.choices), 3), 28) + _FIELD_AND_NOTE

    def hints(self) -> list[Hint]:
        moving = paired(self.hint("list('cursor_up')"), self.hint("list('cursor_down')"))
        return [moving, self.hint("choose"), self.hint("close", msg("close"))]

    def on_mount(self) -> None:
        self.set_focus(self.text_box)

    def on_option_list_option_selected(self) -> None:
        self.tracker.in_turn(self.action_choose)

    def redraw(self) -> None:
        if self.text_box.text != self._searched:
            self._searched = self.text_box.text
            self.list.offer(self.search(self._searched))
        super().redraw()

    async def action_list(self, action: str) -> None:
        await self.list.run_action(action)

    def action_choose(self) -> None:
        if self.is_active and (choice := self.list.current) and choice.value is not None:
            self.chosen(choice.value)

    def _note(self, width: int, height: int) -> list[Spans]:
        current = self.list.current
        about = self.about or current.about or current.detail if current else msg("Nothing matches.")
        return [divider(width), *self.note(about, width)]
