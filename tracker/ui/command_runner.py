"""Carrying out a command in the app: asking for real dice, and for consent to an amendment, on the way."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from rules.core.model.command import Command
from rules.core.model.events import Acted
from rules.core.model.state import State
from rules.core.protocol.action import Kind, Param
from rules.core.protocol.system import system_of
from rules.core.syntax.tokens import Token
from rules.dice.roller import DieNeeded
from rules.text import msg, spaced
from tracker.history.records import Amendment, Step
from tracker.language.formatter import write
from tracker.language.values import ValueReader
from tracker.present.terms import purpose_of
from tracker.session.session import Proposal, Session
from tracker.ui.app import TrackerApp
from tracker.ui.board.model import BoardModel
from tracker.ui.view import View


def _nothing() -> None:
    return None


class CommandRunner:
    def __init__(self, screen: View[Any], session: Session, model: BoardModel) -> None:
        self.screen, self.session, self.model = screen, session, model

    @property
    def app(self) -> TrackerApp:
        return self.screen.tracker

    def perform(self, line: str, accepted: Callable[[], None] = _nothing) -> None:
        self.carry_out(self.session.parse(line), accepted)

    def carry_out(self, command: Command, accepted: Callable[[], None] = _nothing) -> None:
        """Calls `accepted` once the command cannot be refused as it stands, before any dialog opens."""
        if command.verb == "branches":
            from tracker.ui.dialogs.branches import branch_picker

            accepted()
            self.app.open(branch_picker(self.session.history), self.carry_out)
            return
        try:
            proposal = self.session.propose(command)
        except DieNeeded as need:
            accepted()
            self._ask_for_die(command, need)
            return
        if isinstance(proposal.record, Amendment) or len(proposal.lines) > 1:
            from tracker.ui.dialogs.text import TextDialog, plain_pages

            accepted()
            pages = plain_pages(self.screen.tr, proposal.lines)
            if proposal.record:
                consent = TextDialog(msg("Amend the past?"), pages, accept=msg("amend"))
                self.app.open(consent, lambda _: self._commit(proposal))
            else:
                self.app.open(TextDialog(msg("Odds"), pages))
        else:
            self._commit(proposal)
            accepted()

    def _commit(self, proposal: Proposal) -> None:
        before, model = self.session.state, self.model
        self.session.commit(proposal)
        record = proposal.record
        if isinstance(record, Step):
            model.said = ("", "plain")
            self._follow(record, before)
        elif isinstance(record, Amendment):
            model.said = (msg("Amended, on a new branch. One undo takes it back."), "good")
        else:
            model.said = (proposal.lines[0], "warning" if record else "plain")
        if self.session.state.fight.turn != before.fight.turn:
            self.model.pick_target()

    def _follow(self, step: Step, before: State) -> None:
        """Keep the selection on what the game master is dealing with."""
        first = step.events[0] if step.events else None
        # Marks are used up by what they were for, or the next damage would fall on them all unawares.
        if isinstance(group := step.command.args.get("who"), tuple) and set(group) == self.model.marked:
            self.model.marked.clear()
        if step.minted and not before.fight.round:
            self.model.select(step.minted[0])
        elif isinstance(first, Acted) and first.target not in (None, first.who) and first.in_turn:
            self.model.select(first.target or 0)
            if self.session.state.who(first.target).down:
                self.model.pick_target()

    def _ask_for_die(self, command: Command, need: DieNeeded) -> None:
        from tracker.ui.dialogs.ask import Ask

        def with_face(typed: str) -> Command:
            face = ValueReader(self.session.state).read(
                Param(need.slot, Kind.FACES, ""), Token(typed.strip() or "?")
            )
            earlier = tuple(command.args.get(need.slot.id, ()))
            faces = (*earlier, *[None] * (need.position - len(earlier)), *face)
            answered = command.with_args({need.slot.id: faces})
            # An impossible face is refused here, while it can still be typed again.
            with suppress(DieNeeded):
                self.session.propose(answered)
            return answered

        purpose = purpose_of(system_of(self.session.state), need.purpose)
        heading = spaced(msg("{owner} rolls {dice}", owner=need.owner, dice=need.dice.shape), purpose)
        typed_before = command.args.get(need.slot.id, ())[need.position - 1 : need.position]
        if need.purpose == need.slot.id and typed_before and typed_before[0] is not None:
            heading = spaced(heading, msg("again, after the {face}", face=typed_before[0]))
        about = msg(
            "Type what it came to, {low} to {high}, or press ⏎ to have it rolled.",
            low=need.dice.tallies[0],
            high=need.dice.tallies[-1],
        )
        so_far = write(self.session.state, command)
        ask = Ask(heading, with_face, about=spaced(about, f"({so_far})"), label=msg("Your roll"))
        self.app.open(ask, self.carry_out)
