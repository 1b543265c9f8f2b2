"""Making a step of a command: `decide`, with the encounter's own dice and fresh ids."""

from collections.abc import Sequence

from attrs import evolve

from rules.core.engine.decide import Decision, decide
from rules.core.model.command import Command
from rules.core.model.events import Joined
from rules.core.model.state import State
from rules.core.protocol.system import scheduler_of, system_of
from rules.core.protocol.transaction import IsIdle, NewIds
from rules.dice.roller import DiceRoller
from rules.dice.typed_faces import SLOT_IDS, Throw
from tracker.history.records import Step
from tracker.history.tree import History


def next_step(
    history: History, command: Command, throws: Sequence[Throw] | None = ()
) -> tuple[Step, Decision]:
    """`throws` are the real dice given so far, or None in a script."""
    with history.guard():
        roller = DiceRoller(
            history.seed,
            history.next_draw,
            answers=throws or (),
            detour=history.branch.detour,
            is_script=throws is None,
        )
        return make_step(history.state, command, roller, NewIds(history.next_id))


def trial_step(history: History, command: Command) -> tuple[Step, Decision]:
    """Make a step on scratch dice, so that a preview does not give the next real roll away."""
    return make_step(history.state, command, DiceRoller(seed=0, asks=False), NewIds(history.next_id))


def make_step(
    state: State, command: Command, roller: DiceRoller, ids: NewIds, is_idle: IsIdle | None = None
) -> tuple[Step, Decision]:
    require_everyone_in_order(state)
    first_draw = roller.counter
    decision = decide(state, command, roller, ids, is_idle)
    # Typed faces are stored with the other dice, by what each was for and not by their place in a list.
    stored = decision.command.without(*SLOT_IDS)
    if system_of(state).actions[command.verb].inner_plans:
        stored = evolve(stored, parts=tuple(part.without(*SLOT_IDS) for part in stored.parts))
    step = Step(
        stored,
        tuple(decision.events),
        first_draw,
        roller.counter,
        # Kept dice that went unused stay, in case a later amendment needs them again.
        (*roller.draws, *roller.kept),
        tuple(event.combatant.id for event in decision.events if isinstance(event, Joined)),
    )
    return step, decision


def require_everyone_in_order(state: State) -> None:
    """Raise if the turn order lacks someone, as in a damaged save. Passing turns would never end."""
    fight = state.fight
    if fight.turn is not None and (
        not fight.round or len(scheduler_of(state).order(state)) != len(state.present)
    ):
        raise ValueError(fight)
