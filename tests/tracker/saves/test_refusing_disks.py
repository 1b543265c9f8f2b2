import errno
import os
import tempfile
from pathlib import Path

import pytest

from tests.support import call, empty_encounter, language, on_disk, shown
from tests.tracker.saves.helpers import duplicate, in_a_child, posix_only, reason, visible
from tracker.session.start import create_session
from tracker.storage.folder import Folder
from tracker.storage.manage import move, rename
from tracker.storage.writer import SaveWriter

pytestmark = posix_only
NOBODY = 65534


def limit_files_to(size):
    import resource  # Windows has none.

    most = resource.getrlimit(resource.RLIMIT_FSIZE)[1]
    resource.setrlimit(resource.RLIMIT_FSIZE, (most if size is None else size, most))


@pytest.mark.parametrize("room", [0, 1, 25])
@pytest.mark.parametrize("line", ["damage Ёж d6", "undo", "drop 2"])
def test_a_full_disk_refuses_the_command_and_play_goes_on_once_there_is_room(saved, opened, line, room):
    def play():
        with opened(saved.path) as table:
            limit_files_to(len(saved.data) + room)
            why = table.refused(line)
            limit_files_to(None)
            table.play(line)
            return why, table.state

    why, state = in_a_child(play)
    assert why == f"{saved.path}: the file may not grow any larger. Nothing was changed."
    assert on_disk(saved.path) == state != saved.states[-1]
    assert saved.path.read_bytes().count(b"\n") == 8


def test_the_program_reports_the_state_that_is_on_the_full_disk(saved):
    script = "heal Ёж 1\nnote " + "long " * 200
    done = call(
        "run", saved.path, "--json", script=script, preexec_fn=lambda: limit_files_to(len(saved.data) + 400)
    )
    assert (done.returncode, done.stdout.count('"hp": 16')) == (1, 2)
    assert done.stderr == f"line 2: {saved.path}: the file may not grow any larger. Nothing was changed.\n"
    assert saved.path.read_bytes().endswith(b"}\n")
    assert shown(saved.path)["step"] == 5


def test_a_disk_that_is_found_full_only_on_flushing_keeps_no_line(saved, opened, monkeypatch):
    def full(file):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", full)
    with opened(saved.path) as table:
        assert table.refused("heal Ёж 1") == f"{saved.path}: the disk is full. Nothing was changed."


def test_a_full_disk_leaves_no_half_of_a_new_save_or_a_copy(saved, folder):
    def make():
        limit_files_to(len(saved.data) + 10)
        reasons = [reason(duplicate, saved.path)]
        limit_files_to(10)
        new = empty_encounter("New", "plain")
        return [*reasons, reason(duplicate, saved.path), reason(create_session, folder, new, language())]

    assert ["may not grow" in why for why in in_a_child(make)] == [True] * 3
    assert visible(folder.path) == ["Test.jsonl"]


def test_a_torn_tail_that_cannot_be_put_aside_is_not_cut_off(saved):
    torn = saved.data + b'{"record":"step","comm'
    saved.path.write_bytes(torn)

    def reopen():
        limit_files_to(5)
        return reason(SaveWriter.open, saved.path)

    assert in_a_child(reopen).endswith("Nothing was changed.")
    assert (saved.path.read_bytes(), visible(saved.path.parent)) == (torn, ["Test.jsonl"])


@pytest.fixture
def as_a_user(saved):
    """Runs `work(path)` on a copy of the save as someone who is not root, whom permissions do not stop."""

    def run(work):
        def unprivileged():
            if os.getuid() == 0:
                os.setgid(NOBODY)
                os.setuid(NOBODY)
            # The test's own folder is closed to other users.
            with tempfile.TemporaryDirectory(dir="/tmp") as shelf:
                path = Path(shelf, "Test.jsonl")
                path.write_bytes(saved.data)
                return work(path), path.read_bytes() == saved.data, visible(path.parent)

        result, untouched, names = in_a_child(unprivileged)
        assert (untouched, names) == (True, ["Test.jsonl"])
        return result

    return run


def test_a_read_only_folder_can_be_read_and_refuses_every_change(saved, as_a_user):
    def work(path):
        path.parent.chmod(0o555)
        folder = Folder(path.parent)
        return on_disk(path), [
            reason(SaveWriter.open, path),
            reason(create_session, folder, empty_encounter("New", "plain"), language()),
            reason(rename, path, "Other"),
            reason(duplicate, path),
            reason(move, path, folder.bin),
        ]

    state, reasons = as_a_user(work)
    assert state == saved.states[-1]
    assert [": permission is denied." in why for why in reasons] == [True] * 5


@pytest.mark.parametrize("part", ["file", "folder"])
def test_a_save_that_turns_read_only_during_play_refuses_the_step(saved, opened, as_a_user, part):
    def work(path):
        with opened(path) as table:
            (path if part == "file" else path.parent).chmod(0o555)
            return table.refused("heal Ёж 1"), table.state

    why, state = as_a_user(work)
    assert why.endswith("Test.jsonl: permission is denied. Nothing was changed.")
    assert state == saved.states[-1]
