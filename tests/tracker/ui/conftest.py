import os
from contextlib import ExitStack

import pytest

from tests.driving import running
from tracker.i18n import LANGUAGES


@pytest.fixture(autouse=True)
def _full_colour(monkeypatch):
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("COLORTERM", "truecolor")


@pytest.fixture
def launch():
    """Opens the app as a call would: `launch("demo", "tempo")`."""
    with ExitStack() as stack:
        yield lambda *call, **options: stack.enter_context(running(*call, **options))


@pytest.fixture
def fight(launch, new_table):
    """Opens a script's encounter full screen."""

    def open_fight(rules, script="", **options):
        table = new_table(rules, script)
        table.session.close()
        terminal = launch("open", table.path, **options)
        terminal.path = table.path
        return terminal

    return open_fight


@pytest.fixture(params=LANGUAGES)
def language(request):
    """Runs a test in each language. Hand it on, as in `fight("tempo", DUEL, language=language)`."""
    return request.param


@pytest.fixture
def expect_screen(request):
    """`expect_screen(app, "help")` compares the whole screen with `screens/help.en.txt` beside the test.

    `REWRITE_SCREENS=1 pytest …` writes those files instead. Read their diff before you commit it."""

    def compare(terminal, name):
        path = request.path.parent / "screens" / f"{name}.{terminal.app.language.code}.txt"
        shown = "".join(f"{line.rstrip()}\n" for line in terminal.lines)
        shown = shown.replace(f"saves{os.sep}", "saves/")
        if os.environ.get("REWRITE_SCREENS"):
            path.parent.mkdir(exist_ok=True)
            path.write_text(shown, "utf-8")
        assert shown == path.read_text("utf-8"), "If the change is meant, run with REWRITE_SCREENS=1."

    return compare
