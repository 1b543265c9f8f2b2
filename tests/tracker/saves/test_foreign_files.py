"""Files that a newer tracker, an editor or something else altogether has written."""

import gzip
from codecs import BOM_UTF8

import pytest

from tests.support import call, on_disk
from tests.tracker.saves.helpers import duplicate, reason, records, recover, reseal, visible
from tracker.storage.manage import rename
from tracker.storage.reader import SaveReader
from tracker.storage.writer import SaveWriter

EDITS = {
    "crlf": lambda data: data.replace(b"\n", b"\r\n"),
    "bom": lambda data: BOM_UTF8 + data,
    "trailing blank lines": lambda data: data + b"\n \n\r\n",
    "trailing spaces": lambda data: data.replace(b"\n", b" \n") + b"  ",
    "blank lines between": lambda data: data.replace(b"\n", b"\n\n"),
    "no last newline": lambda data: data.rstrip(),
    "notepad": lambda data: BOM_UTF8 + data.rstrip().replace(b"\n", b"\r\n"),
}


def assert_refused_untouched(path, expected):
    before = path.read_bytes(), visible(path.parent)
    for action in (SaveReader, SaveWriter.open, recover, duplicate, lambda path: rename(path, "Other")):
        assert reason(action, path) == expected
    assert (path.read_bytes(), visible(path.parent)) == before


@pytest.mark.parametrize("edit", EDITS.values(), ids=EDITS)
def test_a_save_that_passed_through_an_editor_opens_the_same_and_plays_on(saved, opened, folder, edit):
    saved.path.write_bytes(edit(saved.data))
    watcher = SaveReader(saved.path)
    assert on_disk(saved.path) == on_disk(duplicate(saved.path)) == saved.states[-1]
    assert sorted(one.title for one in folder.encounters()) == ["Test", "Test (copy)"]
    for hp in (16, 17):
        with opened(saved.path) as table:
            assert table.session.notices() == []
            table.play("heal Ёж 1")
        assert on_disk(saved.path)["combatants"]["Ёж"]["hp"] == hp
        assert watcher.refresh()
        assert watcher.history.state == table.session.state
    assert saved.path.read_bytes().startswith(edit(saved.data))


def test_text_that_editors_take_for_line_ends_is_stored_escaped(saved, opened):
    with opened(saved.path) as table:
        table.session.execute("note a\u2028b\x85c\u202ed")
    assert len(saved.path.read_text("utf-8").splitlines()) == 8
    assert SaveReader(saved.path).history.line[-1].step.events[0].text == "a\u2028b\x85c\u202ed"


@pytest.mark.parametrize(
    "change",
    [
        lambda stored: [{**stored[0], "version": 4, "weather": "rain"}, *stored[1:]],
        lambda stored: [{**stored[0], "rules": "hexad"}, *stored[1:]],
        lambda stored: [*stored, {"record": "format", "version": 4}, {"record": "weather"}],
    ],
    ids=["header", "system", "format record"],
)
def test_a_newer_save_is_refused_and_left_alone(saved, change):
    reseal(saved.path, change(records(saved.path)))
    saved.path.write_bytes(saved.path.read_bytes() + b'{"torn')
    assert_refused_untouched(
        saved.path, f"{saved.path} was saved by a newer tracker. Update this one to open it."
    )


@pytest.mark.parametrize("later", [False, True])
def test_a_newer_version_is_known_even_if_it_seals_its_lines_another_way(saved, later):
    newer = b'{"record":"format","version":4}\n' if later else b'{"format":"encounter-tracker","version":4}\n'
    saved.path.write_bytes(saved.data * later + newer)
    assert "newer tracker" in reason(SaveReader, saved.path)


def test_a_format_record_of_this_version_is_passed_over(saved):
    stored = records(saved.path)
    reseal(saved.path, [*stored[:3], {"record": "format", "version": 3}, *stored[3:]])
    assert on_disk(saved.path) == saved.states[-1]


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"add Rat\nstart\n",
        b"# Notes on encounter-tracker\n",
        b'{"version": 7}\n{"name": "Rat"}',
        b"[" * 100_000,
        gzip.compress(b"Rat" * 100, mtime=0),
    ],
    ids=["empty", "script", "notes", "other json", "nested", "binary"],
)
def test_what_is_not_a_save_is_refused_and_left_alone(tmp_path, data):
    path = tmp_path / "thing.jsonl"
    path.write_bytes(data)
    assert_refused_untouched(path, f"{path} is not a saved encounter.")


def test_the_program_does_not_make_a_save_over_another_file(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("The butler did it.")
    done = call("run", path, "--rules", "plain", script="add Rat")
    assert (done.returncode, done.stderr) == (1, f"{path} is not a saved encounter.\n")
    assert path.read_text() == "The butler did it."
