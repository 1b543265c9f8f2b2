"""Secrets change no byte that the server sends."""

import re
from itertools import cycle

import pytest

from tests.tracker.sharing.twins import CLOCKS, MARK, play_twins
from tracker.web import listener, server

ASKED = (
    {"verb": "next"},
    {"verb": "strike", "who": "Cultist"},
    {"verb": "attack", "who": "Orc", "roll": "2"},
    {"verb": "strike", "who": MARK},
    {"verb": "attack", "who": "@foes"},
    {"verb": "luck", "use": "bonus"},
    {"verb": "run", "aim": "3,1"},
    {"verb": "move", "aim": "Orc"},
    {"verb": "act", "text": "waves"},
    {"verb": "do spook", "who": "Orc"},
    {"verb": "do jab", "who": "Butler", "roll": "3"},
    {"verb": "do parry"},
)


def without_the_date(sent):
    return re.sub(r"'Date': '.*?'|Date: .*?GMT", "", repr(sent))


@pytest.mark.parametrize("clock", CLOCKS)
def test_secrets_change_no_byte_that_the_server_sends(new_table, serve, monkeypatch, clock):
    monkeypatch.setattr(listener, "_PAUSE_SECONDS", 0)
    monkeypatch.setattr(server, "_HEARTBEAT_SECONDS", 3600)
    hosts = {}

    def pages(table):
        served = hosts[table] = serve(table)
        clients, streams = [served.client(), served.client("Ann")], []

        def read():
            documents = [client.get() for client in clients]
            streams[:] = streams or [client.open_page() for client in clients]
            for stream, document in zip(streams, documents, strict=True):
                while f"<main>{stream.pages[-1]}</main>" not in document.body:
                    stream.next()
            return without_the_date(documents), [len(stream.received) for stream in streams]

        served.streams = streams
        return read

    for (one, other, line), form in zip(play_twins(new_table, clock, 0, {"pages": pages}), cycle(ASKED)):
        sent = [[], []]
        for twin, own in zip((one, other), sent, strict=True):
            ann = hosts[twin.table].client("Ann")
            own += [ann.preview(f"do {twin.words['trick'].lower()}", "Orc")]
            own += [ann.preview(**form), ann.act(**form), ann.get("log?lines=500")]
            twin.observe()
            own += [ann.get(Accept_Language="ru"), ann.post("withdraw", {})]
            twin.observe()
            own += [stream.received for stream in hosts[twin.table].streams]
        assert one.readings == other.readings, line
        assert without_the_date(sent[0]) == without_the_date(sent[1]), line
    assert len(one.readings["pages"]) > 10
    assert MARK + "L" not in repr(one.readings)
