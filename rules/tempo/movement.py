"""Stepping and running."""

from rules.core.mechanics.endings import end_condition
from rules.core.mechanics.moves import HEADING, destination, headings
from rules.core.mechanics.targets import distance_between, melee_reach
from rules.core.model.combatant import Combatant
from rules.core.model.command import Command
from rules.core.model.entries import MOVE
from rules.core.model.geometry import distance
from rules.core.model.labels import NUMBER_LABEL
from rules.core.model.state import State
from rules.core.protocol.action import Action, Actor
from rules.core.protocol.plan import Plan
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import MOVING, forbid
from rules.tempo.budget import ACTING_UNARMED, can_afford, price
from rules.tempo.sheet import SPEED, half_speed
from rules.tempo.stance import AIM, ENDED_BY_A_MOVE, ENGAGED, GRAPPLED, disengage, part
from rules.tempo.weapons import TempoWeapon
from rules.text import Word, msg

STEP_METRES = 1


def movement(state: State, who: Combatant) -> int:
    """The farthest move that the budget still allows, in metres."""
    if who.down or who.out or who.condition(GRAPPLED.id) or who.forbidding(MOVE.id):
        return 0
    if can_afford(state, who, SPEED.of(who)):
        return SPEED.of(who)
    return STEP_METRES if can_afford(state, who, half_speed(who)) else 0


def require_free_to_move(actor: Combatant, command: Command) -> None:
    if actor.condition(GRAPPLED.id):
        forbid(command, msg("{name} is grappled and cannot move.", name=actor.name), GRAPPLED)


def plan_step(state: State, command: Command) -> Plan:
    return _move(state, command, half_speed(state.who(command.actor)), STEP_METRES)


def plan_run(state: State, command: Command) -> Plan:
    speed = SPEED.of(state.who(command.actor))
    return _move(state, command, speed, speed)


def _move(state: State, command: Command, cost: float, metres: int) -> Plan:
    actor = state.who(command.actor)
    require_free_to_move(actor, command)
    end = destination(state, command, metres)
    covered = distance(actor.at, end) if actor.at and end else metres
    return Plan(price(state, command, cost), NUMBER_LABEL.of(covered), destination=end)


def leave_melee(tx: Transaction, command: Command, plan: Plan) -> None:
    """Any move loses one's aim and cover, and ends a melee."""
    actor = tx.who(command.actor)
    tx.set_tracks(actor.id, {AIM: 0})
    disengage(tx, actor.id)
    for condition in ENDED_BY_A_MOVE:
        end_condition(tx, actor.id, condition.id)


def on_placed(tx: Transaction, who: int) -> None:
    """A melee ends where neither of the two can reach the other any more."""
    placed = tx.who(who)
    engaged = placed.condition(ENGAGED.id)
    for foe in map(tx.who, engaged.others if engaged else ()):
        weapons = [one for side in (placed, foe) for one in side.every(TempoWeapon) if one.is_melee]
        if (distance_between(placed, foe) or 0) > max(melee_reach(tx.state, one) for one in (None, *weapons)):
            part(tx, who, foe.id)


STEP = Action(
    Word("step", "шаг"),
    MOVING,
    msg("Move 1 m, for half a Speed"),
    (*HEADING, *ACTING_UNARMED),
    title=msg("Step"),
    plan=plan_step,
    handler=leave_melee,
    kinds=(MOVE.id,),
    actor=Actor.ACTS,
    deed=msg("{actor} steps {label} m"),
    variants=headings,
)
RUN = Action(
    Word("run", "бег"),
    MOVING,
    msg("Move Speed metres, for a whole Speed"),
    (*HEADING, *ACTING_UNARMED),
    title=msg("Run"),
    plan=plan_run,
    handler=leave_melee,
    kinds=(MOVE.id,),
    actor=Actor.ACTS,
    deed=msg("{actor} runs {label} m"),
    variants=headings,
)
ROWS = (STEP, RUN)
