"""Adding from the library, and importing a roster."""

import os
from functools import partial
from pathlib import Path
from threading import Event

import pytest
from textual.events import Paste

from tests.support import on_disk
from tracker.storage import roster_search

PARTY = "Player,Character,HP,AC\nSam,Ivan,12/18,15\nKim,Olga,20,11\n,Foes,,\n,Wolf,2d8,12\n"


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(name, str(tmp_path))
    # Windows knows where these are whatever the environment says.
    for name in ("Downloads", "Documents", "Desktop"):
        monkeypatch.setattr(roster_search, f"user_{name.lower()}_path", partial(tmp_path.joinpath, name))
    monkeypatch.setattr(roster_search, "PATIENCE", 60)
    files = {
        "old.csv": "name\nRat\n",
        "Downloads/party.csv": PARTY,
        "Documents/broken.toml": "name = ",
        "deep/my game/bats [b].csv": "name,qty\nBat,3\n",
    }
    for day, name in enumerate(("old.csv", "Documents/broken.toml", *files)):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(files[name])
        os.utime(name, (0, 1_800_000_000 + 86_400 * ("party" in name) - 86_400 * ("old" in name) + day))


def added(app):
    return on_disk(app.path)["combatants"]


@pytest.mark.parametrize(
    ("keys", "mob", "hidden", "reserve"),
    [
        ([*"gob 3", "down"], "Goblin", False, False),
        ([*"gob mob 3 hidden"], "Goblin", True, False),
        ([*"gob3 round 2"], None, False, True),
        (
            [*"gob 3", "ctrl+o", *["down"] * 3, "space", "down", "down", "space", "down", "2"],
            "Goblin",
            True,
            True,
        ),
    ],
)
def test_copies_come_as_a_mob_hidden_or_late(fight, keys, mob, hidden, reserve):
    everyone = added(fight("tempo").press("a", *keys, "enter")).values()
    assert [(who["mob"], who["hidden"], who["reserve"]) for who in everyone] == [(mob, hidden, reserve)] * 3


def test_a_late_arrival_comes_in_its_round(fight):
    app = fight("tempo", "add Ann").press("a", *"wolf раунд 2", "enter", "n")
    assert added(app)["Wolf"]["reserve"]
    assert not added(app.press("n"))["Wolf"]["reserve"]


def test_the_library_shows_dice_in_the_readers_language(fight, folder):
    folder.library.mkdir(parents=True)
    (folder.library / "own.toml").write_text('name = "Zorn"\nhp = "2d8+1"\nweapon = "whip d4"')
    assert "Zorn  ХП 2д8+1  whip д4" in fight("tempo", language="ru").press("a", *"zor").screen


def test_the_preview_as_a_whole_screen(fight, expect_screen, language):
    app = fight("tempo", "add Olga side=party", language=language)
    expect_screen(app.press("a", "down", "down", "enter", "enter"), "import")


def test_files_are_listed_newest_first(fight):
    screen = fight("plain").press("p", *"import", "enter").screen
    assert screen.index("party.csv") < screen.index("broken.toml") < screen.index("old.csv")
    assert "bats" not in screen


def test_doubtful_rows_start_unticked_and_the_side_is_chosen(fight):
    app = fight("tempo", "add Olga side=party").press(
        "p", *"import", "enter", "enter", "tab", "left", "enter"
    )
    assert {name: who["side"] for name, who in added(app).items()} == dict.fromkeys(
        ["Olga", "Ivan", "Wolf"], "party"
    )
    assert added(app)["Ivan"]["hp"] == 12
    assert list(added(app.press("u"))) == ["Olga"]


def test_ticks_decide_who_is_added(fight):
    app = fight("tempo", "add Olga side=party").press("p", *"import", "enter", "enter", "a", "a", "enter")
    assert "Nobody is ticked" in app.screen
    assert len(added(app.press("down", "space", "enter"))) == 2


def test_a_faulty_file_is_named_and_another_can_be_chosen(fight):
    app = fight("plain").press("p", *"import", "enter", "down", "enter")
    assert "broken.toml" in "".join(app.lines[-6:])
    assert list(added(app.press("down", "enter", "enter"))) == ["Rat"]


