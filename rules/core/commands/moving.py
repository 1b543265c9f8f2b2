"""Moving any distance that the turn has left, as in Pentad, or with a pool that is called “move”."""

from collections.abc import Callable, Iterator, Sequence

from attrs import evolve

from rules.core.mechanics.moves import AWAY, HEADING, TO, destination, headings
from rules.core.mechanics.targets import aimed_distance, melee_reach
from rules.core.model.combatant import Combatant
from rules.core.model.command import Command
from rules.core.model.entries import MOVE
from rules.core.model.geometry import distance
from rules.core.model.labels import NUMBER_LABEL
from rules.core.model.state import State
from rules.core.protocol.action import Action, Actor
from rules.core.protocol.plan import Plan
from rules.core.protocol.system import FEET, Scale
from rules.core.syntax.common import AT, BY, FORCE, FREE, MOVING, TARGET, forbid
from rules.core.syntax.numbers import Number
from rules.text import Refusal, Word, msg

MOVE_VERB = Word(MOVE.id, "идти", ("движение", "переместиться"), prose="движение")
HOW_FAR = Number(
    Word("feet", "футы", ("metres", "метры")), msg("how far"), 1, title=msg("Distance"), unless=HEADING
).leading()
Distance = Callable[[State, Combatant], int]


def move_row(scale: Scale, left_to_move: Distance, whole_move: Distance, pool: str = "") -> Action:
    """Make a system's `move` command. The distance is the plan's cost, or else it is spent from `pool`."""

    def plan_move(state: State, command: Command) -> Plan:
        actor, length = state.who(command.actor), HOW_FAR.get(command)
        is_counted = bool(state.fight.round if pool else command.in_turn) and not FREE.of(command)
        left = (left_to_move if is_counted else whole_move)(state, actor)
        if (length or 1) > left and is_counted and actor.hp and not actor.forbidding(MOVE.id):
            problem = msg("{name} can move only {left} more.", name=actor.name, left=scale.length(left))
            forbid(command, problem, msg("no movement left") if not left else None)
        end = destination(state, command, length or left or whole_move(state, actor))
        if length is None:
            if actor.at is None or end is None:
                raise Refusal(msg("Without places on the field, say how far."), msg("needs a distance"))
            length = distance(actor.at, end)
        covered, paid = distance(actor.at, end) if actor.at and end else length, length if is_counted else 0
        spends = ((pool, min(paid, left)),) if pool and paid else ()
        return Plan(0 if pool else paid, NUMBER_LABEL.of(covered), destination=end, spends=spends)

    return Action(
        MOVE_VERB,
        MOVING,
        msg("Move some of the distance that the turn has left"),
        (HOW_FAR, TO, AWAY, BY, FORCE, FREE),
        title=msg("Move"),
        plan=plan_move,
        actor=Actor.ACTS,
        kinds=(MOVE.id,),
        deed=msg("{actor} moves {label} ft") if scale is FEET else msg("{actor} moves {label} m"),
        variants=headings,
    )


def ways_to_close_in(state: State, command: Command, excess: int) -> Iterator[Sequence[Command]]:
    """Yield ways to reach a target: a move that is just long enough and the action, or the longest move."""
    heading = TO.to(AT.of(command) if AT.given(command) else TARGET.ids(command)[0])
    longest = evolve(command, verb=MOVE_VERB.id, args=heading)
    apart = aimed_distance(state, command, state.who(command.actor).at) or 0
    if apart - excess > melee_reach(state):
        # A move is rounded, and may fall a little short.
        for length in (excess, excess + 1):
            yield longest.with_args(HOW_FAR.to(length)), command
    yield longest, command
    yield (longest,)
