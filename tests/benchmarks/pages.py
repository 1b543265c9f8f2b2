"""The app with eight pages open, beside the floor."""

import re
import select
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from functools import partial
from itertools import cycle, islice
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, Request, build_opener

from tests.benchmarks.app import FLOOR
from tests.benchmarks.measuring import (
    SIZE,
    heading,
    interleaved,
    key_time,
    ms,
    row,
    start_time,
    started,
    times,
)
from tests.browser import hosting
from tests.support import TRACKER

PAGES = 8
FIGHTS = {"tempo": "Tempo example", "pentad": "Pentad example", "large": "200 combatants, 10,000 steps"}
# A client that has gone wrong, and asks for a page of the benchmark's own server as fast as it can.
FLOOD = """
import os, socket, sys
os.nice(19)
while True:
    try:
        with socket.create_connection(("127.0.0.1", int(sys.argv[1]))) as client:
            client.sendall(b"GET /wrong HTTP/1.1\\r\\nHost: 127.0.0.1\\r\\n\\r\\n")
    except OSError:
        pass
"""


def pages(saves):
    heading(
        "With eight pages open",
        "Fight",
        "Key to the last page",
        "Key to repaint",
        "The same under a flood",
        "The same with the server off",
        "Start, with the server off",
    )
    floor, _ = started(*FLOOR)
    with floor:
        for name, title in FIGHTS.items():
            save = shutil.copy(saves[name], saves[name].with_name(f"served-{saves[name].name}"))
            starts = interleaved([partial(start_time, *FLOOR), partial(start_time, TRACKER, "open", save)], 3)
            row(title, *_served(save, floor), _beside(*starts))


def _served(save, floor):
    with ExitStack() as stack:
        terminal, addresses = stack.enter_context(hosting("open", save, size=SIZE, most=PAGES))
        places = [urlsplit(address) for address in islice(cycle(addresses.values()), PAGES)]
        streams = [stack.enter_context(_open_page(place)) for place in places]

        def key():
            took = key_time(terminal, "n")
            _drain(streams, terminal)
            return took

        alone = stack.enter_context(started(TRACKER, "open", shutil.copy(save, f"{save}.copy"))[0])
        _drain(streams, terminal)
        (reached,) = interleaved([partial(_time_to_pages, terminal, streams)], 20)
        base, served, unserved = interleaved(
            [partial(key_time, floor, "n"), key, partial(key_time, alone, "n")], 20
        )
        with subprocess.Popen([sys.executable, "-c", FLOOD, str(places[0].port)]) as flood:
            try:
                flooded = interleaved([partial(key_time, floor, "n"), key], 20)
            finally:
                flood.kill()
    return ms(reached), _beside(base, served), _beside(*flooded), _beside(base, unserved)


def _beside(floor, ours):
    return f"{ms(ours)}, {times(ours, floor)} the floor"


def _open_page(place):
    stream = socket.create_connection((place.hostname, place.port), timeout=60)
    stream.sendall(f"GET {place.path}/events HTTP/1.1\r\nHost: {place.netloc}\r\n\r\n".encode())
    _read_page(stream)
    return stream


def _read_page(stream):
    received = b""
    while b"<" not in received or not received.endswith(b"\n\n\r\n"):
        received += stream.recv(1 << 20)


def _time_to_pages(terminal, streams):
    start = time.perf_counter()
    terminal.send("n")
    for stream in streams:
        _read_page(stream)
    took = time.perf_counter() - start
    _drain(streams, terminal)
    return took


def _drain(streams, terminal):
    while (ready := select.select(streams, [], [], 0.1)[0]) or terminal.read(0):
        for stream in ready:
            assert stream.recv(1 << 20), "a page was closed"


def previews(saves):
    heading("A phone's preview", "Fight", "The slowest row's")
    for name, title in FIGHTS.items():
        save = shutil.copy(saves[name], saves[name].with_name(f"previewed-{saves[name].name}"))
        with hosting("open", save, size=SIZE, most=PAGES) as (terminal, addresses):
            while not (
                found := [one for who, one in addresses.items() if f"{who}'s turn" in terminal.screen]
            ):
                key_time(terminal, "n")
            rows = re.findall("data-fields='(.*?)'", _fetch(found[0]))
            row(title, ms(max(interleaved([partial(_preview_time, found[0], one) for one in rows], 5))))


def _fetch(address, body=None):
    request = Request(address, body, {"Content-Type": "application/json"})
    with build_opener(ProxyHandler({})).open(request) as reply:
        return reply.read().decode()


def _preview_time(address, fields):
    # One device may send only so many requests a second.
    time.sleep(0.1)
    start = time.perf_counter()
    _fetch(f"{address}/preview", fields.encode())
    return time.perf_counter() - start


SECTIONS = (pages, previews)
