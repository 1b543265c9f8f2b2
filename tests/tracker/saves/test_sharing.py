"""One writer, and any number of readers beside it."""

import os

import pytest

from tests.support import call, on_disk, shown, state_of
from tests.tracker.saves.helpers import ask, duplicate, posix_only, reason, running, visible
from tracker.storage.manage import move, rename
from tracker.storage.reader import SaveReader
from tracker.storage.writer import SaveWriter


def in_use(path):
    return f"{path} is open in another tracker. Close it there first."


def test_a_second_writer_is_refused_until_the_first_has_gone(saved):
    with running(saved.path) as first:
        second = call("run", saved.path, script="heal Ёж 5")
        assert (second.returncode, second.stderr) == (1, in_use(saved.path) + "\n")
        assert ask(first, "heal Ёж 1")["ok"]
        assert shown(saved.path)["combatants"]["Ёж"]["hp"] == 16
    assert "HP 16 → 21" in call("run", saved.path, script="heal Ёж 5").stdout


@posix_only
def test_a_symbolic_link_is_no_way_round_the_lock(saved, opened, tmp_path):
    (tmp_path / "link.jsonl").symlink_to(saved.path)
    (tmp_path / "shelf").symlink_to(saved.path.parent)
    with running(saved.path):
        for path in (tmp_path / "link.jsonl", tmp_path / "shelf" / saved.path.name):
            assert reason(SaveWriter.open, path) == in_use(path)
    with opened(tmp_path / "link.jsonl") as table:
        assert reason(SaveWriter.open, saved.path) == in_use(saved.path)
        table.play("heal Ёж 1")
    assert on_disk(saved.path) == table.state


def test_an_open_save_can_be_duplicated_but_not_renamed_or_deleted(saved, folder):
    with running(saved.path):
        assert reason(rename, saved.path, "Other") == in_use(saved.path)
        assert reason(move, saved.path, folder.bin) == in_use(saved.path)
        assert (visible(folder.path), saved.path.read_bytes()) == (["Test.jsonl"], saved.data)
        assert on_disk(duplicate(saved.path)) == saved.states[-1]


def test_a_second_writer_does_not_take_a_line_being_written_for_a_torn_one(saved, opened):
    with opened(saved.path):
        saved.path.write_bytes(saved.data + b'{"record"')
        assert reason(SaveWriter.open, saved.path) == in_use(saved.path)
        assert saved.path.read_bytes() == saved.data + b'{"record"'


def replace(path, data):
    path.with_name("draft").write_bytes(data)
    path.with_name("draft").replace(path)


@pytest.mark.parametrize(
    "meddle",
    [
        lambda path, data: replace(path, data[:-11] + b'00000000"}\n'),
        lambda path, data: path.write_bytes(data + b"\n"),
        lambda path, data: os.truncate(path, 300),
    ],
    ids=["replaced", "grown", "shrunk"],
)
def test_a_writer_stops_when_another_program_changes_its_file(saved, opened, meddle):
    with opened(saved.path) as table:
        meddle(saved.path, saved.data)
        assert table.refused("heal Ёж 1").startswith(f"Another program has changed {saved.path}.")


def test_play_and_watching_go_on_when_a_sync_program_puts_back_the_same_bytes(saved, opened):
    reader = SaveReader(saved.path)
    history = reader.history
    with opened(saved.path) as table:
        for _ in range(2):
            replace(saved.path, saved.path.read_bytes())
            table.play("heal Ёж 1")
            assert reader.refresh()
    assert on_disk(saved.path) == state_of(history) == table.state


def test_a_writer_whose_file_is_gone_acknowledges_nothing(saved, opened):
    with opened(saved.path) as table:
        saved.path.unlink()
        assert "there is no such file" in reason(table.session.execute, "heal Ёж 1")
        assert (table.state, saved.path.exists()) == (saved.states[-1], False)


def test_a_reader_follows_a_writer_in_another_process(saved):
    reader = SaveReader(saved.path)
    history = reader.history
    with running(saved.path) as writer:
        for line in ("add Bat", "start", "undo 3", "damage Ёж d6", "drop 2", "undo", "switch 1"):
            assert not reader.refresh()
            state = ask(writer, line)["state"]
            assert reader.refresh()
            assert state_of(reader.history) == state
    assert reader.history is history, "following must not read the whole file again"


def test_a_reader_sees_only_whole_commands_however_the_bytes_arrive(saved):
    start = saved.data.index(b"\n")
    saved.path.write_bytes(saved.data[:start])
    reader = SaveReader(saved.path)
    with saved.path.open("ab", buffering=0) as file:
        for index in range(start, len(saved.data)):
            file.write(saved.data[index : index + 1])
            reader.refresh()
            assert state_of(reader.history) == saved.states[saved.data.count(b"\n", 0, index + 2) - 1]


def test_a_reader_reloads_a_file_that_shrank(saved):
    reader = SaveReader(saved.path)
    saved.path.write_bytes(b"".join(saved.data.splitlines(keepends=True)[:3]))
    assert reader.refresh()
    assert state_of(reader.history) == saved.states[2]


@pytest.mark.parametrize("put", [replace, lambda path, data: path.write_bytes(data)], ids=["moved", "copied"])
def test_a_reader_reloads_a_file_that_a_longer_one_replaced(saved, new_table, put):
    reader = SaveReader(saved.path)
    other = new_table("tempo", "add Bat x20")
    put(saved.path, other.path.read_bytes())
    assert reader.refresh()
    assert state_of(reader.history) == other.state


def test_a_reader_follows_past_the_repair_of_a_torn_tail(saved, opened):
    saved.path.write_bytes(saved.data[:-30])
    reader = SaveReader(saved.path)
    with opened(saved.path) as table:
        table.play("add Bat x3")
    assert reader.refresh()
    assert state_of(reader.history) == table.state


@pytest.mark.parametrize("length", [None, 0, 60])
def test_a_reader_comes_back_after_the_file_was_unreadable_for_a_while(saved, opened, length):
    reader = SaveReader(saved.path)
    with opened(saved.path) as table:
        table.play("add Bat")
    longer = saved.path.read_bytes()
    if length is None:
        saved.path.unlink()
    else:
        os.truncate(saved.path, length)
    assert str(saved.path) in reason(reader.refresh)
    assert state_of(reader.history) == saved.states[-1]
    saved.path.write_bytes(longer)
    assert reader.refresh()
    assert state_of(reader.history) == table.state
