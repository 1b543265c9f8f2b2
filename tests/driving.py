"""Driving the real app by keys, and reading its screen."""

import asyncio
from contextlib import contextmanager

from textual import events

from tests.support import use_language
from tracker.i18n import language_named
from tracker.storage.folder import Folder
from tracker.storage.settings import load_settings, settings_path
from tracker.ui.keymap import binding_name
from tracker.ui.launch import make_app


class Terminal:
    """A running app behind plain calls, so that tests need not be coroutines."""

    def __init__(self, app, pilot, loop):
        self.app, self._pilot, self.run = app, pilot, loop

    def press(self, *keys):
        """Send the keys in one burst, as a quick typist would, and wait for the screen to settle."""
        for key in keys:
            character = key if len(key) == 1 else {"space": " "}.get(key)
            self.app.post_message(events.Key(binding_name(key.replace(" ", "space")), character))
        return self.settle()

    def type(self, text):
        return self.press(*text)

    def command(self, *lines):
        for line in lines:
            self.press(":", *line, "enter")
        return self

    def settle(self, seconds=0):
        self.run(self._settled(seconds))
        return self

    def wait_for(self, text):
        for _ in range(1200):
            if text in self.screen:
                return self
            self.settle(0.05)
        raise AssertionError(f"{text!r} never appeared:\n{self.screen}")

    def click(self, where, times=1):
        """Click on a text, or at a cell."""
        self.run(self._pilot.click(offset=self.find(where) if isinstance(where, str) else where, times=times))
        return self.settle()

    def drag(self, start, end):
        for act, offset in (
            (self._pilot.mouse_down, start),
            (self._pilot.hover, end),
            (self._pilot.mouse_up, end),
        ):
            self.run(act(offset=offset))
        return self.settle()

    def resize(self, width, height):
        self.run(self._pilot.resize_terminal(width, height))
        return self.settle(0.05)

    def find(self, text):
        y, line = next((y, line) for y, line in enumerate(self.lines) if text in line)
        return line.index(text), y

    @property
    def strips(self):
        # Textual's only public export of a screen is a picture.
        return self.run(self._call(self.app.screen._compositor.render_strips))

    @property
    def lines(self):
        return [strip.text for strip in self.strips]

    @property
    def screen(self):
        return "\n".join(self.lines)

    @property
    def svg(self):
        return self.run(self._call(lambda: self.app.export_screenshot(title="tracker")))

    async def _call(self, function):
        return function()

    async def _settled(self, seconds):
        await asyncio.sleep(seconds)
        for _ in range(3):
            if self.app.return_code is None:
                reached = asyncio.Event()
                if self.app.call_later(reached.set):
                    while (self.app.typed_ahead or not reached.is_set()) and self.app.return_code is None:
                        await asyncio.sleep(0.001)
            if self.app.return_code is None:
                await self._pilot.pause(0)


@contextmanager
def running(call=None, subject=None, size=(80, 24), language="en"):
    """The app as `tracker CALL SUBJECT` opens it."""
    use_language(language)
    app = make_app(
        call, subject, Folder.chosen(), load_settings(settings_path(None)), language_named(language)
    )
    with asyncio.Runner() as runner:
        # As `App.run` does where there is one. It changes the order in which screens and widgets mount.
        runner.get_loop().set_task_factory(getattr(asyncio, "eager_task_factory", None))
        # Textual keeps its context in the task that starts it, so one task carries out every request.
        requests = asyncio.Queue()
        started = runner.get_loop().create_future()

        async def serve():
            async with app.run_test(size=size) as pilot:
                started.set_result(pilot)
                while request := await requests.get():
                    coroutine, answer = request
                    answer.set_result(await coroutine)

        server = runner.get_loop().create_task(serve())

        def outcome(future):
            runner.get_loop().run_until_complete(
                asyncio.wait([future, server], return_when=asyncio.FIRST_COMPLETED)
            )
            if app.failure:
                raise app.failure
            return future.result() if future.done() else server.result()

        def run(coroutine):
            answer = runner.get_loop().create_future()
            requests.put_nowait((coroutine, answer))
            return outcome(answer)

        try:
            yield Terminal(app, outcome(started), run).settle()
        finally:
            requests.put_nowait(None)
            runner.get_loop().run_until_complete(server)
