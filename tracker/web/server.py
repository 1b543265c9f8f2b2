"""The pages over HTTP: who is let in, and the stream of events that keeps each open page up to date."""

import asyncio
import json
import logging
import re
import socket
from collections.abc import Awaitable, Callable
from contextlib import suppress
from ipaddress import ip_address

from aiohttp import hdrs, web
from attrs import define, field

from rules.text import Refusal, Text, msg
from tracker.i18n import LANGUAGES, Language, language_named
from tracker.web import limits, pages
from tracker.web.keyring import SHORT_KEY, TABLE
from tracker.web.listener import Listener
from tracker.web.site import PageOwner, Site

# A page that hears nothing for twice as long says so, and connects again.
_HEARTBEAT_SECONDS = 10
_HEADERS = {
    "Content-Security-Policy": pages.POLICY,
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
    "Server": "tracker",
}
_WISH = re.compile(r"\s*([a-z]+)[\w-]*\s*(?:;\s*q=([01](?:\.[0-9]*)?))?\s*")
_PREVIEW = "preview"
_LOG_LENGTH = re.compile("[1-9][0-9]{0,3}")
_TOO_MANY = msg("Too many tries. Wait a little.")
# aiohttp would log each malformed request, key and all, over the game master's screen.
_SILENT = logging.Logger(__name__, logging.CRITICAL)


@define(eq=False)
class _Stream:
    """An open page. Only the latest of what it should show waits for it, however slowly it reads."""

    key: str
    owner: PageOwner
    language: Language
    # Empty once it is to be closed.
    page: str
    fresh: asyncio.Event = field(factory=asyncio.Event)
    # If it is another campaign's: the owner here that the game master was asked about, and the answer.
    verdict: tuple[PageOwner, bool] | None = None

    def offer(self, page: str) -> None:
        """Queue a page to be sent, unless it is the same: its arrival would tell of a secret step."""
        if self.page and page != self.page:
            self.page = page
            self.fresh.set()


