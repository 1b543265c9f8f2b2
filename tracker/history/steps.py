"""Making a step of a command: `decide`, with the encounter's own dice and fresh ids."""

from collections.abc import Iterator
from itertools import count

from rules.core.engine.decide import decide
from rules.core.model.command import Command
from rules.core.model.events import Joined
from rules.core.model.state import State
from rules.core.protocol.system import system_of
from rules.dice.roller import SLOT_IDS, DiceRoller
from tracker.history.records import Step
from tracker.history.tree import History


def next_step(history: History, command: Command) -> tuple[Step, State]:
    with history.guard():
        return make_step(
            history.state, command, DiceRoller(history.seed, history.next_draw), count(history.next_id)
        )


def trial_step(history: History, command: Command) -> tuple[Step, State]:
    """The step on scratch dice, never the encounter's own: a preview must not tell the next roll."""
    return make_step(history.state, command, DiceRoller(seed=0, asks=False), count(history.next_id))


def make_step(
    state: State, command: Command, roller: DiceRoller, fresh_ids: Iterator[int]
) -> tuple[Step, State]:
    _require_everyone_in_order(state)
    first_draw = roller.counter
    decision = decide(state, command, roller, fresh_ids)
    step = Step(
        # Typed faces are stored with the other dice, by what each was for and not by their place in a list.
        decision.command.without(*SLOT_IDS),
        tuple(decision.events),
        first_draw,
        roller.counter,
        # Kept dice that went unused stay, in case a later amendment needs them again.
        (*roller.draws, *roller.kept),
        tuple(event.combatant.id for event in decision.events if isinstance(event, Joined)),
    )
    return step, decision.state


def _require_everyone_in_order(state: State) -> None:
    """Only a damaged save leaves someone out, and the search for their turn would never end."""
    fight, scheduler = state.fight, system_of(state).scheduler(state.rules)
    if fight.turn is not None and (not fight.round or len(scheduler.order(state)) != len(state.present)):
        raise ValueError(fight)
