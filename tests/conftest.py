from itertools import count

import pytest
from hypothesis import HealthCheck, settings

from tests.support import Table, empty_encounter, language, use_language
from tracker.session.start import create_session
from tracker.storage.files import free_names
from tracker.storage.folder import SUFFIX, Folder

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _own_home(tmp_path, monkeypatch):
    """No test reads the real user's saves, settings, keys or language, and none listens on a network."""
    monkeypatch.setenv("TRACKER_SAVES", str(tmp_path / "saves"))
    monkeypatch.setenv("TRACKER_SETTINGS", str(tmp_path / "settings.toml"))
    monkeypatch.setenv("TRACKER_KEYS", str(tmp_path / "keys"))
    monkeypatch.setenv("TRACKER_HOST", "127.0.0.1")
    monkeypatch.setenv("TRACKER_PORT", "0")
    monkeypatch.setenv("TRACKER_DEBUG", "1")
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.chdir(tmp_path)
    use_language("en")


@pytest.fixture(autouse=True)
def _same_dice_in_every_run(monkeypatch):
    # Tests that choose a seed choose a small one, and a new encounter's must differ from it.
    monkeypatch.setattr("tracker.storage.manage.new_seed", count(1_000_000).__next__)


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path / "saves")


@pytest.fixture
def new_table(folder):
    """Makes encounters: `new_table("tempo", "add Ivan")`."""
    tables = []

    def make(rules, script="", seed=1):
        # With a path of its own, each keeps the same title.
        path = next(free_names(folder.path, "Test", SUFFIX))
        tables.append(Table(create_session(folder, empty_encounter("Test", rules, seed), language(), path)))
        tables[-1].play(script)
        return tables[-1]

    yield make
    for table in tables:
        table.session.close()
