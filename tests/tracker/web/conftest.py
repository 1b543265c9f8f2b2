import asyncio

import pytest

from rules.text import fold
from tests.tracker.ui.conftest import _full_colour, expect_screen, fight, language, launch
from tests.tracker.web.client import Client
from tracker.web import limits
from tracker.web.listener import listen
from tracker.web.server import Server
from tracker.web.site import PageOwner, Site

__all__ = ["_full_colour", "expect_screen", "fight", "language", "launch"]


class Served:
    """An encounter behind the real server, with no app around it."""

    def __init__(self, table, runner):
        self.table, self.run, self.site = table, runner.get_loop().run_until_complete, Site()
        self.site.play(table.session)
        self.server = Server(self.site, listen("127.0.0.1", 0), "127.0.0.1")
        self.task = runner.get_loop().create_task(self.server.run())

    def seat(self, name=""):
        return PageOwner(self.site.table.campaign, fold(name))

    def client(self, name=""):
        """That of a hero's page, or of the table's."""
        return Client(self.server.address(self.seat(name)), self.run)


@pytest.fixture(autouse=True)
def _quicker_than_people(request, monkeypatch):
    """Only the tests of the rates themselves are held to them."""
    if "rate" not in request.node.originalname:
        monkeypatch.setattr(limits, "REQUESTS", (10_000, 10_000))
        monkeypatch.setattr(limits, "ACTIONS", (10_000, 10_000))


@pytest.fixture
def serve():
    with asyncio.Runner() as runner:
        yield lambda table: Served(table, runner)