def test_folders_are_browsed(fight):
    app = fight("plain").press("p", *"import", "enter", *"~/de", "enter", "enter")
    assert "bats [b].csv" in app.screen
    assert len(added(app.press("enter", "enter"))) == 3


@pytest.mark.skipif(os.name == "nt", reason="Windows only ever puts the path in double quotes.")
@pytest.mark.parametrize(
    "written", ["'{}' ".format, lambda path: str(path).replace(" ", "\\ "), Path.as_uri, str]
)
def test_a_file_can_be_dragged_in(fight, written):
    app = fight("plain").press("a")
    app.app.post_message(Paste(written(Path("deep/my game/bats [b].csv").resolve())))
    assert len(added(app.settle().press("enter", "enter", "enter"))) == 3


def test_a_files_name_leads_to_the_import_and_makes_no_hero_of_that_name(fight):
    app = fight("plain").press("a", *"party.csv", "enter", "enter")
    assert "Import a roster · party.csv" in app.screen


def test_the_import_is_found_by_typing_its_name(fight):
    app = fight("plain").press("a", *"imp")
    assert "import a roster" not in app.screen
    assert "Import a roster" in app.press(*"ort", "enter").screen
    assert "import a roster" in app.press("escape", "a", *"импорт").screen


@pytest.fixture
def permission(monkeypatch):
    """Downloads cannot be listed until this is set, as while macOS asks whether it may be."""
    granted, scandir = Event(), os.scandir

    def asking(folder):
        if str(folder).endswith("Downloads"):
            granted.wait(60)
        return scandir(folder)

    monkeypatch.setattr(os, "scandir", asking)
    monkeypatch.setattr(roster_search, "PATIENCE", 0)
    yield granted
    granted.set()


def test_the_list_is_usable_while_a_folder_keeps_it_waiting(fight, permission):
    app = fight("plain").press("p", *"import", "enter", *"csv").wait_for("old.csv")
    assert "Still looking in" in app.screen
    assert "party.csv" not in app.screen
    permission.set()
    app.wait_for("party.csv")
    assert list(added(app.press("enter", "enter"))) == ["Rat"]


def test_a_typed_folder_may_keep_the_list_waiting_too(fight, permission):
    app = fight("plain").press("a", *"~/Downloads/", "enter")
    assert "Still looking in" in app.screen
    permission.set()
    assert "Ivan" in app.wait_for("party.csv").press("enter").screen


def test_the_preview_names_the_encoding_and_leaves_out_a_bad_row(fight):
    Path("herd.csv").write_text("Имя;ХП\nПризрак;0\nКрыса;4\n", "cp866")
    app = fight("plain").press("a", *"herd.csv", "enter", "enter")
    for said in ("Read as IBM866", "Left out for a mistake: Призрак.", "line 2, column ХП"):
        assert said in app.screen
    assert list(added(app.press("a", "a", "enter"))) == ["Крыса"]


def test_the_library_names_the_rows_that_it_leaves_out(fight, folder):
    folder.library.mkdir(parents=True)
    (folder.library / "herd.csv").write_text("name,hp\nGnu,0\nYak,5")
    app = fight("plain").press("a", *"yak")
    assert "Left out for a mistake: Gnu. herd.csv: line 2" in app.screen
    assert added(app.press("enter"))["Yak"]["hp"] == 5


def test_a_file_with_no_good_row_has_no_preview(fight):
    Path("herd.csv").write_text("name,hp\nGnu,0\n")
    assert "herd.csv: line 2, column hp" in fight("plain").press("a", *"herd.csv", "enter", "enter").screen


def test_a_new_name_comes_before_a_creature_that_only_has_it_inside_a_word(fight):
    app = fight("pentad", language="ru").press("a", *"Ян")
    assert "Дуэлянт" in app.screen
    app.press("enter", "enter", "escape", "a", *"крыс", "enter")
    assert list(added(app)) == ["Ян", "Подвальная крыса"]
