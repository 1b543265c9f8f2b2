"""Stepping and running."""

from functools import partial
from typing import Any

from rules.core.mechanics.moves import HEADING, destination, headings
from rules.core.mechanics.targets import distance_between, melee_reach
from rules.core.mechanics.values import rule_count
from rules.core.model.combatant import Combatant
from rules.core.model.command import Command
from rules.core.model.entries import MOVE
from rules.core.model.geometry import distance
from rules.core.model.labels import NUMBER_LABEL
from rules.core.model.state import State
from rules.core.protocol.action import Action, Actor
from rules.core.protocol.keys import HouseRule
from rules.core.protocol.plan import Plan
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import MOVING
from rules.tempo import numbers
from rules.tempo.budget import ACTING_UNARMED, can_afford, listed_price
from rules.tempo.costs import cost_or_nothing
from rules.tempo.stance import AIM, ENGAGED, disengage, part
from rules.tempo.weapons import TempoWeapon
from rules.text import Word, msg


def movement(state: State, who: Combatant) -> int:
    """Return the farthest move that the budget still allows, in metres."""
    if who.down or who.out or who.forbidding(MOVE.id):
        return 0
    ways = (RUN, numbers.RUN_COST, numbers.RUN_LENGTH), (STEP, numbers.STEP_COST, numbers.STEP_LENGTH)
    lengths = [
        rule_count(state, length, who)
        for action, cost, length in ways
        if not who.forbidding(action.id) and can_afford(state, who, cost_or_nothing(state, cost, who))
    ]
    return max(lengths, default=0)


def plan_move(cost: HouseRule[Any], length: HouseRule[Any], state: State, command: Command) -> Plan:
    actor = state.who(command.actor)
    metres = rule_count(state, length, actor)
    end = destination(state, command, metres)
    covered = distance(actor.at, end) if actor.at and end else metres
    return Plan(listed_price(cost, state, command), NUMBER_LABEL.of(covered), destination=end)


def leave_melee(tx: Transaction, command: Command, plan: Plan) -> None:
    """Take away the aim of someone who moves, and end its melee."""
    actor = tx.who(command.actor)
    tx.set_tracks(actor.id, {AIM: 0})
    disengage(tx, actor.id)


def on_placed(tx: Transaction, who: int) -> None:
    """End the melee of someone who was placed with each foe where neither can now reach the other."""
    placed = tx.who(who)
    engaged = placed.condition(ENGAGED)
    for foe in map(tx.who, engaged.others if engaged else ()):
        weapons = [one for side in (placed, foe) for one in side.every(TempoWeapon) if one.is_melee]
        if (distance_between(placed, foe) or 0) > max(melee_reach(tx.state, one) for one in (None, *weapons)):
            part(tx, who, foe.id)


STEP = Action(
    Word("step", "шаг"),
    MOVING,
    msg("Move a little way"),
    (*HEADING, *ACTING_UNARMED),
    title=msg("Step"),
    plan=partial(plan_move, numbers.STEP_COST, numbers.STEP_LENGTH),
    handler=leave_melee,
    kinds=(MOVE.id,),
    actor=Actor.ACTS,
    deed=msg("{actor} steps {label} m"),
    variants=headings,
)
RUN = Action(
    Word("run", "бег"),
    MOVING,
    msg("Move a long way"),
    (*HEADING, *ACTING_UNARMED),
    title=msg("Run"),
    plan=partial(plan_move, numbers.RUN_COST, numbers.RUN_LENGTH),
    handler=leave_melee,
    kinds=(MOVE.id,),
    actor=Actor.ACTS,
    deed=msg("{actor} runs {label} m"),
    variants=headings,
)
ROWS = (STEP, RUN)
