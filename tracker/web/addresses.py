"""This machine's addresses on a home network. The system is asked, and no packet is sent."""

import os
import socket
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network

from rules.text import Refusal, msg

LOOPBACK = "127.0.0.1"
NOT_ENCRYPTED = msg("The link is not encrypted. Use it on a network that you trust.")
_LAST_PORT = 65_535
# Home routers mostly use the first. The last is more often a container's or a virtual machine's.
_HOME_NETWORKS = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
# Wired and wireless adapters are named so on Linux and macOS, unlike tunnels and bridges.
_REAL_ADAPTERS = ("en", "eth", "wl")
_GET_INTERFACE_ADDRESS = 0x8915 if sys.platform == "linux" else 0xC0206921


def hosts_for_phones() -> list[str]:
    """Where the app may listen, the likeliest first."""
    asked = os.environ.get("TRACKER_HOST")
    return [asked] if asked else home_addresses(_interfaces())


def port_for_phones() -> int | None:
    """None leaves the choice to the listener."""
    asked = os.environ.get("TRACKER_PORT", "")
    if asked and not (asked.isdecimal() and len(asked) < 6 and int(asked) <= _LAST_PORT):
        raise Refusal(msg("TRACKER_PORT is “{typed}”, which is not the number of a port.", typed=asked))
    return int(asked) if asked else None


def reachable_as(host: str) -> str:
    """The address to give out for a host that is listened on, which can stand for all of this machine's."""
    return home_addresses(_interfaces())[0] if host == "0.0.0.0" else "::1" if host == "::" else host


def home_addresses(interfaces: Iterable[tuple[str, str]]) -> list[str]:
    """From adapters' names and addresses. One that the internet could reach is never among them."""
    ranked = sorted(
        (not name.startswith(_REAL_ADAPTERS), rank, address)
        for name, address in interfaces
        for rank, network in enumerate(_HOME_NETWORKS)
        if IPv4Address(address) in network
    )
    return [*(address for *_, address in ranked), LOOPBACK]


def _interfaces() -> Iterator[tuple[str, str]]:
    if sys.platform == "win32":
        # Windows answers for its own name from its list of adapters.
        with suppress(OSError):
            yield from (("", address) for address in socket.gethostbyname_ex(socket.gethostname())[2])
    else:
        import fcntl

        with socket.socket(type=socket.SOCK_DGRAM) as handle:
            for _, name in socket.if_nameindex():
                with suppress(OSError):
                    reply = fcntl.ioctl(handle, _GET_INTERFACE_ADDRESS, name.encode().ljust(40, b"\0"))
                    yield name, socket.inet_ntoa(reply[20:24])
