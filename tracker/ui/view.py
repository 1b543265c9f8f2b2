"""What all screens share: a place in the table of keys, a refusal to show, and panels to redraw."""

from typing import ClassVar, TypeVar

from textual import on
from textual.events import Resize, ScreenResume
from textual.screen import Screen

from rules.text import Text
from tracker.ui.app import InTracker
from tracker.ui.keymap import Hint
from tracker.ui.widgets.panel import Panel, unwatched_size

T = TypeVar("T")


class View(InTracker, Screen[T], inherit_bindings=False):
    """A subclass sets `PLACE` and `BINDINGS = bindings(PLACE)`. An action that raises `Refusal` has its
    reason put in `problem`, and the screen is redrawn after every action."""

    PLACE: ClassVar[str]
    virtual_size = unwatched_size()

    def __init__(self) -> None:
        super().__init__()
        # What went wrong with the last key, until the next one.
        self.problem: Text = ""

    def before_key(self, key: str) -> None:
        """`key` is empty for a paste."""
        self.problem = ""

    def complain(self, reason: Text) -> None:
        self.problem = reason
        self.redraw()

    def redraw(self) -> None:
        for panel in self.walk_children(Panel):
            panel.redraw()

    def hint(self, name: str, label: Text = "", *, place: str = "") -> Hint:
        return self.tracker.keymap.hint(place or self.PLACE, name, label)

    @on(ScreenResume)
    def _resume_or_open(self, event: ScreenResume) -> None:
        """On its first showing, Textual would style every widget again and paint the whole window twice."""
        self.redraw()
        if not self.stack_updates:
            event.prevent_default()
            self.stack_updates += 1
            # By way of the app, so that it comes after the refresh with which mounting ends.
            self.app.call_later(self.post_message, Resize(self.app.size, self.app.size))

    def on_checkbox_changed(self) -> None:
        self.redraw()

    def on_select_changed(self) -> None:
        self.redraw()

    def action_quit(self) -> None:
        self.app.exit()
