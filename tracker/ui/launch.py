"""Starting the app, and going between its screens. Each is imported only once it is wanted."""

import asyncio
import os
import signal
import sys
import time
from pathlib import Path
from threading import Thread
from typing import Any

from tracker.i18n import Language
from tracker.session.start import open_example, open_session
from tracker.storage.folder import Folder
from tracker.storage.settings import Settings
from tracker.ui.app import TrackerApp
from tracker.ui.keymap import Keymap
from tracker.ui.messages import OpenFight
from tracker.ui.view import View

_KILLED = 128
# The status after SIGHUP, which Windows has no name for.
_HUNG_UP = _KILLED + 1
_SECONDS_BETWEEN_LOOKS = 0.25


class Tracker(TrackerApp):
    # The save that was last opened to play.
    played: Path | None = None

    def on_load(self) -> None:
        if self.is_headless:
            return
        loop = asyncio.get_running_loop()

        def stop(number: int, frame: object) -> None:
            """Leave as `q` does, which restores the terminal and unmounts the screens."""
            if not loop.is_closed():
                loop.call_soon_threadsafe(self.exit, None, _KILLED + number)

        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, stop)

    def on_go_home(self) -> None:
        self.go_to(_home(self.played))

    def on_open_fight(self, message: OpenFight) -> None:
        self.played = message.session.save.path
        self.go_to(_fight(message))


def launch(
    call: str | None, subject: Path | str | None, folder: Folder, settings: Settings, language: Language
) -> int:
    app = make_app(call, subject, folder, settings, language)
    Thread(target=_end_with_the_terminal, args=[sys.stdin.fileno()], daemon=True).start()
    app.run()
    if app.failure:
        raise app.failure
    return app.return_code or 0


def _end_with_the_terminal(terminal: int) -> None:
    """End the process once its window is closed. Under `make` or a script, no signal tells of that.

    Textual would read the closed terminal for ever, and cannot leave in order, since it waits to write to it.
    Every step is on disk already, and the lock and the forecast's workers end with the process.
    """
    while os.isatty(terminal):
        time.sleep(_SECONDS_BETWEEN_LOOKS)
    os._exit(_HUNG_UP)


def make_app(
    call: str | None, subject: Path | str | None, folder: Folder, settings: Settings, language: Language
) -> Tracker:
    """Make the app for a call, whose `subject` is the file, or for a demo the system."""
    # A mistake in the keys is reported before a demo has been copied for nothing.
    keymap = Keymap(settings)
    app = Tracker(_first_screen(call, subject, folder, language), folder, settings, keymap, language)
    app.played = subject if isinstance(subject, Path) else None
    return app


def _first_screen(
    call: str | None, subject: Path | str | None, folder: Folder, language: Language
) -> View[Any]:
    if call is None or subject is None:
        return _home()
    if call == "watch":
        from tracker.ui.screens.watch import WatchScreen

        return WatchScreen(Path(subject))
    if call == "replay":
        from tracker.ui.screens.replay import ReplayScreen

        return ReplayScreen.of_file(Path(subject))
    session = (
        open_session(folder, Path(subject), language)
        if call == "open"
        else open_example(folder, str(subject), language)
    )
    return _fight(OpenFight(session))


def _home(came_from: Path | None = None) -> View[None]:
    from tracker.ui.screens.home import HomeScreen

    return HomeScreen(came_from)


def _fight(wanted: OpenFight) -> View[None]:
    from tracker.ui.screens.fight import FightScreen

    session = wanted.session
    if wanted.first or not session.folder.campaign_of(session.save.path):
        return FightScreen(session, wanted.first)
    from tracker.ui.add.bring import greet

    return FightScreen(session, greet)
