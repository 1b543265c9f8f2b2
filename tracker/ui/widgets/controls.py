"""The parts of a form. They leave ⏎, Tab and the arrows to their dialog, and never read a name as markup."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from rich.cells import cell_len
from rich.text import Text as RichText
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Checkbox, Select

from rules.text import Text, fold
from tracker.ui.app import InTracker
from tracker.ui.keys.table import bindings
from tracker.ui.styles import Spans
from tracker.ui.widgets.panel import Drawing
from tracker.ui.widgets.text_box import TextBox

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


class CompletingBox(TextBox):
    """Tab completes what is typed from `options`, and goes round them where several begin so. With nothing
    to complete, Tab is the dialog's."""

    BINDINGS = bindings("field")

    def __init__(
        self, options: Callable[[], Sequence[str]], text: str = "", *, placeholder: str = ""
    ) -> None:
        super().__init__(text, placeholder=placeholder)
        self._options = options
        self._round: list[str] = []

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return bool(self._completions()) if action == "complete" else super().check_action(action, parameters)

    def action_complete(self) -> None:
        following, *others = self._completions()
        self._round = [following, *others, *([self.text] if self.text in self._round else [])]
        self.fill(following)

    def _completions(self) -> list[str]:
        if self._round[:1] == [self.text]:
            return self._round[1:]
        typed, options = fold(self.text.strip()), self._options()
        if not typed or self.text in options:
            return []
        return [option for option in options if fold(option).startswith(typed)]


class Tick(InTracker, Checkbox, inherit_bindings=False):
    """Space ticks it. Textual's own look would show the state by colour alone."""

    BINDINGS = bindings("tick")

    def __init__(self, label: Text = "", value: bool = False) -> None:
        super().__init__(Content(self.tr(label)), value, compact=True)

    def render(self) -> Content:
        return Content.assemble("[✓] " if self.value else "[ ] ", self.label)

    def get_content_width(self, container: object, viewport: object) -> int:
        return self.render().cell_length


class Dropdown(InTracker, Select[T], inherit_bindings=False):
    """← and → change it. Space opens it; letters then search it, ⏎ chooses and Esc closes it."""

    BINDINGS = bindings("dropdown")

    def __init__(self, options: Iterable[tuple[Text, T]], value: T) -> None:
        prompts = [(RichText(self.tr(label), no_wrap=True), one) for label, one in options]
        super().__init__(prompts, value=value, allow_blank=False, compact=True)
        self._values = [one for _, one in prompts]

    def action_step(self, direction: int) -> None:
        here = next(index for index, one in enumerate(self._values) if one == self.value)
        self.value = self._values[(here + direction) % len(self._values)]
