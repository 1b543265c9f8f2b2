"""`decide` turns a command into events, or refuses it. It is the only place where dice are rolled."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.core.engine.planning import deed_of, prepare, split
from rules.core.engine.resolve import roll_plan
from rules.core.mechanics import zones
from rules.core.mechanics.counters import spending, use_ability
from rules.core.mechanics.endings import lift_those_ended_by
from rules.core.mechanics.presence import keep_the_turn_going
from rules.core.mechanics.targets import centre_of
from rules.core.model.command import Command
from rules.core.model.events import (
    Checked,
    Event,
    Joined,
    Placed,
    ReactionsSet,
    Replaced,
    Stocked,
    TurnBegan,
    TurnPassed,
    Unstocked,
)
from rules.core.model.moments import LEFT, Cause
from rules.core.model.state import State
from rules.core.protocol.action import Action, Actor
from rules.core.protocol.plan import Plan
from rules.core.protocol.system import scheduler_of, system_of
from rules.core.protocol.transaction import IsIdle, NewIds, Transaction
from rules.dice.roller import DiceRoller
from rules.text import Text, msg

_ANY_IDS = NewIds()


class Decision(NamedTuple):
    """What a command came to: itself with its actor and choices pinned, its events, and the new state."""

    command: Command
    events: list[Event]
    state: State
    remarks: list[Text]


def decide(
    state: State, command: Command, roller: DiceRoller, ids: NewIds = _ANY_IDS, is_idle: IsIdle | None = None
) -> Decision:
    def attempt() -> Decision:
        tx = Transaction(state, roller, ids, is_idle)
        tx.verb = command.verb
        if state.reactions and not system_of(state).actions[command.verb].takes_reactions:
            tx.emit(ReactionsSet())
        pinned = run(tx, command)
        if roller.rolled_unasked:
            tx.remarks.append(
                msg("A trigger's real dice were rolled by the tracker. Only “next” takes them.")
            )
        return Decision(pinned.with_args(tx.chosen) if tx.chosen else pinned, tx.events, tx.state, tx.remarks)

    return roller.serve(command.args, attempt)


def run(tx: Transaction, command: Command) -> Command:
    """Carry out a command within a transaction, and return it pinned."""
    if whole := split(tx.state, command):
        for part in whole[1]:
            carry_out(tx, *prepare(tx.state, part))
        return whole[0]
    command, plan = prepare(tx.state, command)
    carry_out(tx, command, plan)
    return command


def carry_out(tx: Transaction, command: Command, plan: Plan) -> None:
    """Do a simple action that is already planned and permitted."""
    system = system_of(tx.state)
    action, first_event, before = system.actions[command.verb], len(tx.events), tx.state
    takes_part = action.actor is Actor.ACTS
    begin_action(tx, action, command, plan)
    if takes_part and command.actor and tx.state.combatants[command.actor].conditions:
        lift_those_ended_by(tx, command.actor, *action.kinds)
    if action.handler:
        action.handler(tx, command, plan)
    else:
        roll_plan(tx, plan)
    finish_action(tx, command, plan, before, first_event)
    own_events = tx.events[first_event:]
    if tx.causes:
        system.hooks.react(tx)
    if takes_part:
        system.hooks.settle(tx, command, plan, own_events)
    if tx.state.fight.turn is None:
        keep_the_turn_going(tx)
    if tx.is_idle and any(type(event) is TurnBegan for event in tx.events[first_event:]):
        while (who := tx.state.fight.turn) and tx.is_idle(tx):
            tx.emit(TurnPassed(who))
            scheduler_of(tx.state).end_turn(tx)


def begin_action(tx: Transaction, action: Action, command: Command, plan: Plan) -> None:
    """Tell of an action, pay for it, and make its move."""
    if command.actor is None:
        return
    actor = tx.state.combatants[command.actor]
    if action.deed:
        tx.emit(deed_of(tx.state, action, command, plan))
    for event in spending(tx.state, actor, plan.spends) if plan.spends else ():
        tx.emit(event)
    if plan.destination:
        tx.emit(Placed(actor.id, plan.destination, quiet=True))
        tx.causes.append(Cause(LEFT, actor.id, start=actor.at))


def finish_action(tx: Transaction, command: Command, plan: Plan, before: State, first_event: int) -> None:
    """Use up what an action needed, make its zone, and let the zones follow all that it changed."""
    if command.actor and (ability := plan.ability):
        for used in plan.used_abilities:
            use_ability(tx, command.actor, used)
        lands = ability.leaves and not _has_failed(plan, tx.events[first_event:])
        if lands and (centre := centre_of(tx.state, command, ability, tx.who(command.actor).at)):
            zones.leave_behind(tx, ability, centre)
    if (before.stock and zones.zones_of(before)) or (tx.state.stock and zones.zones_of(tx.state)):
        _settle_zones(tx, tx.events[first_event:])


def _settle_zones(tx: Transaction, events: Sequence[Event]) -> None:
    everyone = tx.state.combatants
    is_wide = not {Stocked, Unstocked, Joined, Replaced}.isdisjoint(map(type, events))
    touched = everyone if is_wide else dict.fromkeys(getattr(event, "who", 0) for event in events)
    zones.settle(tx, [everyone[who] for who in touched if who in everyone])


def _has_failed(plan: Plan, events: Sequence[Event]) -> bool:
    """Whether the actor's own check failed, as that of a spell may."""
    return plan.check is not None and not next(one.success for one in events if type(one) is Checked)
