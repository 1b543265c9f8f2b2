"""Stepping and running."""

from rules.core.model.command import Command
from rules.core.model.state import Combatant, State
from rules.core.protocol.action import Action, Actor
from rules.core.protocol.plan import Plan
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import MOVING
from rules.tempo.budget import ACTING_UNARMED, can_afford, price
from rules.tempo.stance import GRAPPLED, disengage, lose_aim
from rules.text import Word, msg

STEP_METRES = 1


def movement(state: State, who: Combatant) -> int:
    """The farthest move that the budget still allows, in metres."""
    speed = who.fields["speed"]
    if who.down or who.condition(GRAPPLED.id):
        return 0
    if can_afford(state, who, speed):
        return speed
    return STEP_METRES if can_afford(state, who, speed / 2) else 0


def require_free_to_move(actor: Combatant, command: Command) -> None:
    if actor.condition(GRAPPLED.id):
        command.forbid(msg("{name} is grappled and cannot move.", name=actor.name), GRAPPLED)


def plan_move(state: State, command: Command) -> Plan:
    actor = state.who(command.actor)
    require_free_to_move(actor, command)
    speed = actor.fields["speed"]
    cost, metres = (speed, speed) if command.verb == "run" else (speed / 2, STEP_METRES)
    return Plan(price(state, command, cost), label=f"number:{metres}")


def move(tx: Transaction, command: Command, plan: Plan) -> None:
    actor = tx.who(command.actor)
    lose_aim(tx, actor.id)
    disengage(tx, actor.id)


ROWS = (
    Action(
        Word("step", "шаг"),
        MOVING,
        msg("Move 1 m, for half a Speed"),
        ACTING_UNARMED,
        move,
        plan_move,
        Actor.ACTS,
        msg("{actor} steps {label} m"),
    ),
    Action(
        Word("run", "бег"),
        MOVING,
        msg("Move Speed metres, for a whole Speed"),
        ACTING_UNARMED,
        move,
        plan_move,
        Actor.ACTS,
        msg("{actor} runs {label} m"),
    ),
)
