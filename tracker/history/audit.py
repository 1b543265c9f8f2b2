"""Checks that a stored history can be played with, which its checksums alone do not show.

No step is decided again here, since it may have been played under rules that have since changed. This reads
every step whole, which is slow, so it is asked only once something has broken.
"""

from typing import Any

from rules.core.definitions.defining import FOR, command_making
from rules.core.model.abilities import own_definitions
from rules.core.model.combatant import Combatant
from rules.core.model.definitions import Definition
from rules.core.model.state import State
from rules.core.protocol.system import system_of
from rules.core.syntax.binder import check_together
from rules.core.syntax.param import Param, Scope
from rules.core.syntax.tokens import Token
from rules.core.syntax.words import Choice
from tracker.history.records import Amendment, Record, Step
from tracker.history.steps import require_everyone_in_order
from tracker.history.tree import History


def audit_latest(history: History, record: Record) -> None:
    """Raise unless the steps of the record just applied have known verbs and lead to playable states."""
    steps = record.steps if isinstance(record, Amendment) else (record,) if isinstance(record, Step) else ()
    for number, step in enumerate(steps, history.at - len(steps) + 1):
        actions = system_of(history.state_at(number - 1)).actions
        if any(one.verb not in actions for one in (step.command, *step.command.parts)):
            raise ValueError(step.command)
        audit_state(history.state_at(number), history.state_at(number - 1))


def audit_state(state: State, sound: State) -> None:
    """Raise unless a state can be played with. Only what differs from the `sound` state is checked."""
    for name, rule in system_of(state).house_rules.items():
        value = state.rules[name]
        if value != sound.rules[name] and not _could_be_typed(state, rule.param, value):
            raise ValueError(name)
    if state.definitions is not sound.definitions or state.rules != sound.rules:
        for definition in state.definitions.items:
            if definition != sound.definitions.with_key(definition.key):
                _audit_definition(state, definition)
        system_of(state).hooks.check_rules(state, None)
    require_everyone_in_order(state)
    for who in state.combatants.values():
        if who != sound.combatants.get(who.id):
            _audit_combatant(state, who)


def _audit_definition(state: State, definition: Definition) -> None:
    command = command_making(definition)
    row = system_of(state).actions[command.verb]
    for key, value in command.args.items():
        if key == FOR.id or not (param := row.param(key)) or not _could_be_typed(state, param, value):
            raise ValueError(definition)
    check_together(row, command.args)


def _could_be_typed(state: State, param: Param[Any], value: object) -> bool:
    """A label may be read back in another spelling, so only numbers and the types of values are compared."""

    def shape(one: object) -> object:
        return tuple(map(shape, one)) if isinstance(one, tuple) else (type(one), isinstance(one, str) or one)

    read = param.parse(Token(param.write(value, Scope(state))), Scope(state))
    return (
        read == value
        if isinstance(param, Choice) and not param.open and not param.defined
        else shape(read) == shape(value)
    )


def _audit_combatant(state: State, who: Combatant) -> None:
    system = system_of(state)
    if system.default_fields.keys() - who.fields.keys():
        raise ValueError(who)
    for definition in own_definitions(who):
        _audit_definition(state, definition)
    system.hooks.check_rules(state, who)
    system.views.json_fields(state, who)
    system.views.problems(state, who)
    list(system.views.badges(state, who))
    list(system.views.status_lines(state, who))
