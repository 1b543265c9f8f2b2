"""A watcher or a virus scanner holds a file for a moment, and Windows lets nobody rename it meanwhile."""

import errno
import os
from contextlib import ExitStack

import pytest

from tests.tracker.saves.helpers import reason, visible
from tracker.campaign.manage import rename_campaign
from tracker.storage import files, manage
from tracker.storage.settings import load_settings, store_setting


@pytest.fixture
def hold(monkeypatch):
    """Holds a file until the tracker first waits. Other systems are made to refuse as Windows does."""

    def denied(*_):
        raise PermissionError(errno.EACCES, "")

    with ExitStack() as holder:

        def start(path, *, for_good=False):
            holder.enter_context(path.open("rb"))
            if os.name != "nt":
                patch = holder.enter_context(monkeypatch.context())
                patch.setattr(os, "rename", denied)
                patch.setattr(os, "replace", denied)
            monkeypatch.setattr(files, "sleep", lambda _: for_good or holder.close())

        yield start


@pytest.fixture
def ford(folder, new_table):
    table = new_table("plain", "add Ann")
    table.session.close()
    return manage.move(table.path, folder.campaign("North"))


def test_an_encounter_is_renamed_once_it_is_let_go(ford, hold):
    hold(ford)
    manage.rename(ford, "Barrow")
    assert visible(ford.parent) == ["Barrow.jsonl"]


def test_a_campaign_is_renamed_once_it_is_let_go(folder, ford, hold):
    hold(ford)
    rename_campaign(folder, folder.campaign("North"), "South")
    assert [one.title for one in folder.campaigns()] == ["South"]


def test_a_setting_is_stored_once_its_file_is_let_go(tmp_path, hold):
    store_setting(path := tmp_path / "settings.toml", "theme", "dark")
    hold(path)
    store_setting(path, "theme", "light")
    assert load_settings(path).theme == "light"


def test_a_file_that_is_never_let_go_is_refused_and_stays(folder, ford, hold):
    hold(ford, for_good=True)
    assert "permission is denied" in reason(manage.move, ford, folder.campaign("South"))
    assert ford.is_file()
