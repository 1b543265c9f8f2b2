"""The app: it hands each key to the screen on top, in order, and holds the theme."""

import gc
import os
from collections.abc import Callable
from typing import Any

from attrs import evolve
from textual import events
from textual.app import App

from rules.text import Refusal
from tracker.storage.folder import Folder
from tracker.storage.settings import Settings, store_setting
from tracker.ui import styles
from tracker.ui.calling import call_and_wait
from tracker.ui.keys import Keymap, key_of
from tracker.ui.screens.base import View
from tracker.ui.widgets.field import Field


class TrackerApp(App[None], inherit_bindings=False):
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    AUTO_FOCUS = None

    def __init__(self, first: View, folder: Folder, settings: Settings, keymap: Keymap) -> None:
        self.colourless = bool(os.environ.get("NO_COLOR"))
        # Without `ansi_color`, Textual answers NO_COLOR with shades of grey.
        super().__init__(ansi_color=self.colourless or None)
        self.folder, self.settings, self.keymap = folder, settings, keymap
        self.failure: BaseException | None = None
        self._first = first
        for theme in styles.THEMES:
            self.register_theme(theme)
        if not self._has_few_colours:
            # Setting the theme in the usual way would have the styles parsed a second time.
            self.set_reactive(App.theme, settings.theme)
            self.stylesheet.set_variables(self.get_css_variables())
        self._wear_theme()

    async def on_mount(self) -> None:
        # As a default screen it would mount before there is any stack, which `Input` cannot on Python 3.12.
        await self.push_screen(self._first)
        self._first.call_after_refresh(_start_collecting)

    async def go_to(self, screen: View) -> None:
        """Leave every open screen for this one."""
        while len(self.screen_stack) > 1:
            self.pop_screen()
        await self.push_screen(screen)

    @property
    def view(self) -> View:
        assert isinstance(self.screen, View)
        return self.screen

    async def on_event(self, event: events.Event) -> None:
        """Textual would queue a key for the focused widget and read on, so that in a quick `d5⏎` the
        5 could arrive before the field that `d` opens. Each key is seen through here before the next."""
        if isinstance(event, events.Key) and not event.is_forwarded:
            await self._guarded(self._take_key, event)
        else:
            await super().on_event(event)

    def in_turn(self, act: Callable[..., object], *arguments: Any) -> None:
        """Do something in order with the keys, as a click must."""
        self.call_later(self._guarded, act, *arguments)

    def redraw(self) -> None:
        for screen in self.screen_stack:
            if isinstance(screen, View):
                screen.redraw()

    def change_setting(self, name: str, value: str) -> None:
        self.settings = evolve(self.settings, **{name: value})  # type: ignore[arg-type]
        self._wear_theme()
        self.redraw()
        store_setting(self.settings.path, name, value)

    def switch_theme(self) -> None:
        self.change_setting("theme", "light" if self.settings.theme == "dark" else "dark")

    async def _take_key(self, event: events.Key) -> None:
        self.app_focus = True
        key, focused = key_of(event), self.focused
        if isinstance(focused, Field) and not focused.active:
            focused = None
        if key in ("ctrl+q", "ctrl+c"):
            self.exit()
        elif (
            isinstance(focused, Field)
            and event.is_printable
            and event.character
            and not self.view.claims(key)
        ):
            focused.take(event.character)
            self.view.edited()
        elif not await self.view.take_key(key) and focused:
            bound = self.screen.active_bindings.get(key)
            if bound and bound.node is focused:
                await self.run_action(bound.binding.action, focused)
                self.view.edited()

    async def _guarded(self, act: Callable[..., object], *arguments: Any) -> None:
        try:
            await call_and_wait(act, *arguments)
        except Refusal as refusal:
            self.view.complain(refusal.reason)

    @property
    def _has_few_colours(self) -> bool:
        return self.colourless or self.console.color_system in ("standard", "windows")

    def _wear_theme(self) -> None:
        self.theme = styles.ANSI if self._has_few_colours else self.settings.theme
        self.look = styles.NO_COLOUR if self.colourless else self.theme

    def _fatal_error(self) -> None:
        """Textual's hook for an unhandled error, which would print a traceback. The launcher reports it."""
        self.failure = self._exception
        self.panic()


def _start_collecting() -> None:
    """What starting made is here to stay, so no later collection need walk it in the middle of a key."""
    if not gc.isenabled():
        gc.freeze()
        gc.enable()
