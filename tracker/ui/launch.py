"""Starting the app on the screen that a call asks for."""

from pathlib import Path

from tracker.storage.folder import Folder
from tracker.storage.settings import Settings
from tracker.ui.app import TrackerApp
from tracker.ui.keys import Keymap
from tracker.ui.screens.base import View


def launch(call: str | None, subject: Path | str | None, folder: Folder, settings: Settings) -> int:
    app = make_app(call, subject, folder, settings)
    app.run()
    if app.failure:
        raise app.failure
    return 0


def make_app(call: str | None, subject: Path | str | None, folder: Folder, settings: Settings) -> TrackerApp:
    """`subject` is the file, or for a demo the system."""
    # A mistake in the keys is reported before a demo has been copied for nothing.
    keymap = Keymap(settings)
    return TrackerApp(_first_screen(call, subject, folder), folder, settings, keymap)


def _first_screen(call: str | None, subject: Path | str | None, folder: Folder) -> View:
    """Each screen is imported only if it is the one wanted."""
    if call is None or subject is None:
        from tracker.ui.screens.home import HomeScreen

        return HomeScreen()
    if call == "watch":
        from tracker.ui.screens.watch import WatchScreen

        return WatchScreen(Path(subject))
    if call == "replay":
        from tracker.ui.screens.replay import ReplayScreen

        return ReplayScreen.of_file(Path(subject))
    from tracker.session.start import open_example, open_session
    from tracker.ui.screens.fight import FightScreen

    if call == "open":
        return FightScreen(open_session(folder, Path(subject)))
    return FightScreen(open_example(folder, str(subject)))
