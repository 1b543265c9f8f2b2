"""All of deciding that needs no dice: who acts, what the action would do, and whether it may."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from rules.core.mechanics import zones
from rules.core.mechanics.counters import require_enough, spending
from rules.core.mechanics.endings import lift_those_ended_by
from rules.core.mechanics.targets import OutOfReach
from rules.core.model.apply import apply_event, apply_events
from rules.core.model.combatant import WAYS_OUT
from rules.core.model.command import Command
from rules.core.model.entries import MOVE
from rules.core.model.events import Acted, Placed
from rules.core.model.memo import Memo
from rules.core.model.state import State
from rules.core.protocol.action import Action, Actor, Planned
from rules.core.protocol.plan import NOTHING_TO_PLAN, Plan
from rules.core.protocol.system import hooks_of, system_of
from rules.core.protocol.transaction import NewIds, Transaction
from rules.core.syntax.common import APPROACH, BY, forbid
from rules.core.syntax.names import only_one
from rules.dice.roller import DiceRoller
from rules.text import Refusal, msg, word_for

_DEEDS = Memo[Acted]()


def prepare(state: State, command: Command) -> tuple[Command, Plan]:
    """Plan a command and check that it is allowed. Returns it pinned, with its plan."""
    command, plan = draft(state, command)
    permit(state, command, plan)
    return command, plan


def draft(state: State, command: Command) -> tuple[Command, Plan]:
    """Plan a command, whether or not the actor can carry it out now."""
    action = system_of(state).actions[command.verb]
    if action.actor is not Actor.NONE:
        command = with_actor(state, command, action)
    plan = action.plan(state, command) if action.plan else NOTHING_TO_PLAN
    if plan.chosen and not plan.chosen.items() <= command.args.items():
        command = command.with_args(plan.chosen)
    return command, plan


def permit(state: State, command: Command, plan: Plan) -> None:
    system = system_of(state)
    if (action := system.actions[command.verb]).actor is Actor.ACTS:
        actor = state.who(command.actor)
        if actor.out:
            why = word_for(actor.out, WAYS_OUT)
            forbid(
                command,
                msg("{name} is out of the fight ({why}) and cannot act.", name=actor.name, why=why),
                why,
            )
        if not actor.hp:
            forbid(command, msg("{name} is down and cannot act.", name=actor.name), msg("is down"))
        if condition := actor.forbidding(action.id, *action.kinds):
            label = word_for(condition.label, system.vocabulary.conditions)
            is_held = MOVE.id in condition.forbids and MOVE.id in action.kinds
            problem = (
                msg("{name} cannot move: {label}.") if is_held else msg("{name} cannot do that: {label}.")
            )
            forbid(command, problem.fill(name=actor.name, label=label), label)
        require_enough(state, command, plan)
        system.hooks.afford(state, command, plan)


def with_actor(state: State, command: Command, action: Action) -> Command:
    turn = state.fight.turn
    if command.actor is not None:
        actor = state.who(command.actor)
        if (command.in_turn or action.actor is Actor.TURN) and actor.id != turn:
            raise NotInTurn(msg("{name} no longer has the turn.", name=actor.name))
        return command
    if named := BY.among(state, command):
        actor = only_one(named, ",".join(who.name for who in named))
        return command.acted_by(actor.id, in_turn=actor.id == turn)
    if turn is None and action.actor is Actor.TURN:
        raise Refusal(msg("The fight has not begun. “start” begins it."))
    if turn is None:
        raise Refusal(msg("Nobody has the turn. Name the actor with by=, or “start” the fight."))
    return command.acted_by(turn, in_turn=True)


class NotInTurn(Refusal):
    """A stored command was made in its actor's turn, and someone else has the turn now."""


def split(state: State, command: Command) -> tuple[Command, Sequence[Command]] | None:
    """Split a group's check, or an action that closes in first, into the pinned whole and its parts."""
    if APPROACH.of(command):
        whole = with_actor(state, command, system_of(state).actions[command.verb])
        return whole, _closing_in(state, whole)[0]
    if BY.given(command) and is_for_a_group(state, command):
        return command, [command.acted_by(who, in_turn=False) for who in BY.ids(command)]
    return None


def is_for_a_group(state: State, command: Command) -> bool:
    """Whether a group makes this check. A side or a pattern is a group even when it matches only one."""
    return system_of(state).actions[command.verb].for_groups and (
        len(BY.ids(command)) > 1 or BY.id in command.patterns
    )


def plans_of(state: State, command: Command) -> Iterator[Planned]:
    """The plan of each simple action in a command, all of them permitted."""
    action = system_of(state).actions[command.verb]
    if action.inner_plans:
        yield from action.inner_plans(state, with_actor(state, command, action))
    elif APPROACH.of(command):
        commands, planned = _closing_in(state, with_actor(state, command, action))
        yield from planned or _in_sequence(state, commands)
    else:
        parts = split(state, command)
        yield from _in_sequence(state, parts[1] if parts else [command])


def deed_of(state: State, action: Action, command: Command, plan: Plan) -> Acted:
    """Make the event of an action. It is remembered, as a forecast carries the same plan out many times."""
    part_of_turn = command.in_turn and action.actor is Actor.ACTS
    actions = hooks_of(state).actions_in(state, command, plan) if part_of_turn else 0
    if known := _DEEDS.get(key := (id(command), id(plan), actions)):
        return known[0]
    assert command.actor is not None
    options, others = [], []
    for name, value in command.args.items():
        if value is True or name in action.overrulings:
            options.append(Acted.option(name, value))
    for effect in plan.effects:
        if effect.target not in (plan.target, command.actor):
            others.append(effect.target)
    deed = Acted(
        command.actor,
        command.verb,
        plan.cost,
        part_of_turn,
        plan.target,
        plan.label,
        tuple(options),
        tuple(others),
        plan.trigger,
        actions,
    )
    return _DEEDS.keep(key, deed, (command, plan)) if part_of_turn else deed


def once_paid_for(planned: Planned) -> State:
    """The state with an action's cost and its move taken, and none of its dice rolled."""
    state, command, plan = planned.state, planned.command, planned.plan
    if command.actor is None:
        return state
    state = apply_event(state, deed_of(state, system_of(state).actions[command.verb], command, plan))
    state = apply_events(state, spending(state, state.who(command.actor), plan.spends))
    if plan.destination is None:
        return state
    state = apply_event(state, Placed(command.actor, plan.destination))
    if not (state.stock or state.who(command.actor).conditions):
        return state
    tx = Transaction(state, DiceRoller(seed=0), NewIds())
    lift_those_ended_by(tx, command.actor, MOVE.id)
    zones.settle(tx, [tx.who(command.actor)])
    return tx.state


def _in_sequence(state: State, commands: Sequence[Command]) -> list[Planned]:
    planned: list[Planned] = []
    for command in commands:
        state = once_paid_for(planned[-1]) if planned else state
        planned.append(Planned(state, *prepare(state, command)))
    return planned


def _closing_in(state: State, whole: Command) -> tuple[Sequence[Command], list[Planned]]:
    """The commands that close in and then act, and their plans if finding them has made those."""
    command = whole.without(APPROACH.id)
    try:
        draft(state, command)
    except OutOfReach as too_far:
        for commands in hooks_of(state).ways_to_close_in(state, command, too_far.excess):
            with suppress(Refusal):
                return commands, _in_sequence(state, commands)
        raise
    return [command], []
