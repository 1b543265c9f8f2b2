"""Where the saves and the settings go on Windows, when nothing names a place."""

import io
import sys
from pathlib import Path

import pytest

from tracker.cli import main
from tracker.storage import places
from tracker.storage.folder import Folder
from tracker.storage.settings import settings_path

APP_DATA, DOCUMENTS = Path("AppData/encounter-tracker"), Path("Documents/encounter-tracker")


@pytest.fixture(autouse=True)
def _windows(monkeypatch, tmp_path):
    monkeypatch.delenv("TRACKER_SAVES")
    monkeypatch.delenv("TRACKER_SETTINGS")
    monkeypatch.setattr(places, "_ON_WINDOWS", True)
    monkeypatch.setattr(places, "user_documents_path", lambda: tmp_path / "Documents")
    for name in ("user_data_path", "user_config_path"):
        monkeypatch.setattr(places, name, lambda app, **_: tmp_path / "AppData" / app)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO()))


def leave(path):
    path.parent.mkdir(parents=True)
    path.touch()


def test_a_new_user_has_everything_in_documents():
    assert main(["run", "ford", "--rules", "plain"]) == 0
    assert ((DOCUMENTS / "ford.jsonl").is_file(), APP_DATA.exists()) == (True, False)
    assert settings_path(None) == DOCUMENTS.absolute() / "settings.toml"


@pytest.mark.parametrize("kept", ["a.jsonl", "North/a.jsonl", "deleted/North/a.jsonl", "library/mine.csv"])
def test_a_folder_that_is_in_use_stays_so(kept):
    leave(APP_DATA / kept)
    assert main(["run", "ford", "--rules", "plain"]) == 0
    assert ((APP_DATA / "ford.jsonl").is_file(), DOCUMENTS.exists()) == (True, False)


def test_earlier_settings_are_kept_and_do_not_hold_the_saves_back():
    leave(APP_DATA / "settings.toml")
    assert settings_path(None) == APP_DATA.resolve() / "settings.toml"
    assert Folder.chosen().path == DOCUMENTS.absolute()


@pytest.mark.skipif(sys.platform == "win32", reason="making a link needs a privilege there")
def test_a_folder_that_is_really_elsewhere_is_known_by_its_real_path():
    leave(Path("Private/encounter-tracker/a.jsonl"))
    Path("AppData").symlink_to("Private")
    assert Folder.chosen().path == Path("Private/encounter-tracker").resolve()
