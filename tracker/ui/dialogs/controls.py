"""A dialog of a few controls, with one thing to do once they are set."""

from rules.text import Text
from tracker.ui.dialogs.dialog import Dialog
from tracker.ui.keymap import Hint
from tracker.ui.widgets.checklist import Checklist
from tracker.ui.widgets.controls import Dropdown, Tick
from tracker.ui.widgets.text_box import TextBox


class ControlsDialog(Dialog[bool], keys="controls"):
    """A dialog of a few controls. A subclass defines `action_submit`, which calls `finish` on success."""

    def submit_label(self) -> Text:
        """Say what ⏎ will do, for the hint bar."""
        return ""

    def hints(self) -> list[Hint]:
        focused, own = self.focused, []
        if focused and isinstance(focused.parent, Dropdown):
            return [self.tracker.keymap.hint("picker", "choose"), *super().hints()]
        if isinstance(focused, Checklist):
            own = [focused.hint("tick"), focused.hint("tick_all")]
        elif isinstance(focused, Tick):
            own = [focused.hint("toggle_button")]
        elif isinstance(focused, Dropdown):
            own = [focused.hint("show_overlay")]
        moving = [self.hint("move(1)")] if len(self.focus_chain) > 1 else []
        return [self.hint("submit", self.submit_label()), *own[:1], *moving, *own[1:], *super().hints()]

    def action_move(self, direction: int) -> None:
        if isinstance(control := self.focus_next() if direction > 0 else self.focus_previous(), TextBox):
            control.select_all()

    def finish(self) -> None:
        self.dismiss(True)
