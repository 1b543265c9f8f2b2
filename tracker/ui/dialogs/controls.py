"""A dialog of a few controls, with one thing to do once they are set."""

from rules.text import Text
from tracker.ui.dialogs.dialog import Dialog
from tracker.ui.keymap import Hint
from tracker.ui.keys.table import bindings
from tracker.ui.widgets.checklist import Checklist
from tracker.ui.widgets.controls import Dropdown, Tick
from tracker.ui.widgets.text_box import TextBox


class ControlsDialog(Dialog[bool]):
    """A dialog of a few controls. A subclass defines `action_submit`, which calls `finish` on success."""

    PLACE = "controls"
    BINDINGS = bindings(PLACE)

    def deed(self) -> Text:
        """Return the hint that says what ⏎ will do."""
        return ""

    def hints(self) -> list[Hint]:
        if self.focused and isinstance(self.focused.parent, Dropdown):
            return [self.hint("choose", place="picker"), *super().hints()]
        own = []
        if isinstance(self.focused, Checklist):
            own = [self.hint("tick", place="checklist"), self.hint("tick_all", place="checklist")]
        elif isinstance(self.focused, Tick):
            own = [self.hint("toggle_button", place="tick")]
        elif isinstance(self.focused, Dropdown):
            own = [self.hint("show_overlay", place="dropdown")]
        moving = [self.hint("move(1)")] if len(self.focus_chain) > 1 else []
        return [self.hint("submit", self.deed()), *own[:1], *moving, *own[1:], *super().hints()]

    def action_move(self, direction: int) -> None:
        if isinstance(control := self.focus_next() if direction > 0 else self.focus_previous(), TextBox):
            control.select_all()

    def finish(self) -> None:
        self.dismiss(True)
