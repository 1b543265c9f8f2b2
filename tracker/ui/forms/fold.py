"""The row of a form that unfolds its seldom needed fields."""

from collections.abc import Callable, Sequence

from rich.cells import cell_len

from rules.text import dotted, fold, msg
from tracker.ui.forms.questions import FormQuestion
from tracker.ui.styles import Span, Spans
from tracker.ui.widgets.panel import Panel

# The rare keys that are wanted soonest, which are listed first.
_FIRST = ("uses", "recharge", "when", "ask", "if")


class Fold(Panel, can_focus=True, keys="fold"):
    """The row that stands for the rest of the fields. A `Collapsible` would mount them all at the start.

    Letters narrow it, and then only the fields that they find are unfolded."""

    def __init__(self, questions: Sequence[FormQuestion], unfold: Callable[[], object]) -> None:
        super().__init__()
        self._questions, self.sought = questions, ""
        self.action_unfold = self.action_take = unfold

    @property
    def found(self) -> list[FormQuestion]:
        """The fields in whose title or key some word starts with the typed letters."""
        return [
            one
            for one in sorted(self._questions, key=lambda one: one.param.id not in _FIRST)
            if f" {fold(self.sought)}" in fold(" ".join(["", one.title, *one.param.word.spellings]))
        ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action == "unfold" or bool(self.sought)

    def action_erase(self) -> None:
        self.sought = self.sought[:-1]

    def on_blur(self) -> None:
        self.sought = ""

    def draw(self, width: int, height: int) -> list[Spans]:
        sought: Span = self.sought and f"{self.sought} ", "active"
        titles = [one.title for one in self.found]
        shown = self.tr(dotted(*titles) or msg("Nothing matches."))
        # A title is left out whole, since half of one reads as another word.
        while len(titles) > 1 and cell_len(sought[0] + shown) > width:
            titles.pop()
            shown = self.tr(dotted(*titles, "…"))
        return [(sought, (shown, "chosen" if self.screen.focused is self else "muted"))]

    def clicked(self, x: int, y: int, times: int) -> object:
        return self.action_unfold()
