"""What all screens share: a table of keys, and panels to redraw."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, cast

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.screen import Screen
from textual.widget import Widget

from rules.text import Text
from tracker.i18n import tr
from tracker.ui.keys import Shortcut, shown
from tracker.ui.widgets.hints import Hint, HintBar
from tracker.ui.widgets.panel import Panel

if TYPE_CHECKING:
    from tracker.ui.app import TrackerApp

TEXT_WIDTH = 76
_BORDER_AND_HINTS = 3


class View(Screen[None], inherit_bindings=False):
    SHORTCUTS: ClassVar[tuple[Shortcut, ...]] = ()

    def __init__(self) -> None:
        super().__init__()
        # What went wrong with the last key, until the next one.
        self.problem: Text = ""

    @property
    def tracker(self) -> "TrackerApp":
        return cast("TrackerApp", self.app)

    def keys(self) -> Mapping[str, str]:
        """The action of each key, as things stand."""
        return self._shortcut_keys

    def claims(self, key: str) -> bool:
        """Whether a key is the screen's just now, although a field would take it as a letter."""
        return False

    async def take_key(self, key: str) -> bool:
        action = self.keys().get(key)
        if action is None:
            return False
        self.problem = ""
        await self.run_action(action)
        if self.is_active:
            self.redraw()
        return True

    def edited(self) -> None:
        """Something was typed into a field."""
        self.problem = ""
        self.redraw()

    def complain(self, reason: Text) -> None:
        self.problem = reason
        self.redraw()

    def redraw(self) -> None:
        for panel in self._panels if self.is_mounted else ():
            panel.redraw()

    def hint(self, name: str, label: Text = "") -> Hint:
        shortcut, key = self._first_keys[name]
        return shown(key), label or shortcut.label, key

    def on_screen_resume(self) -> None:
        self.redraw()

    def action_quit(self) -> None:
        self.app.exit()

    @cached_property
    def _shortcut_keys(self) -> Mapping[str, str]:
        return self.tracker.keymap.actions(self.SHORTCUTS)

    @cached_property
    def _first_keys(self) -> Mapping[str, tuple[Shortcut, str]]:
        return {one.name: (one, next(iter(self.tracker.keymap.keys(one)), "")) for one in self.SHORTCUTS}

    @cached_property
    def _panels(self) -> list[Panel]:
        return list(self.query(Panel))


class Dialog(View):
    """A box over another screen. Its keys are fixed, since most letters go to its fields."""

    KEYS: ClassVar[Mapping[str, str]] = {}

    def __init__(self, heading: Text) -> None:
        super().__init__()
        self.heading = heading

    def contents(self) -> Iterable[Widget]:
        return ()

    def hints(self) -> list[Hint]:
        return []

    def rows_wanted(self) -> int | None:
        """How many rows the contents need, if the box is to be no taller than that."""
        return None

    def compose(self) -> ComposeResult:
        box = Vertical(*self.contents(), HintBar(self.hints), id="box")
        if rows := self.rows_wanted():
            box.styles.height = rows + _BORDER_AND_HINTS
        box.border_title = Content(tr(self.heading))
        yield box

    def keys(self) -> Mapping[str, str]:
        return {"escape": "close", **self.KEYS}

    def action_close(self) -> None:
        if self.is_active:
            self.app.pop_screen()
