"""`tracker serve`: the players' pages, read-only, for a save that another program writes."""

import asyncio
from argparse import Namespace
from pathlib import Path

from rules.text import Refusal, captioned, msg, spaced
from tracker.console.output import Output
from tracker.storage.folder import Folder
from tracker.storage.reader import SaveReader
from tracker.web.addresses import LOOPBACK, network_note, reachable_as
from tracker.web.listener import listen
from tracker.web.server import Server
from tracker.web.site import Site

_POLL_SECONDS = 0.03


def serve(out: Output, call: Namespace, path: Path, folder: Folder) -> None:
    reader, site, host = SaveReader(path), Site(), call.host or LOOPBACK
    site.show(reader.history, folder, path)
    with listen(host, call.port) as sock:
        server = Server(site, sock, reachable_as(host))
        heroes = (captioned(who.name, server.address(owner)) for owner, who in site.heroes.items())
        out.say(server.address(site.table), *heroes)
        advice = msg("The first address is the table's page. Ctrl+C stops serving.")
        out.complain(spaced(advice, "" if host == LOOPBACK else network_note(host)))
        asyncio.run(_serve(server, reader, folder))


async def _serve(server: Server, reader: SaveReader, folder: Folder) -> None:
    await asyncio.gather(server.run(), _follow(server.site, reader, folder))


async def _follow(site: Site, reader: SaveReader, folder: Folder) -> None:
    while True:
        await asyncio.sleep(_POLL_SECONDS)
        try:
            has_changed = reader.refresh()
        except Refusal:
            # The reason names the game master's files, and is not the players' business.
            site.leave()
            await asyncio.sleep(1)
            continue
        if site.history is not reader.history:
            site.show(reader.history, folder, reader.path)
        elif has_changed:
            site.refresh()
