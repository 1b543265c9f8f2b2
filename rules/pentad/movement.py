"""Moving, with the feet that the turn has left."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from rules.core.mechanics.moves import AWAY, HEADING, TO, destination, headings
from rules.core.mechanics.targets import aimed_distance, melee_reach
from rules.core.model.command import Command
from rules.core.model.geometry import distance
from rules.core.model.labels import NUMBER_LABEL
from rules.core.model.state import State
from rules.core.protocol.action import Action, Actor
from rules.core.protocol.plan import Plan
from rules.core.syntax.common import AT, BY, FORCE, FREE, MOVING, TARGET, forbid
from rules.core.syntax.numbers import Number
from rules.pentad.attributes import speed
from rules.pentad.turn import MOVE_VERB, movement
from rules.text import Refusal, Word, msg

FEET = Number(Word("feet", "футы"), msg("how many feet"), 1, title=msg("Feet"), unless=HEADING).leading()


def plan_move(state: State, command: Command) -> Plan:
    actor, feet = state.who(command.actor), FEET.get(command)
    is_counted = command.in_turn and not FREE.of(command)
    left = movement(state, actor) if is_counted else speed(actor)
    if (feet or 1) > left and is_counted and actor.hp:
        problem = msg("{name} can move only {left} ft more.", name=actor.name, left=left)
        forbid(command, problem, msg("no movement left") if not left else None)
    end = destination(state, command, feet or left or speed(actor))
    if feet is None:
        if actor.at is None or end is None:
            raise Refusal(msg("Without places on the field, say how many feet."), msg("needs feet"))
        feet = distance(actor.at, end)
    covered = distance(actor.at, end) if actor.at and end else feet
    return Plan(feet if is_counted else 0, NUMBER_LABEL.of(covered), destination=end)


def ways_to_close_in(state: State, command: Command, excess: int) -> Iterator[Sequence[Command]]:
    """A move that is just long enough and the action, or else the longest move."""
    heading = TO.to(AT.of(command) if AT.given(command) else TARGET.ids(command)[0])
    longest = evolve(command, verb=MOVE_VERB.id, args=heading)
    apart = aimed_distance(state, command, state.who(command.actor).at) or 0
    if apart - excess > melee_reach(state):
        # A move is rounded, and may fall a little short.
        for feet in (excess, excess + 1):
            yield longest.with_args(FEET.to(feet)), command
    yield longest, command
    yield (longest,)


MOVE = Action(
    MOVE_VERB,
    MOVING,
    msg("Move some feet"),
    (FEET, TO, AWAY, BY, FORCE, FREE),
    title=msg("Move"),
    plan=plan_move,
    actor=Actor.ACTS,
    deed=msg("{actor} moves {label} ft"),
    variants=headings,
)
