"""The ways in which a session begins."""

from collections.abc import Callable
from pathlib import Path

from rules.core.commands.departure import opening_with_party
from rules.core.model.state import State
from tracker.history.tree import History
from tracker.i18n import Language
from tracker.session.examples import copy_example
from tracker.session.session import Session
from tracker.storage.folder import Folder
from tracker.storage.manage import new_history, save_new
from tracker.storage.reader import SaveReader
from tracker.storage.writer import SaveWriter


def open_session(folder: Folder, path: Path, language: Language) -> Session:
    return Session(SaveWriter.open(path), folder, language)


def open_example(folder: Folder, system_id: str, language: Language) -> Session:
    return Session(copy_example(folder, system_id, language), folder, language)


def create_session(
    folder: Folder,
    history: History,
    language: Language,
    path: Path | None = None,
    campaign: Folder | None = None,
) -> Session:
    """Save a new encounter at `path`, or else in the campaign or the folder under a name that is free."""
    if campaign := folder.campaign_of(path) if path else campaign:
        campaign.require_system(history.header.rules)
    save = SaveWriter.create(path, history) if path else save_new(campaign or folder, history)
    return Session(save, folder, language)


def encounter_like(title: str, source: Path) -> History:
    """Make an empty encounter under the rules that another has now, so that foes can be prepared in it."""
    return new_history(title, SaveReader(source).history.state)


def encounter_with_party(
    title: str, source: Path, seed: int | None = None, prepare: Callable[[State], State] | None = None
) -> History:
    """Make an encounter with another's party. `prepare` may refuse its state, or put it under other rules."""
    old = SaveReader(source).history
    state = prepare(old.state) if prepare else old.state
    return new_history(title, state, opening_with_party(state, old.concealment.hidden), seed, old.id)
