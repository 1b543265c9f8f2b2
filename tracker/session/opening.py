"""The ways in which a session begins."""

from pathlib import Path

from rules.core.carry import opening_with_party
from rules.registry import load_system
from tracker.history.tree import History
from tracker.session.dispatch import Session
from tracker.session.examples import copy_example
from tracker.storage.folder import Folder
from tracker.storage.housekeeping import new_history, shelve
from tracker.storage.reading import SaveReader
from tracker.storage.writing import SaveWriter


def open_session(folder: Folder, path: Path) -> Session:
    return Session(SaveWriter.open(path), folder)


def open_example(folder: Folder, system_id: str) -> Session:
    return Session(copy_example(folder, system_id), folder)


def create_session(folder: Folder, history: History, path: Path | None = None) -> Session:
    """Save a new encounter at `path`, or else in the folder under a name that is free."""
    return Session(SaveWriter.create(path, history) if path else shelve(folder, history), folder)


def empty_encounter(title: str, system_id: str, seed: int | None = None) -> History:
    return new_history(title, load_system(system_id).new_state(), seed=seed)


def encounter_with_party(title: str, source: Path, seed: int | None = None) -> History:
    state = SaveReader(source).history.state
    return new_history(title, state, opening_with_party(state), seed)