class Server:
    def __init__(
        self,
        site: Site,
        sock: socket.socket,
        host: str,
        give_way: Callable[[], Awaitable[None]] = lambda: asyncio.sleep(0),
    ) -> None:
        """Serve on `sock`, whose address or name is `host`. `give_way` is awaited before making a page."""
        self.site, self.host, self.port = site, host, int(sock.getsockname()[1])
        self._give_way = give_way
        self._listener = Listener(sock, lambda: self._handlers())
        self._streams: list[_Stream] = []
        self._guesses = limits.RateLimit(*limits.GUESSES)
        self._actions = limits.RateLimit(*limits.ACTIONS)

    def address(self, owner: PageOwner) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"http://{host}:{self.port}/{self.site.key_of(owner)}"

    @property
    def visitors(self) -> list[PageOwner]:
        """The owner of each open page."""
        return [stream.owner for stream in self._streams]

    @property
    def strays(self) -> list[PageOwner]:
        """List the owners here whom open pages of another campaign would become, if they were let in."""
        return [own for _, own in self._strays()]

    def let_in(self, owners: list[PageOwner], *, may: bool) -> None:
        """Send those owners' pages on to this campaign's addresses, or leave them waiting."""
        for stream, own in self._strays():
            if own in owners:
                # Keys that cannot be kept are refused now, to the game master.
                self.site.key_of(own)
                stream.verdict = own, may
        self.site.redraw()

    def _strays(self) -> list[tuple[_Stream, PageOwner]]:
        found = ((stream, self.site.counterpart(stream.owner)) for stream in self._streams)
        return [(one, own) for one, own in found if own and one.verdict not in ((own, True), (own, False))]

    async def run(self) -> None:
        """Serve until cancelled."""
        self._handlers = web.Server(self._handle, handler_cancellation=True, logger=_SILENT, access_log=None)
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._listener.run())
            tasks.create_task(self._publish())

    async def _publish(self) -> None:
        while True:
            await self.site.has_changed.wait()
            await self._give_way()
            self.site.has_changed.clear()
            for stream in list(self._streams):
                if owner := self.site.owner_of(stream.key):
                    stream.owner = owner
                stream.offer(self._page_for(stream) if owner else "")
                await self._give_way()

    def _page_for(self, stream: _Stream) -> str:
        if (own := self.site.counterpart(stream.owner)) and stream.verdict == (own, True):
            return pages.render("notice", stream.language, text="…", moved_to=self.site.key_of(own))
        return self.site.page(stream.owner, stream.language)

    async def _handle(self, request: web.BaseRequest) -> web.StreamResponse:
        language = language_asked(request.headers.get(hdrs.ACCEPT_LANGUAGE, ""))
        key, _, route = request.path.removeprefix("/").partition("/")
        if not self._is_own_site(request):
            return _refusal(403, language, pages.NO_ENTRY)
        is_guessable = len(key) == SHORT_KEY
        if is_guessable and not self._guesses.allows(request.remote):
            return _refusal(429, language, _TOO_MANY)
        if (owner := self.site.owner_of(key)) is None:
            if is_guessable:
                self._guesses.take(request.remote)
            return _refusal(403, language, pages.NO_ENTRY)
        if (request.method, route) == (hdrs.METH_GET, ""):
            return _reply(200, pages.document(self.site.page(owner, language), language), "text/html")
        if (request.method, route) == (hdrs.METH_GET, "events"):
            return await self._stream(request, _Stream(key, owner, language, self.site.page(owner, language)))
        if (request.method, route) == (hdrs.METH_GET, "log"):
            length = request.query.get("lines", "")
            log = self.site.log(owner, language, int(length)) if _LOG_LENGTH.fullmatch(length) else None
            return _reply(200, log, "text/html") if log else _refusal(403, language, pages.NO_ENTRY)
        if request.method == hdrs.METH_POST and self._may_post(owner, route):
            return await self._take_post(request, owner, route, language)
        return _refusal(403, language, pages.NO_ENTRY)

    def _may_post(self, owner: PageOwner, route: str) -> bool:
        posts = self.site.posts(owner)
        return route in posts or (route == _PREVIEW and bool(posts))

    def _is_own_site(self, request: web.BaseRequest) -> bool:
        """Whether a request is for this server. Another site can point a name here, but not an address."""
        host = request.headers.get(hdrs.HOST, "").lower()
        if request.headers.get(hdrs.ORIGIN, f"http://{host}") != f"http://{host}":
            return False
        name = re.sub(r":[0-9]+$", "", host)
        with suppress(ValueError):
            return bool(ip_address(name.strip("[]")))
        return name in ("localhost", self.host.lower())

    async def _take_post(
        self, request: web.BaseRequest, owner: PageOwner, route: str, language: Language
    ) -> web.Response:
        if route != _PREVIEW and not self._actions.take(owner):
            return _reply(429, language.tr(_TOO_MANY))
        if (request.content_length or 0) > limits.BODY_BYTES:
            return _reply(413, language.tr(msg("That is too long to send.")))
        # Another site's form cannot send JSON.
        is_plain_json = request.content_type == "application/json" and request.content_length
        fields = None
        if is_plain_json and hdrs.CONTENT_ENCODING not in request.headers:
            with suppress(ValueError, RecursionError):
                fields = json.loads(await request.read())
        if not isinstance(fields, dict) or not all(isinstance(one, str) for one in fields.values()):
            return _reply(400, language.tr(msg("The tracker cannot read that. Load the page again.")))
        if route == _PREVIEW:
            await self._give_way()
        # The key may have been replaced while the body was on its way.
        if self.site.owner_of(request.path.split("/")[1]) != owner or not self._may_post(owner, route):
            return _reply(403, language.tr(pages.NO_ENTRY))
        try:
            if route == _PREVIEW:
                return _reply(200, self.site.form(owner, language, fields), "text/html")
            self.site.posts(owner)[route](fields)
        except Refusal as refusal:
            return _reply(409, language.tr(refusal.cause))
        return _reply(202, "")

    async def _stream(self, request: web.BaseRequest, stream: _Stream) -> web.StreamResponse:
        most = limits.PAGES_OF_THE_TABLE if stream.owner.name == TABLE else limits.PAGES_OF_A_HERO
        for oldest in [one for one in self._streams if one.owner == stream.owner][: 1 - most]:
            self._streams.remove(oldest)
            oldest.offer("")
        self._streams.append(stream)
        self._listener.keep_open(request.transport)
        self.site.on_news()
        response = web.StreamResponse(headers={**_HEADERS, "Content-Type": "text/event-stream"})
        try:
            await response.prepare(request)
            await _send_events(stream, response.write)
        except (ConnectionError, TimeoutError):
            pass
        finally:
            with suppress(ValueError):
                self._streams.remove(stream)
            self.site.on_news()
            # Closing in the usual way would wait for a dead client to read what is left.
            if request.transport:
                request.transport.abort()
        return response


async def _send_events(stream: _Stream, write: Callable[[bytes], Awaitable[None]]) -> None:
    stream.fresh.set()
    while stream.page:
        # An event without a page says only that the server is still there.
        page = stream.page if stream.fresh.is_set() else ""
        stream.fresh.clear()
        async with asyncio.timeout(limits.PATIENCE_SECONDS):
            await write(f"data: {json.dumps(page, ensure_ascii=False)}\n\n".encode())
        with suppress(TimeoutError):
            async with asyncio.timeout(_HEARTBEAT_SECONDS):
                await stream.fresh.wait()


def language_asked(accept_language: str) -> Language:
    wishes = filter(None, map(_WISH.fullmatch, accept_language.lower().split(",")))
    known = [(float(wish[2] or 1), wish[1]) for wish in wishes if wish[1] in LANGUAGES]
    weight, code = max(known, key=lambda wish: wish[0], default=(0, ""))
    return language_named(code if weight else LANGUAGES[0])


def _refusal(status: int, language: Language, reason: Text) -> web.Response:
    return _reply(status, pages.refusal(reason, language), "text/html")


def _reply(status: int, text: str, content_type: str = "text/plain") -> web.Response:
    response = web.Response(status=status, text=text, content_type=content_type, headers=_HEADERS)
    # With one request for each connection, the listener's limits bound the requests too.
    response.force_close()
    return response
