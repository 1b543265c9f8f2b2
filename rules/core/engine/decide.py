"""`decide` turns a command into events, or refuses it. It is the only place where dice are rolled."""

from collections.abc import Iterator
from itertools import count

from attrs import frozen

from rules.core.model.command import Command
from rules.core.model.events import Acted, Event
from rules.core.model.state import State
from rules.core.protocol.action import Action, Actor
from rules.core.protocol.plan import NOTHING_TO_PLAN, Plan
from rules.core.protocol.system import system_of
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import OVERRULINGS
from rules.dice.roller import DiceRoller
from rules.text import Refusal, msg


@frozen(slots=False)
class Decision:
    """`command` has its actor and every choice pinned; `state` is the old one with `events` applied."""

    command: Command
    events: list[Event]
    state: State


def decide(
    state: State, command: Command, roller: DiceRoller, fresh_ids: Iterator[int] | None = None
) -> Decision:
    system = system_of(state)
    action = system.actions[command.verb]
    command, plan = prepare(state, command)
    roller.load(command.args)
    tx = Transaction(state, roller, fresh_ids or _ids_after(state))
    if action.deed:
        tx.emit(_deed(action, command, plan))
    action.handler(tx, command, plan)
    if action.actor is Actor.ACTS:
        system.settle(tx, command, plan)
    roller.refuse_leftovers()
    return Decision(command, tx.events, tx.state)


def prepare(state: State, command: Command) -> tuple[Command, Plan]:
    """All of deciding that needs no dice: the pinned command and its plan, or a refusal."""
    command, plan = draft(state, command)
    permit(state, command, plan)
    return command, plan


def draft(state: State, command: Command) -> tuple[Command, Plan]:
    """The plan, whether or not the actor can carry it out now."""
    action = system_of(state).actions[command.verb]
    if action.actor is not Actor.NONE:
        command = _with_actor(state, command, action)
    plan = action.plan(state, command) if action.plan else NOTHING_TO_PLAN
    if plan.chosen and not plan.chosen.items() <= command.args.items():
        command = command.with_args(plan.chosen)
    return command, plan


def permit(state: State, command: Command, plan: Plan) -> None:
    if system_of(state).actions[command.verb].actor is Actor.ACTS:
        actor = state.who(command.actor)
        if not actor.hp:
            command.forbid(msg("{name} is down and cannot act.", name=actor.name), msg("is down"))
        system_of(state).afford(state, command, plan)


def _with_actor(state: State, command: Command, action: Action) -> Command:
    turn = state.fight.turn
    if command.actor is not None:
        actor = state.who(command.actor)
        if command.in_turn and actor.id != turn:
            raise Refusal(msg("{name} no longer has the turn.", name=actor.name))
        return command
    actor_id = command.args.get("by", turn)
    if actor_id is None and action.actor is Actor.TURN:
        raise Refusal(msg("The fight has not begun. “start” begins it."))
    if actor_id is None:
        raise Refusal(msg("Nobody has the turn. Name the actor with by=, or “start” the fight."))
    return Command(command.verb, command.args, state.who(actor_id).id, actor_id == turn)


def _deed(action: Action, command: Command, plan: Plan) -> Acted:
    assert command.actor is not None
    options = tuple(
        [
            key if value is True else f"{key}={value:g}"
            for key, value in command.args.items()
            if value is True or key in OVERRULINGS
        ]
    )
    part_of_turn = command.in_turn and action.actor is Actor.ACTS
    return Acted(command.actor, command.verb, plan.cost, part_of_turn, plan.target, plan.label, options)


def _ids_after(state: State) -> Iterator[int]:
    yield from count(max(state.combatants, default=0) + 1)
