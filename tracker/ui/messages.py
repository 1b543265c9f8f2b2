"""What a screen posts to have another take its place, so that no screen need import one that leads to it."""

from textual.message import Message

from rules.core.model.command import Command
from tracker.session.session import Session


class GoHome(Message):
    pass


class OpenFight(Message):
    """Asks the app to open a session's fight. `first` is a command to carry out, or a line to begin."""

    def __init__(self, session: Session, first: Command | str | None = None) -> None:
        super().__init__()
        self.session, self.first = session, first
