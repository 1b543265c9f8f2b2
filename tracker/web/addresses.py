"""This machine's addresses on a home network. The system is asked, and no packet is sent."""

import os
import platform
import socket
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network

from rules.text import Refusal, Text, msg

LOOPBACK = "127.0.0.1"
NOT_ENCRYPTED = msg("The link is not encrypted. Use it on a network that you trust.")
_LAST_PORT = 65_535
# Home routers mostly use the first. The last is more often a container's or a virtual machine's.
_HOME_NETWORKS = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
# Some Wi-Fi networks use these, but so do VPNs that no phone is on.
_SHARED_NETWORK = IPv4Network("100.64.0.0/10")
# It is kept for documentation, so only the default route leads to it.
_FAR_AWAY = ("198.51.100.1", 9)
# Wired and wireless adapters are named so on Linux and macOS, unlike tunnels and bridges.
_REAL_ADAPTERS = ("en", "eth", "wl")
_TUNNELS = ("tun", "utun", "tap", "wg", "ppp", "tailscale")
_GET_INTERFACE_ADDRESS = 0x8915 if sys.platform == "linux" else 0xC0206921


def hosts_for_phones() -> list[str]:
    """List the addresses on which the app may listen, the likeliest first."""
    asked = os.environ.get("TRACKER_HOST")
    return [asked] if asked else _own_addresses()


def port_for_phones() -> int | None:
    """Read the port from TRACKER_PORT. None leaves the choice to the listener."""
    asked = os.environ.get("TRACKER_PORT", "")
    if asked and not (asked.isdecimal() and len(asked) < 6 and int(asked) <= _LAST_PORT):
        raise Refusal(msg("TRACKER_PORT is “{typed}”, which is not the number of a port.", typed=asked))
    return int(asked) if asked else None


def reachable_as(host: str) -> str:
    """The address to give out for a host that is listened on, which can stand for all of this machine's."""
    return _own_addresses()[0] if host == "0.0.0.0" else "::1" if host == "::" else host


def network_note(host: str) -> Text:
    """What the game master should know about listening on this address."""
    # WSL has this adapter only when it shares the networks of Windows.
    if "WSL2" in platform.release() and all(name != "loopback0" for _, name in socket.if_nameindex()):
        return msg(
            "Phones cannot reach WSL's network. Run the tracker in Windows, or turn on WSL's mirrored mode."
        )
    if host == LOOPBACK:
        return msg("Only this machine can open it. Phones need a home network.")
    return NOT_ENCRYPTED


def home_addresses(interfaces: Iterable[tuple[str, str]], routed: str | None = None) -> list[str]:
    """List the addresses that phones may reach, the default route's first, and never a public one."""
    names = {address: name for name, address in interfaces}
    ranked = sorted(
        (not name.startswith(_REAL_ADAPTERS), rank, address)
        for address, name in names.items()
        for rank, network in enumerate(_HOME_NETWORKS)
        if IPv4Address(address) in network
    )
    addresses = [address for *_, address in ranked]
    if (
        routed
        and not names.get(routed, "").startswith(_TUNNELS)
        and any(IPv4Address(routed) in network for network in (*_HOME_NETWORKS, _SHARED_NETWORK))
    ):
        addresses = [routed, *(address for address in addresses if address != routed)]
    return [*addresses, LOOPBACK]


def _own_addresses() -> list[str]:
    return home_addresses(_interfaces(), _routed_address())


def _routed_address() -> str | None:
    """Find the default route's address. Connecting a datagram socket picks a route and sends nothing."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as handle:
        handle.connect(_FAR_AWAY)
        return str(handle.getsockname()[0])
    return None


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
