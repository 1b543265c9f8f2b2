import json
import os
import random
import signal
from functools import partial

import pytest

from tests.support import call, on_disk, state_of
from tests.tracker.saves.helpers import forked, posix_only, running, visible
from tracker.storage.reader import SaveReader

# Each command writes one record, from a short move to an amendment of many pages.
OPENING = ["add Rat x12 hp=900", "start"]
ROUND = ["damage @all d6", "next", "heal r1 d4", "undo", "note " + "ё" * 3000, "amend 3 damage r2 d8", "undo"]
SCRIPT = OPENING + ROUND * 5


@pytest.fixture
def expected(new_table):
    """The state after each number of the script's commands."""
    table = new_table("plain")
    states = [table.state]
    for line in SCRIPT:
        table.play(line)
        states.append(table.state)
    return states


def unplayed(new_table):
    table = new_table("plain")
    table.session.close()
    return table.path


def commands_in(path):
    reader = SaveReader(path)
    return reader.line_count - 1, state_of(reader.history)


@posix_only
def test_no_acknowledged_command_is_lost_in_200_kills(new_table, opened, expected):
    def play_on(path, start, pipe):
        with opened(path) as table:
            pipe.write(b"!")
            for line in SCRIPT[start:]:
                table.play(line)
                pipe.write(b".")
            signal.pause()

    dice, done = random.Random(1), len(SCRIPT)
    for _ in range(200):
        if done > len(SCRIPT) - 4:
            path, done = unplayed(new_table), 0
        with forked(partial(play_on, path, done)) as (child, pipe):
            heard = pipe.read(dice.randrange(4))
            # Busy work, so that the kill falls anywhere within a command and not only between two.
            sum(range(dice.randrange(100_000)))
            os.kill(child, signal.SIGKILL)
            acknowledged = done + (heard + pipe.read()).count(b".")
            assert os.waitid(os.P_PID, child, os.WEXITED | os.WNOWAIT).si_status == signal.SIGKILL
        done, state = commands_in(path)
        assert done in (acknowledged, acknowledged + 1)
        assert state == expected[done]


@posix_only
def test_the_installed_program_keeps_what_it_answered_and_leaves_no_stale_lock(new_table, expected):
    path, done = unplayed(new_table), 0
    for awaited in (1, 3, 6):
        with running(path) as program:
            program.stdin.write("".join(f"{line}\n" for line in SCRIPT[done : done + 9]).encode())
            program.stdin.flush()
            replies = [program.stdout.readline() for _ in range(awaited)]
            program.kill()
            replies = [json.loads(one) for one in (*replies, *program.stdout) if one.endswith(b"\n")]
        acknowledged = done + len(replies)
        assert replies[-1]["state"] == expected[acknowledged]
        done, state = commands_in(path)
        assert done in (acknowledged, acknowledged + 1)
        assert state == expected[done]
    assert call("run", path, script="\n".join(SCRIPT[done:])).returncode == 0
    assert on_disk(path) == expected[-1]


def test_a_command_is_flushed_to_the_disk_before_it_is_acknowledged(saved, opened, monkeypatch):
    """A kill cannot show this, since the system's cache outlives a process."""
    flushed = []
    monkeypatch.setattr(os, "fsync", lambda file: flushed.append(os.fstat(file).st_size))
    with opened(saved.path) as table:
        table.play("heal Ёж 1")
        assert flushed == [saved.path.stat().st_size]


def test_a_save_cut_at_any_byte_opens_at_its_last_whole_command_and_plays_on(saved, opened, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda file: None)  # Thousands of flushes would only slow this down.
    ends = [index for index, byte in enumerate(saved.data) if byte == ord("\n")]
    aside = saved.path.with_suffix(".torn")
    for cut in range(ends[0], len(saved.data) + 1):
        whole = sum(end <= cut for end in ends) - 1
        tail = saved.data[ends[whole] + 1 : cut]
        saved.path.write_bytes(saved.data[:cut])
        assert on_disk(saved.path) == saved.states[whole]
        assert (saved.path.stat().st_size, aside.exists()) == (cut, False)
        with opened(saved.path) as table:
            assert table.state == saved.states[whole]
            table.play("add Bat")
            assert on_disk(saved.path) == table.state
        assert saved.path.read_bytes().startswith(saved.data[: ends[whole] + 1])
        assert (aside.read_bytes() if aside.exists() else b"") == tail
        aside.unlink(missing_ok=True)


def test_the_user_is_told_where_each_torn_tail_went(saved):
    for name, tail in (("Test.torn", b'{"record":"st'), ("Test-2.torn", b"\0" * 512)):
        saved.path.write_bytes(saved.data + tail)
        assert call("log", saved.path).stderr == ""
        done = call("run", saved.path)
        aside = saved.path.with_name(name)
        assert done.stderr == f"The last command had not been written whole. Its remains are in {aside}.\n"
        assert (done.returncode, aside.read_bytes(), saved.path.read_bytes()) == (0, tail, saved.data)
    assert visible(saved.path.parent) == ["Test-2.torn", "Test.jsonl", "Test.torn"]


@posix_only
@pytest.mark.parametrize("supported", [True, False])
def test_the_drive_itself_is_flushed_where_the_system_can(saved, opened, monkeypatch, supported):
    flushes = []

    def control(descriptor, request):
        if not supported:
            raise OSError
        flushes.append(request)

    with opened(saved.path) as table:
        monkeypatch.setattr("fcntl.F_FULLFSYNC", "full", raising=False)
        monkeypatch.setattr("fcntl.fcntl", control)
        monkeypatch.setattr(os, "fsync", lambda descriptor: flushes.append("ordinary"))
        table.play("heal Ёж 1")
    assert flushes == ["full" if supported else "ordinary"]
