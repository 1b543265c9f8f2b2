"""Nobody gets in where they do not belong, and nobody holds the server up."""

import asyncio
import socket

import pytest

from rules.text import Refusal
from tests.support import DUEL, tr
from tests.tracker.web.client import read_to_the_end
from tracker.web import limits, listener
from tracker.web.addresses import home_addresses
from tracker.web.listener import listen


@pytest.fixture
def served(serve, new_table):
    return serve(new_table("tempo", DUEL))


@pytest.mark.parametrize(
    "key", ["", "favicon.ico", "a" * 8, "a" * 20, "%ff%00", "../assets/page.js", "ы" * 8]
)
def test_without_a_key_there_is_only_a_refusal(served, key):
    stranger = served.client().with_key(key)
    for reply in (stranger.get(), stranger.get("events"), stranger.post("act", {"verb": "next"})):
        assert reply.status in (400, 403)
        assert "Ivan" not in reply.body


def test_a_key_may_be_typed_in_capitals(served):
    table = served.client()
    assert "Ivan's turn" in table.with_key(table.address.path[1:].upper()).words


def test_the_tables_key_only_looks(served):
    assert served.client().post("act", {"verb": "next"}).status == 403
    assert not served.site.inbox.waiting()


def test_guessing_the_short_key_is_throttled_and_leaves_the_phones_alone(served):
    table = served.client()
    statuses = [table.with_key(f"guess{number:03}").get().status for number in range(12)]
    assert statuses == [403] * 10 + [429] * 2
    assert table.get().status == 429
    assert served.client("Ivan").get().status == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "evil.example"},
        {"Host": "127.0.0.1.evil.example:80"},
        {"Host": "evil.example", "Origin": "http://evil.example"},
        {"Origin": "http://evil.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_another_site_cannot_use_even_a_true_key(served, headers):
    ivan = served.client("Ivan")
    assert ivan.get(**headers).status == 403
    assert ivan.get("events", **headers).status == 403
    assert ivan.post("act", {"verb": "next"}, **headers).status == 403


def test_a_page_may_load_nothing_and_tells_nobody_its_address(served):
    for reply in (served.client().get(), served.client().with_key("").get()):
        policy = reply.headers["Content-Security-Policy"]
        assert policy.startswith("default-src 'none'")
        assert "frame-ancestors 'none'" in policy
        assert "unsafe" not in policy
        assert reply.headers["Referrer-Policy"] == "no-referrer"
        assert reply.headers["Cache-Control"] == "no-store"
        assert not any(name.startswith("Access-Control") for name in reply.headers)


@pytest.mark.parametrize(
    ("body", "headers", "status"),
    [
        (b"verb=next", {"Content_Type": "application/x-www-form-urlencoded"}, 400),
        (b'{"verb": "next"}', {"Content_Type": "text/plain"}, 400),
        (b"{", {}, 400),
        (b"\xff\xfe\xfd", {}, 400),
        (b"[" * 2000, {}, 400),
        (b'["next"]', {}, 400),
        (b'{"verb": ["next"]}', {}, 400),
        (b" " * (limits.BODY_BYTES + 1), {}, 413),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_body_that_is_not_a_small_form_is_refused(served, body, headers, status):
    assert served.client("Ivan").post("act", body, **headers).status == status


def test_a_connection_that_sends_too_much_is_dropped(served):
    table = served.client()
    assert table.exchange(table.request("GET", "", {}) * 2000) is None
    assert table.get().status == 200


def test_garbage_gets_no_word_in_the_log(served, capfd, caplog):
    assert served.client().exchange(b"\x16\x03\x01 not HTTP\r\n\r\n").status == 400
    assert not caplog.records
    assert capfd.readouterr() == ("", "")


def test_a_request_that_never_ends_is_dropped_and_an_open_page_is_not(served, monkeypatch):
    monkeypatch.setattr(limits, "PATIENCE_SECONDS", 0.3)
    table = served.client()
    page, (slow, _writer) = table.open_page(), table.connect(b"GET / HT")
    assert served.run(read_to_the_end(slow)) == b""
    served.table.play("next")
    assert "Orc's turn" in page.next()


def test_a_page_that_stops_reading_is_dropped_and_holds_up_no_other(served, monkeypatch):
    monkeypatch.setattr(limits, "PATIENCE_SECONDS", 0.3)
    dead, live = served.client("Ivan").open_page(), served.client().open_page()
    dead.writer.transport.pause_reading()
    # One page that is larger than the system's buffers stands for an evening's worth.
    real = served.site.page
    monkeypatch.setattr(
        served.site, "page", lambda seat, *rest: "x" * 2**25 if seat.name else real(seat, *rest)
    )
    served.table.play("next")
    assert "Orc's turn" in live.next()
    served.run(asyncio.sleep(0.6))
    assert served.server.visitors == [served.seat()]


def test_one_device_gets_only_so_many_connections(served):
    table = served.client()
    idle = [table.connect() for _ in range(limits.CONNECTIONS_OF_A_DEVICE)]
    assert table.get() is None
    idle[0][1].close()
    served.run(asyncio.sleep(0.05))
    assert table.get().status == 200


def test_a_new_page_takes_the_place_of_the_oldest(served):
    pages = [served.client("Ivan").open_page() for _ in range(limits.PAGES_OF_A_HERO + 1)]
    pages[0].wait_until_closed()
    assert len(served.server.visitors) == limits.PAGES_OF_A_HERO


def test_the_rates_of_requests_and_of_actions_are_limited(served, monkeypatch):
    monkeypatch.setattr(limits, "monotonic", lambda: 1000.0)
    ivan = served.client("Ivan")
    assert [ivan.post("withdraw", {}).status for _ in range(11)] == [202] * 10 + [429]
    assert sum(ivan.get() is not None for _ in range(55)) in (48, 49)
    monkeypatch.setattr(limits, "monotonic", lambda: 1001.0)
    assert ivan.post("withdraw", {}).status == 202


def test_a_taken_port_is_passed_over_unless_it_was_asked_for(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        monkeypatch.setattr(listener, "USUAL_PORT", port)
        with listen("127.0.0.1", None) as other:
            assert other.getsockname()[1] > port
        with pytest.raises(Refusal) as refusal:
            listen("127.0.0.1", port)
    assert tr(refusal.value.reason) == f"Port {port} is taken by another program."


def test_the_home_network_is_preferred_and_the_internet_never_offered():
    adapters = [
        ("lo", "127.0.0.1"),
        ("docker0", "172.17.0.1"),
        ("virbr0", "192.168.122.1"),
        ("eth0", "203.0.113.7"),
        ("wlp2s0", "10.0.0.5"),
    ]
    assert home_addresses(adapters) == ["10.0.0.5", "192.168.122.1", "172.17.0.1", "127.0.0.1"]
