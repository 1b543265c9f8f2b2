"""An app that sees each key, paste and click through before it takes the next."""

import asyncio
from collections import deque
from collections.abc import Callable
from inspect import isawaitable
from typing import Protocol, cast

from textual import events
from textual.app import App
from textual.message import Message
from textual.widgets import Input

from rules.text import Refusal, Text
from tracker.ui.keymap import QUIT_KEYS, binding_name, is_modifier, key_of


class Responder(Protocol):
    """What the app asks of every screen."""

    def take_letter(self, letter: str, key: str) -> bool: ...
    def before_key(self, key: str) -> None: ...
    def complain(self, reason: Text) -> None: ...
    def redraw(self) -> None: ...


class NextInput(Message):
    """The app reminds itself to take the input that is first in line."""


class Filler(Message):
    """Textual takes one message off its queue ahead of time.

    This one is taken in place of a real one, so that `is_busy` can trust the size of the queue."""


class OrderedInputApp(App[None], inherit_bindings=False):
    """Holds back each key, paste or click until all those before it have had their effect.

    Textual alone could deliver the 5 of a quick `d5⏎` before the field that `d` opens is there."""

    def __init__(self, *, ansi_color: bool | None) -> None:
        super().__init__(ansi_color=ansi_color)
        self.typed_ahead: deque[events.Event] = deque()

    @property
    def view(self) -> Responder:
        return cast(Responder, self.screen)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded:
            self.typed_ahead.append(event)
            if len(self.typed_ahead) == 1:
                self._come_back()
        # Textual would take the focus from its field along with the window's, and lose a dropped file's name.
        elif not isinstance(event, events.AppBlur):
            await super().on_event(event)

    def in_turn(self, act: Callable[..., object], *arguments: object) -> None:
        """Do something as a key would: before any later input, showing a refusal and redrawing after it."""
        self.call_later(self._attempt, act, *arguments)

    async def on_next_input(self) -> None:
        if self.return_code is not None:
            return
        if self.is_busy():
            await asyncio.sleep(0)
        else:
            await self._take(self.typed_ahead[0])
            self.typed_ahead.popleft()
        if self.typed_ahead:
            self._come_back()

    def _come_back(self) -> None:
        self.post_message(NextInput())
        self.post_message(Filler())

    def is_busy(self) -> bool:
        nodes = (self, *self.screen.walk_children(with_self=True))
        return not self.screen.is_mounted or any(
            node.is_running and node.message_queue_size for node in nodes
        )

    async def _take(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            if not is_modifier(event):
                await self._take_key(event)
            return
        if isinstance(event, events.Paste):
            self.view.before_key("")
        focused = self.focused
        await super().on_event(event)
        # Textual drops the focus when a button is released outside the window.
        if focused and not self.focused:
            self.screen.set_focus(focused, scroll_visible=False)

    async def _take_key(self, event: events.Key) -> None:
        key = key_of(event)
        if key in QUIT_KEYS:
            self.exit()
            return
        letter = event.character if len(key) == 1 or key == "space" else None
        if letter and self.view.take_letter(letter, key):
            self.view.redraw()
            return
        self.view.before_key(key)
        focused = self.focused
        if focused and event.character and focused.check_consume_key(event.key, event.character):
            if isinstance(focused, Input):
                # By way of messages, a letter and its preview would take two frames: 33 ms, not 4.
                await self._attempt(focused.replace, event.character, *focused.selection)
            else:
                await super().on_event(event)
        elif bound := self.screen.active_bindings.get(binding_name(key)):
            await self._attempt(self.run_action, bound.binding.action, bound.node)
        else:
            self.view.redraw()

    async def _attempt(self, act: Callable[..., object], *arguments: object) -> None:
        screen, view = self.screen, self.view
        try:
            if isawaitable(result := act(*arguments)):
                await result
        except Refusal as refusal:
            self.view.complain(refusal.reason)
        if screen is not self.screen and screen in self.screen_stack:
            view.redraw()
        self.view.redraw()
