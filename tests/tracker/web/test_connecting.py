"""The QR code, and the address in it. The machine's network is a mock throughout."""

from unittest.mock import MagicMock

import pytest
import segno

from tests.support import DUEL, tr
from tests.tracker.web.test_app import LONGEST_ADDRESS
from tracker.web import addresses
from tracker.web.server import Server

BLACK, WHITE = "#000000", "#ffffff"
MODULES = [list(map(bool, row)) for row in segno.make_qr(LONGEST_ADDRESS, error="L").matrix_iter(border=4)]


@pytest.fixture
def network(monkeypatch):
    """Stands in for the `socket` module of `addresses`."""
    mock = MagicMock()
    mock.handle = mock.socket.return_value.__enter__.return_value
    mock.socket.return_value.__exit__.return_value = False
    monkeypatch.setattr(addresses, "socket", mock)
    return mock


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_the_whole_code_is_painted_as_backgrounds_and_lower_halves_at_80_by_24(fight, monkeypatch, theme):
    monkeypatch.setattr(Server, "address", lambda *_: LONGEST_ADDRESS)
    app = fight("tempo", DUEL).press(*"t" * (theme == "light"), "W")
    modules = []
    for strip in app.strips:
        inked = [part for part in strip if part.style and part.style.color and part.style.bgcolor]
        cells = [
            (cell, part.style.bgcolor.name, part.style.color.name) for part in inked for cell in part.text
        ]
        if cells := [cell for cell in cells if {*cell[1:]} <= {BLACK, WHITE}]:
            assert {cell for cell, *_ in cells} <= {" ", "▄"}
            modules.append([ground == BLACK for _, ground, _ in cells])
            modules.append([(ink if cell == "▄" else ground) == BLACK for cell, ground, ink in cells])
    assert modules[:-1] == MODULES


def test_without_colours_the_code_is_drawn_in_the_terminals_own_ink(fight, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.setattr(Server, "address", lambda *_: LONGEST_ADDRESS)
    lines = [
        line[line.index("█") :] for line in fight("tempo", DUEL).press("W").screen.splitlines() if "█" in line
    ]
    modules = [
        [cell not in light for cell in line[: len(MODULES)]] for line in lines for light in ("▀█", "▄█")
    ]
    assert modules[:-1] == MODULES


@pytest.mark.parametrize(
    ("adapters", "routed", "offered"),
    [
        # Windows names no adapter. Here it has VirtualBox, Hyper-V and a company's VPN.
        (":192.168.56.1 :172.20.0.1 :10.0.0.5", "10.0.0.5", "10.0.0.5 192.168.56.1 172.20.0.1"),
        (":10.8.0.2 :172.16.4.9", "172.16.4.9", "172.16.4.9 10.8.0.2"),
        (":192.168.56.1 :100.70.1.9", "100.70.1.9", "100.70.1.9 192.168.56.1"),
        ("tailscale0:100.70.1.9 wlan0:10.0.0.5", "10.0.0.5", "10.0.0.5"),
        ("tun0:10.8.0.2 wlan0:192.168.1.7", "10.8.0.2", "192.168.1.7 10.8.0.2"),
        ("eth0:203.0.113.7 wlan0:192.168.1.7", "203.0.113.7", "192.168.1.7"),
        ("wlan0:192.168.1.7", None, "192.168.1.7"),
    ],
)
def test_the_default_routes_address_is_offered_first(network, monkeypatch, adapters, routed, offered):
    monkeypatch.delenv("TRACKER_HOST")
    monkeypatch.setattr(addresses, "_interfaces", lambda: [one.split(":") for one in adapters.split()])
    network.handle.getsockname.return_value = (routed, 50000)
    network.handle.connect.side_effect = None if routed else OSError("Network is unreachable")
    assert addresses.hosts_for_phones() == [*offered.split(), "127.0.0.1"]
    # No packet is sent.
    network.socket.assert_called_once_with(type=network.SOCK_DGRAM)
    assert {name for name, *_ in network.handle.method_calls} <= {"connect", "getsockname"}


def test_wsl_is_named_as_the_cause_unless_it_shares_the_networks_of_windows(fight, network, monkeypatch):
    monkeypatch.setattr(addresses.platform, "release", lambda: "5.15.167.4-microsoft-standard-WSL2")
    network.if_nameindex.return_value = [(1, "lo"), (2, "eth0")]
    screen = fight("tempo", DUEL).press("W").screen
    assert "WSL's" in screen
    assert "mode." in screen
    network.if_nameindex.return_value.append((3, "loopback0"))
    assert "WSL" not in tr(addresses.network_note("192.168.1.7"))
