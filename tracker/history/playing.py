"""Making a step of a command: `decide`, with the encounter's own dice and fresh ids."""

from collections.abc import Iterator
from itertools import count

from rules.core.command import Command
from rules.core.decide import decide
from rules.core.events import Joined
from rules.core.state import State
from rules.dice.cup import SLOTS, Cup
from tracker.history.records import Step
from tracker.history.tree import History

_SLOT_IDS = tuple(slot.id for slot in SLOTS)


def next_step(history: History, command: Command) -> tuple[Step, State]:
    with history.guard():
        return make_step(history.state, command, Cup(history.seed, history.next_draw), count(history.next_id))


def make_step(state: State, command: Command, cup: Cup, fresh_ids: Iterator[int]) -> tuple[Step, State]:
    first_draw = cup.counter
    decision = decide(state, command, cup, fresh_ids)
    step = Step(
        # Typed faces are stored with the other dice, by what each was for and not by their place in a list.
        decision.command.without(*_SLOT_IDS),
        tuple(decision.events),
        first_draw,
        cup.counter,
        # Kept dice that went unused stay, in case a later amendment needs them again.
        (*cup.draws, *cup.kept),
        tuple(event.combatant.id for event in decision.events if isinstance(event, Joined)),
    )
    return step, decision.state
