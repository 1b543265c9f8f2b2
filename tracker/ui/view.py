"""What all screens share: a refusal to show, and panels to redraw."""

from typing import TypeVar

from textual.screen import Screen

from rules.text import Text
from tracker.ui.app import InTracker
from tracker.ui.widgets.panel import Panel, repaint

T = TypeVar("T")


class View(InTracker, Screen[T], inherit_bindings=False):
    """The base of every screen. It is redrawn after every action, with any refusal in `problem`."""

    def __init__(self) -> None:
        super().__init__()
        # What went wrong with the last key, until the next one.
        self.problem: Text = ""

    def take_letter(self, letter: str, key: str) -> bool:
        """Take a character as it was typed, before it is read as `key`. Return False to leave it."""
        return False

    def before_key(self, key: str) -> None:
        """Clear the last refusal before a key is handled. `key` is empty for a paste."""
        self.problem = ""

    def complain(self, reason: Text) -> None:
        self.problem = reason
        self.redraw()

    def redraw(self) -> None:
        for child in self.children:
            panels = child.walk_children(Panel, with_self=True)
            if child.visible:
                repaint(panels, child)
            else:
                # Textual ignores a request from a widget that it does not paint.
                for panel in panels:
                    panel.redraw()

    def on_screen_resume(self) -> None:
        self.redraw()

    def on_checkbox_changed(self) -> None:
        self.redraw()

    def on_select_changed(self) -> None:
        self.redraw()

    def action_quit(self) -> None:
        self.app.exit()
