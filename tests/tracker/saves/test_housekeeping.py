import os
import re
from contextlib import closing
from unicodedata import normalize

import pytest

from tests.support import call, empty_encounter, language, on_disk, shown
from tests.tracker.saves.helpers import duplicate, forked, posix_only, reason, visible
from tracker.session.start import create_session, open_example
from tracker.storage.manage import move, rename
from tracker.storage.reader import SaveReader


def make(folder, title, path=None):
    with closing(create_session(folder, empty_encounter(title, "plain"), language(), path)) as session:
        return session.save.path


def titles(folder):
    return {one.path.name: one.title for one in folder.encounters()}


def test_renaming_changes_the_title_and_the_file_and_nothing_else(saved, folder):
    path = rename(saved.path, "  Ночь   в лесу! ")
    assert titles(folder) == {"Ночь-в-лесу.jsonl": "Ночь в лесу!"}
    assert (on_disk(path), SaveReader(path).history.title) == (saved.states[-1], "Ночь в лесу!")
    assert folder.existing("ночь в лесу!") == path
    assert rename(path, "Ночь в лесу?") == path


def test_renaming_never_overwrites(saved, folder):
    other = make(folder, "Den")
    before = other.read_bytes()
    rename(saved.path, "Den")
    assert (titles(folder), other.read_bytes()) == ({"Den.jsonl": "Den", "Den-2.jsonl": "Den 2"}, before)


def test_renaming_does_not_get_in_the_way_of_taking_an_amendment_back(saved, opened):
    with opened(saved.path) as table:
        table.play("drop 2")
    with opened(rename(saved.path, "Den")) as table:
        table.play("undo")
        assert table.state == saved.states[-1]


@pytest.mark.parametrize(
    ("title", "why"),
    [(" \t", "An encounter needs a title."), ("x" * 101, "A name can have at most 100 letters.")],
)
def test_a_title_that_will_not_do_changes_nothing(saved, folder, title, why):
    assert reason(rename, saved.path, title) == reason(make, folder, title) == why
    assert (visible(folder.path), saved.path.read_bytes()) == (["Test.jsonl"], saved.data)


def test_a_duplicate_has_the_whole_history_and_dice_of_its_own(saved, folder, opened):
    copies = [duplicate(saved.path), duplicate(saved.path)]
    assert saved.path.read_bytes() == saved.data
    assert [titles(folder)[path.name] for path in copies] == ["Test (copy)", "Test (copy) 2"]
    rolls = set()
    for path in (saved.path, *copies):
        with opened(path) as table:
            assert table.state == saved.states[-1]
            table.play("switch 2")
            assert table.state == saved.states[4]
            table.play("roll 20d1000")
            rolls.add(table.text)
    assert len(rolls) == 3


def test_a_deleted_encounter_is_restored_as_it_was(saved, folder):
    binned = move(saved.path, folder.bin)
    assert (titles(folder), titles(folder.bin)) == ({}, {"Test.jsonl": "Test"})
    assert move(binned, folder) == saved.path
    assert (saved.path.read_bytes(), titles(folder.bin)) == (saved.data, {})


def test_deleting_and_restoring_overwrite_no_namesake(saved, folder):
    first = move(saved.path, folder.bin)
    second = move(make(folder, "Test"), folder.bin)
    newest = make(folder, "Test")
    restored = move(first, folder)
    assert (restored.name, restored.read_bytes()) == ("Test-2.jsonl", saved.data)
    assert on_disk(second)["step"] == on_disk(newest)["step"] == 0


def test_a_damaged_save_is_still_listed_and_can_be_deleted(saved, folder):
    saved.path.write_bytes(b"\xff" + saved.data)
    assert titles(folder) == {"Test.jsonl": "Test"}
    assert move(saved.path, folder.bin).read_bytes() == b"\xff" + saved.data


def test_the_last_encounter_changed_is_listed_first(folder):
    for title, changed in (("Old", 1e9), ("New", 3e9), ("Between", 2e9)):
        os.utime(make(folder, title), (changed, changed))
    assert [(one.title, one.rules) for one in folder.encounters()] == [
        (title, "plain") for title in ("New", "Between", "Old")
    ]


