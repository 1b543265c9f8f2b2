"""Pages as Chromium draws them, from a server in this process, and what is wrong with their layout."""

import asyncio
from concurrent.futures import Future
from contextlib import ExitStack
from threading import Thread

import pytest

pytest.importorskip("playwright")

from rules.text import fold
from tests.browser import CHROMIUM, chromium
from tracker.web.listener import listen
from tracker.web.server import Server
from tracker.web.site import PageOwner, Site

SMALL_PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
SMALL_TELEVISION = {"viewport": {"width": 1280, "height": 720}}

# Every word that is shown, with its type size, its boxes and whether an element around it cuts it off.
_WORDS = """(root) => {
  const words = [], range = document.createRange();
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode, parent = text.parentElement;
    if (!parent.checkVisibility() || parent.closest(".layer:not(.shown)")) continue;
    for (const found of text.data.matchAll(/[\\p{L}\\d]+(\\/\\d+)?/gu)) {
      range.setStart(text, found.index);
      range.setEnd(text, found.index + found[0].length);
      const box = range.getBoundingClientRect();
      let isCut = false, scrolls = false;
      for (let around = parent; around && !scrolls; around = around.parentElement) {
        const edge = around.getBoundingClientRect(), style = getComputedStyle(around);
        scrolls = style.overflowX === "auto";
        if (!scrolls && (style.overflowX === "hidden" || around.matches("html, .card")))
          isCut ||= box.left < edge.left - 1 || box.right > edge.right + 1
            || (!around.matches("html") && (box.top < edge.top - 3 || box.bottom > edge.bottom + 3));
      }
      const lines = new Set(Array.from(range.getClientRects(), (one) => Math.round(one.top))).size;
      const inset = box.height / 5;
      words.push({
        text: found[0], isCut, lines, inMap: Boolean(parent.closest("svg")),
        size: parseFloat(getComputedStyle(parent).fontSize),
        box: [box.left + 1, box.top + inset, box.right - 1, box.bottom - inset],
      });
    }
  }
  return words;
}"""


def words_in(locator):
    return locator.evaluate(_WORDS)


def overlap(one, other):
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def flaws_of(locator):
    """The words that are cut off, broken in two, or drawn over another."""
    words = words_in(locator)
    return [
        *(f"cut: {word['text']}" for word in words if word["isCut"]),
        *(f"broken: {word['text']}" for word in words if word["lines"] > 1),
        *(
            f"overlapping: {word['text']}, {other['text']}"
            for index, word in enumerate(words)
            for other in words[:index]
            if overlap(word["box"], other["box"])
        ),
    ]


class Shown:
    """An encounter behind the real server, in a thread of its own because the browser's calls block."""

    def __init__(self, table, visit, pages):
        self.table, self._visit, self._pages, started = table, visit, pages, Future()
        self._thread = Thread(target=lambda: asyncio.run(self._serve(started)), daemon=True)
        self._thread.start()
        started.result(20)

    async def _serve(self, started):
        self._loop, self._stop, self.site = asyncio.get_running_loop(), asyncio.Event(), Site()
        self.site.play(self.table.session)
        self.server = Server(self.site, listen("127.0.0.1", 0), "127.0.0.1")
        serving = asyncio.create_task(self.server.run())
        started.set_result(None)
        await self._stop.wait()
        serving.cancel()

    def address(self, name=""):
        return self.server.address(PageOwner(self.site.table.campaign, fold(name)))

    def page(self, name="", device=None, **options):
        """That of a hero on a phone, or the table's on a television."""
        page = self._visit(
            self.address(name), device or (SMALL_PHONE if name else SMALL_TELEVISION), **options
        )
        self._pages.callback(page.context.close)
        return page

    def play(self, script):
        async def played():
            self.table.play(script)

        asyncio.run_coroutine_threadsafe(played(), self._loop).result(20)

    def stop(self):
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._stop.set)
            self._thread.join(20)


@pytest.fixture(scope="module")
def visit():
    if not CHROMIUM:
        pytest.skip("Chromium is not on PATH, so no page was tried in a browser")
    with chromium() as visit:
        yield visit


@pytest.fixture
def show(visit):
    with ExitStack() as opened:

        def show(table):
            shown = Shown(table, visit, opened)
            opened.callback(shown.stop)
            return shown

        yield show
