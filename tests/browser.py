"""The real program with its pages on, and headless Chromium to open them in."""

import re
import shutil
import socket
from contextlib import contextmanager
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.support import TRACKER
from tests.terminal import PseudoTerminal

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
PHONE = {"viewport": {"width": 375, "height": 720}, "is_mobile": True, "has_touch": True}
TELEVISION = {"viewport": {"width": 1600, "height": 900}}
# The browser is to reach nothing but the pages.
_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@contextmanager
def chromium():
    """Gives a function that opens an address as a `PHONE` or a `TELEVISION` would."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=_FLAGS)

        def visit(address, device, **options):
            page = browser.new_context(**{"color_scheme": "dark", **device, **options}).new_page()
            page.complaints = []
            page.on("pageerror", lambda error: page.complaints.append(str(error)))
            page.on(
                "console", lambda line: "Security Policy" in line.text and page.complaints.append(line.text)
            )
            page.goto(address)
            return page

        yield visit
        browser.close()


@contextmanager
def hosting(*call, size=(80, 24), most=20):
    """The app in a terminal, and the address of each of its first pages by its name in the dialog."""
    # A port of its own, which it can take again after a stop while other tests run.
    with socket.create_server(("127.0.0.1", 0)) as free:
        where = {"TRACKER_HOST": "127.0.0.1", "TRACKER_PORT": str(free.getsockname()[1])}
    with (
        TemporaryDirectory() as keys,
        PseudoTerminal(TRACKER, *call, size=size, TRACKER_KEYS=keys, **where) as terminal,
    ):
        terminal.wait_for("step ")
        terminal.send("W")
        terminal.wait_for("› The table")
        addresses = {}
        while (shown := _page_shown(terminal))[0] not in addresses and len(addresses) < most:
            addresses[shown[0]] = shown[1]
            terminal.send("j")
            terminal.read(5)
        terminal.send("q")
        terminal.wait_for("☎")
        yield terminal, addresses


def _page_shown(terminal):
    while terminal.read(0.15):
        pass
    screen = terminal.screen
    address = re.search(r"127\.0\.0\.1:\d+/\w+", screen)[0]
    return re.search(r"› (.+?)  ", screen)[1], f"http://{address}"
