from contextlib import ExitStack

import pytest

from tests.driving import running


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
