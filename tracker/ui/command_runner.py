"""Carrying out a command in the app: asking for real dice, and for consent to an amendment, on the way."""

from collections.abc import Callable, Sequence
from typing import Any

from rules.core.model.command import Command
from rules.dice.typed_faces import Throw
from rules.text import msg
from tracker.session.answers import (
    AmendmentAnswer,
    Answer,
    BranchesAnswer,
    DieRequest,
    MoveAnswer,
    OddsAnswer,
    StepAnswer,
)
from tracker.session.session import Session
from tracker.ui.app import TrackerApp
from tracker.ui.board.model import BoardModel
from tracker.ui.view import View


class CommandRunner:
    """Carries out the commands of one fight. Every dialog that can change the fight is given it."""

    def __init__(self, screen: View[Any], session: Session, model: BoardModel) -> None:
        self.screen, self.session, self.model = screen, session, model

    @property
    def app(self) -> TrackerApp:
        return self.screen.tracker

    def perform(self, line: str, accepted: Callable[[], None] = lambda: None) -> None:
        self.carry_out(self.session.parse(line), accepted)

    def carry_out(
        self, command: Command, accepted: Callable[[], None] = lambda: None, throws: Sequence[Throw] = ()
    ) -> None:
        """Carry out a command. `accepted` is called once it has not been refused, before any dialog opens."""
        self._take(self.session.propose(command, throws), accepted)

    def _take(self, answer: Answer | DieRequest, accepted: Callable[[], None] = lambda: None) -> None:
        if isinstance(answer, DieRequest):
            accepted()
            self._ask_for_die(answer)
        elif isinstance(answer, BranchesAnswer):
            from tracker.ui.dialogs.branches import branch_picker

            accepted()
            self.app.open(branch_picker(self.session.history), self.carry_out)
        elif isinstance(answer, OddsAnswer):
            from tracker.ui.dialogs.text import TextDialog

            accepted()
            self.app.open(TextDialog(msg("Odds"), answer.lines))
        elif isinstance(answer, AmendmentAnswer):
            from tracker.ui.dialogs.text import TextDialog

            accepted()
            consent = TextDialog(msg("Amend the past?"), answer.lines, accept=msg("amend"))
            self.app.open(consent, lambda _: self.session.commit(answer))
        else:
            self.session.commit(answer)
            if not isinstance(answer, StepAnswer | MoveAnswer) or answer.record is None:
                self.model.said = (answer.lines[0], "plain")
            accepted()

    def _ask_for_die(self, request: DieRequest) -> None:
        from tracker.ui.dialogs.die import DieDialog

        dialog = DieDialog(self.session, request)
        if self.app.phones:
            self.app.phones.share_die(request, dialog)
        self.app.open(dialog, self._take)
