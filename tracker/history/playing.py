"""Making a step of a command: `decide`, with the encounter's own dice and fresh ids."""

from collections.abc import Iterator
from itertools import count

from rules.core.command import Command
from rules.core.decide import decide
from rules.core.events import Joined
from rules.core.state import State
from rules.dice.cup import SLOT_IDS, Cup
from tracker.history.records import Step
from tracker.history.tree import History


def next_step(history: History, command: Command) -> tuple[Step, State]:
    with history.guard():
        return make_step(history.state, command, Cup(history.seed, history.next_draw), count(history.next_id))


def trial_step(history: History, command: Command) -> tuple[Step, State]:
    """The step on scratch dice, never the encounter's own: a preview must not tell the next roll."""
    return make_step(history.state, command, Cup(seed=0, asks=False), count(history.next_id))


def make_step(state: State, command: Command, cup: Cup, fresh_ids: Iterator[int]) -> tuple[Step, State]:
    _require_everyone_in_order(state)
    first_draw = cup.counter
    decision = decide(state, command, cup, fresh_ids)
    step = Step(
        # Typed faces are stored with the other dice, by what each was for and not by their place in a list.
        decision.command.without(*SLOT_IDS),
        tuple(decision.events),
        first_draw,
        cup.counter,
        # Kept dice that went unused stay, in case a later amendment needs them again.
        (*cup.draws, *cup.kept),
        tuple(event.combatant.id for event in decision.events if isinstance(event, Joined)),
    )
    return step, decision.state


def _require_everyone_in_order(state: State) -> None:
    """Only a damaged save leaves someone out, and the search for their turn would never end."""
    fight, scheduler = state.fight, state.system.scheduler(state.rules)
    if fight.turn is not None and (not fight.round or len(scheduler.order(state)) != len(state.present)):
        raise ValueError(fight)
