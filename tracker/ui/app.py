"""The app: what all screens share, which is the language, the theme, the keys and the saves folder."""

import gc
import os
from collections.abc import Callable
from functools import cached_property
from typing import Any, ClassVar, Protocol, TypeVar, cast

from attrs import evolve
from rich.console import RenderableType
from textual.app import App
from textual.screen import Screen
from textual.widget import Widget

from rules.text import Refusal, Text, msg
from tracker.collector import start_collecting
from tracker.i18n import Language, language_named
from tracker.session.answers import DieRequest
from tracker.storage.folder import Folder
from tracker.storage.settings import Settings, store_setting
from tracker.ui import styles
from tracker.ui.keymap import Hint, Keymap
from tracker.ui.keys.table import BY_NAME, bindings
from tracker.ui.ordered_input import OrderedInputApp, Responder

T = TypeVar("T")


class Phones(Protocol):
    """What the app asks of the players' pages, which are imported only once they are started."""

    @property
    def shows_a_request(self) -> bool: ...
    def decide(self, verdict: str) -> None: ...
    def share_die(self, request: DieRequest, dialog: Any) -> None: ...


class TrackerApp(OrderedInputApp):
    BINDINGS = bindings("request")
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    AUTO_FOCUS = None

    def __init__(
        self, first: Screen[Any], folder: Folder, settings: Settings, keymap: Keymap, language: Language
    ) -> None:
        self.colourless = bool(os.environ.get("NO_COLOR"))
        # Without `ansi_color`, Textual answers NO_COLOR with shades of grey.
        super().__init__(ansi_color=self.colourless or None)
        self.folder, self.settings, self.keymap, self.language = folder, settings, keymap, language
        self.failure: BaseException | None = None
        # What the header shows of the app as a whole.
        self.status: Text = ""
        self.phones: Phones | None = None
        self.animation_level = "none"
        self._first = first
        for theme in styles.THEMES:
            self.register_theme(theme)
        if settings.theme == "dark" and self.theme == "textual-dark" and not self._has_few_colours:
            # Only the colours differ, and setting the theme would have every style sheet parsed twice.
            self.set_reactive(App.theme, "dark")
            self.stylesheet.set_variables(self.get_css_variables())
        self._wear_theme()

    async def on_mount(self) -> None:
        self.set_keymap(self.keymap.changes)
        # As a default screen it would mount before there is any stack, which `Input` cannot on Python 3.12.
        await self.push_screen(self._first)
        if not gc.isenabled():
            self._first.call_after_refresh(start_collecting)

    def open(self, screen: Screen[T], then: Callable[[T], object] | None = None) -> None:
        """Put a screen on top. Unless it is cancelled, `then` gets its answer before the next key."""

        def answered(answer: T | None) -> None:
            if then and answer is not None:
                self.in_turn(then, answer)

        self.push_screen(screen, answered)

    def go_to(self, screen: Screen[Any]) -> None:
        """Leave every open screen for this one."""
        while len(self.screen_stack) > 1:
            self.pop_screen()
        self.push_screen(screen)

    def switch_theme(self) -> None:
        self.change_setting("theme", "light" if self.settings.theme == "dark" else "dark")

    def switch_language(self, code: str) -> None:
        self.language = language_named(code)
        self.change_setting("language", code)

    def change_setting(self, name: str, value: str) -> None:
        self.settings = evolve(self.settings, **{name: value})  # type: ignore[arg-type]
        self._wear_theme()
        for screen in self.screen_stack[1:]:
            cast(Responder, screen).redraw()
        store_setting(self.settings.path, name, value)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "request" or (self.phones is not None and self.phones.shows_a_request)

    def action_request(self, verdict: str) -> None:
        if self.phones:
            self.phones.decide(verdict)

    def panic(self, *renderables: RenderableType) -> None:
        """Hand the launcher an error of Textual's own, or a failure of its keyboard reader, and quit."""
        unread = Refusal(
            msg("The terminal sent something that is not UTF-8 text. Every step so far is saved.")
        )
        self.failure = next((one for one in renderables if isinstance(one, Exception)), unread)
        super().panic()

    def _fatal_error(self) -> None:
        """Hand an unhandled error to the launcher, in place of Textual's traceback with every local variable.

        Textual has no public hook for this, hence the two private names."""
        self.failure = self._exception
        super().panic()

    @property
    def _has_few_colours(self) -> bool:
        return self.colourless or self.console.color_system in ("standard", "windows")

    def _wear_theme(self) -> None:
        self.theme = styles.ANSI if self._has_few_colours else self.settings.theme
        self.look = styles.NO_COLOUR if self.colourless else self.theme


class InTracker:
    """Gives a screen or widget the app, text in the app's language, and its keys.

    `class LootDialog(Dialog, keys="loot")` binds the keys of that place in the table to `action_` methods."""

    # The places whose keys it has, from its own class to its bases.
    PLACES: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls, keys: str = "", **options: bool) -> None:
        if keys:
            cls.PLACES = (keys, *cls.PLACES)
            cast(type[Widget], cls).BINDINGS = bindings(keys)
        super().__init_subclass__(**options)

    @cached_property
    def tracker(self) -> TrackerApp:
        return cast(TrackerApp, cast(Widget, self).app)

    def tr(self, text: Text) -> str:
        return self.tracker.language.tr(text)

    def hint(self, name: str, label: Text = "") -> Hint:
        """Make the hint for the key of one of its actions. A `label` replaces the usual one."""
        place = next(place for place in self.PLACES if (place, name) in BY_NAME)
        return self.tracker.keymap.hint(place, name, label)