@pytest.mark.parametrize(
    ("title", "stem"),
    [
        ("../../up", "up"),
        ("C:\\fights\\a*b?", "C-fights-a-b"),
        ("-rf $(x) `y`; 'z'", "rf-x-y-z"),
        ("..", "encounter"),
        ("🐉", "encounter"),
        ("nul", "nul-encounter"),
        ("COM1.", "COM1-encounter"),
        ("Orc[/]\x1b[2J\0\ud800", "Orc-2J"),
        ("𠮷" * 100, "𠮷" * 50),
    ],
    ids=range(9),
)
def test_any_title_gives_a_safe_file_name_and_is_kept(folder, title, stem):
    path = make(folder, title)
    assert (path, titles(folder)) == (folder.path / f"{stem}.jsonl", {path.name: title})
    assert re.fullmatch(r"\w[\w-]*\.jsonl", duplicate(path).name)


def test_a_new_encounter_or_example_never_overwrites_another(saved, folder):
    assert [make(folder, title).name for title in ("Test", "Test?")] == ["Test-2.jsonl", "Test-3.jsonl"]
    assert reason(make, folder, "Test", saved.path) == f"{saved.path} already exists."
    assert saved.path.read_bytes() == saved.data
    with (
        closing(open_example(folder, "tempo", language())) as one,
        closing(open_example(folder, "tempo", language())) as other,
    ):
        assert one.save.path != other.save.path
        assert one.history.seed != other.history.seed


@posix_only
def test_only_an_empty_ordinary_file_may_become_a_save(folder, tmp_path):
    (tmp_path / "empty").touch()
    assert on_disk(make(folder, "Den", tmp_path / "empty"))["step"] == 0
    os.mkfifo(tmp_path / "pipe")
    assert reason(make, folder, "Den", tmp_path / "pipe").endswith("already exists.")


@posix_only
def test_trackers_that_make_namesakes_at_once_each_get_their_own(folder):
    def work(pipe):
        pipe.write(" ".join(make(folder, "Den").name for _ in range(25)).encode())

    with forked(work) as (_, one), forked(work) as (_, other):
        names = [*one.read().split(), *other.read().split()]
    assert len(set(names)) == len(folder.encounters()) == 50


@pytest.mark.parametrize("name", ["Night  raid!", "long " * 25])
def test_the_name_that_made_an_encounter_finds_it_again(folder, name):
    for _ in range(2):
        assert call("run", name, "--rules", "plain", script="add Rat").returncode == 0
    assert (shown(name)["step"], len(folder.encounters())) == (2, 1)


def test_a_new_encounter_gets_a_title_that_finds_only_it(folder):
    paths = [make(folder, title) for title in ("Cellar", "cellar", "Cellar", "cellar!", "x" * 100, "x" * 100)]
    given = [SaveReader(path).history.title for path in paths]
    assert given == ["Cellar", "cellar 2", "Cellar 3", "cellar!", "x" * 100, "x" * 98 + " 2"]
    assert [folder.existing(title.upper()) for title in given] == paths
    assert rename(paths[0], "CELLAR") == paths[0]


@pytest.mark.parametrize("name", ["Cellar", "cellar"])
def test_a_name_that_two_encounters_have_is_refused(folder, name):
    first = make(folder, "Cellar")
    second = folder.path / "Cellar-2.jsonl"
    second.write_bytes(first.read_bytes())
    for done in (call("show", name), call("run", name, "--rules", "plain")):
        assert (done.returncode, done.stderr) == (1, f"“{name}” could be: Cellar-2.jsonl, Cellar.jsonl.\n")
    assert [folder.existing(one) for one in ("Cellar.jsonl", "Cellar-2")] == [first, second]


def test_a_title_typed_in_decomposed_letters_is_the_same_title(folder):
    typed = normalize("NFD", "Тайный бой")
    assert call("run", typed, "--rules", "plain", script="add Rat").returncode == 0
    make(folder, typed)
    assert titles(folder) == {"Тайный-бой.jsonl": "Тайный бой", "Тайный-бой-2.jsonl": "Тайный бой 2"}
    assert folder.existing(typed) == folder.existing("Тайный бой")


def test_what_macos_leaves_beside_a_save_is_not_listed(saved, folder):
    (folder.path / "._Test.jsonl").write_bytes(b"\0\5\26\7")
    assert titles(folder) == {"Test.jsonl": "Test"}
