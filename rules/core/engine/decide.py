"""`decide` turns a command into events, or refuses it. It is the only place where dice are rolled."""

from attrs import frozen

from rules.core.engine.planning import deed_of, prepare, split
from rules.core.engine.resolve import roll_plan
from rules.core.mechanics.abilities import use_ability
from rules.core.model.command import Command
from rules.core.model.events import Event, Placed, TurnBegan, TurnPassed
from rules.core.model.state import State
from rules.core.protocol.action import Actor
from rules.core.protocol.plan import Plan
from rules.core.protocol.system import scheduler_of, system_of
from rules.core.protocol.transaction import IsIdle, NewIds, Transaction
from rules.dice.roller import DiceRoller
from rules.text import Text

_ANY_IDS = NewIds()


@frozen
class Decision:
    """`command` has its actor and every choice pinned; `state` is the old one with `events` applied."""

    command: Command
    events: list[Event]
    state: State
    remarks: list[Text]


def decide(
    state: State, command: Command, roller: DiceRoller, ids: NewIds = _ANY_IDS, is_idle: IsIdle | None = None
) -> Decision:
    def attempt() -> Decision:
        tx = Transaction(state, roller, ids, is_idle)
        pinned = run(tx, command)
        return Decision(pinned.with_args(tx.chosen) if tx.chosen else pinned, tx.events, tx.state, tx.remarks)

    return roller.serve(command.args, attempt)


def run(tx: Transaction, command: Command) -> Command:
    """Carry out a command within a transaction, and return it pinned."""
    if whole := split(tx.state, command):
        for part in whole[1]:
            _run_simple(tx, part)
        return whole[0]
    return _run_simple(tx, command)


def _run_simple(tx: Transaction, command: Command) -> Command:
    command, plan = prepare(tx.state, command)
    carry_out(tx, command, plan)
    return command


def carry_out(tx: Transaction, command: Command, plan: Plan) -> None:
    """Do a simple action that is already planned and permitted."""
    system = system_of(tx.state)
    action, first_event = system.actions[command.verb], len(tx.events)
    if action.deed:
        tx.emit(deed_of(action, command, plan))
    if plan.destination and command.actor:
        tx.emit(Placed(command.actor, plan.destination, quiet=True))
    if action.handler:
        action.handler(tx, command, plan)
    else:
        roll_plan(tx, plan)
    if plan.ability and command.actor:
        use_ability(tx, command.actor, plan.ability)
    if action.actor is Actor.ACTS:
        system.hooks.settle(tx, command, plan, tx.events[first_event:])
    if tx.is_idle and any(type(event) is TurnBegan for event in tx.events[first_event:]):
        while (who := tx.state.fight.turn) and tx.is_idle(tx):
            tx.emit(TurnPassed(who))
            scheduler_of(tx.state).end_turn(tx)
