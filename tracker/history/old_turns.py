"""Keeping the turns of an amended line in step with those that were played on the old one."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.core.commands.mobs import MOST
from rules.core.model.command import Command
from rules.core.model.events import Event, FightEnded, TurnBegan, TurnPassed, TurnSkipped
from rules.core.model.state import State
from rules.core.protocol.action import Actor
from rules.core.protocol.system import system_of
from rules.core.protocol.transaction import Transaction
from tracker.history.tree import History


class OldTurns(NamedTuple):
    """Answers questions about the old line's turns, from the step that is being decided again."""

    history: History
    number: int

    def is_idle(self, tx: Transaction) -> bool:
        """Whether the turn that has just begun is one that the old line did not have.

        The new line has to reach the next old turn that someone can still take, if anything is done in it
        or after it. It is on the way there that newcomers, and those who were skipped, are passed over.
        """
        who, skipped = tx.state.fight.turn, False
        for number in self._rest_of_the_fight(self.number):
            played, not_played = self._turns(number)
            if who in played:
                return False
            skipped = skipped or who in not_played
            members = set(played[:-1]).difference(_played_in(tx.events) if number == self.number else ())
            members_wait = any(_takes_turns(tx.state, member) for member in members)
            if members_wait or (played and _takes_turns(tx.state, played[-1])):
                is_new = skipped or not _takes_turns(self.history.state_at(number), who)
                return is_new and (members_wait or self._needs_a_turn_after(number))
        return False

    def for_those_left(self, state: State, command: Command) -> Command:
        """Narrow a command that played a mob's turns to the members who can still take theirs."""
        action = system_of(state).actions[command.verb]
        if action.actor is not Actor.TURN:
            return command
        members = [command.actor, *self._turns(self.number)[0][:-1]]
        # One who fell during its own turn still has that turn to pass.
        left = [who for who in members if who and (_takes_turns(state, who) or who == state.fight.turn)]
        if not left or len(left) == len(members):
            return command
        fewer = command.with_args(MOST.to(len(left))) if MOST.given(command) else command
        return fewer.acted_by(left[0], in_turn=True)

    def _turns(self, number: int) -> tuple[list[int], set[int]]:
        """List those who played a turn in a step, in order, and those who were passed over."""
        events = self.history.line[number - 1].step.events
        passed = {event.who for event in events if isinstance(event, TurnPassed | TurnSkipped)}
        return _played_in(events), passed

    def _needs_a_turn_after(self, number: int) -> bool:
        later = (self.history.line[one - 1].step for one in self._rest_of_the_fight(number + 1))
        return any(step.command.in_turn for step in later)

    def _rest_of_the_fight(self, first: int) -> Iterator[int]:
        for number in range(first, self.history.at + 1):
            if any(isinstance(event, FightEnded) for event in self.history.line[number - 1].summary.events):
                return
            yield number


def _played_in(events: Sequence[Event]) -> list[int]:
    passed = {event.who for event in events if isinstance(event, TurnPassed)}
    return [event.who for event in events if isinstance(event, TurnBegan) and event.who not in passed]


def _takes_turns(state: State, who: int | None) -> bool:
    found = state.combatants.get(who or 0)
    return found is not None and found.stands
