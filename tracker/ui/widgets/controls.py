"""The parts of a form. They leave ⏎, Tab and the arrows to their dialog, and never read a name as markup."""

from collections.abc import Iterable
from typing import TypeVar

from rich.cells import cell_len
from rich.text import Text as RichText
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Checkbox, Select

from rules.text import Text
from tracker.ui.app import InTracker
from tracker.ui.cycling import next_in
from tracker.ui.styles import Spans
from tracker.ui.widgets.panel import Drawing

T = TypeVar("T")


class Controls(VerticalScroll, can_focus=False, inherit_bindings=False):
    """A column that scrolls to follow the focus."""


class WithLabel(InTracker, Widget):
    """A control after its label, which lights up with the focus. Rows with the same `column` line up."""

    def __init__(self, label: Text, control: Widget, column: int = 0) -> None:
        super().__init__()
        self.label, self.control, self._column = label, control, column
        self._drawing = Drawing(self._draw_label)

    def compose(self) -> ComposeResult:
        self._drawing.styles.width = (self._column or cell_len(self.tr(self.label))) + 2
        yield from (self._drawing, self.control)

    def on_descendant_focus(self) -> None:
        self._drawing.redraw()

    def on_descendant_blur(self) -> None:
        self._drawing.redraw()

    def _draw_label(self, width: int, height: int) -> list[Spans]:
        return [((self.tr(self.label), "active" if self.has_focus_within else "plain"),)]


class Tick(InTracker, Checkbox, inherit_bindings=False, keys="tick"):
    """A tick box that draws its state as [✓] or [ ], where Textual's own shows it by colour alone."""

    def __init__(self, label: Text = "", value: bool = False) -> None:
        super().__init__(Content(self.tr(label)), value, compact=True)

    def render(self) -> Content:
        return Content.assemble("[✓] " if self.value else "[ ] ", self.label)

    def get_content_width(self, container: object, viewport: object) -> int:
        return self.render().cell_length


class Dropdown(InTracker, Select[T], inherit_bindings=False, keys="dropdown"):
    """A choice that ← and → change. Space opens its list, in which letters search and ⏎ chooses."""

    def __init__(self, options: Iterable[tuple[Text, T]], value: T) -> None:
        prompts = [(RichText(self.tr(label), no_wrap=True), one) for label, one in options]
        super().__init__(prompts, value=value, allow_blank=False, compact=True)
        self._values = [one for _, one in prompts]

    def action_step(self, direction: int) -> None:
        self.value = next_in(self._values, self.value, direction)
