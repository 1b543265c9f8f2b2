"""Checks that a stored history can be played with, which its checksums alone do not show.

No step is decided again here, since it may have been played under rules that have since changed. This reads
every step whole, which is slow, so it is asked only once something has broken.
"""

from rules.core.model.combatant import Combatant
from rules.core.model.state import State
from rules.core.protocol.system import system_of
from rules.core.syntax.param import Scope
from rules.core.syntax.tokens import Token
from tracker.history.records import Amendment, Record, Step
from tracker.history.steps import require_everyone_in_order
from tracker.history.tree import History


def audit_latest(history: History, record: Record) -> None:
    """Raise unless the steps of the record just applied have known verbs and lead to playable states."""
    steps = record.steps if isinstance(record, Amendment) else (record,) if isinstance(record, Step) else ()
    actions = system_of(history.origin).actions
    for number, step in enumerate(steps, history.at - len(steps) + 1):
        if any(one.verb not in actions for one in (step.command, *step.command.parts)):
            raise ValueError(step.command)
        audit_state(history.state_at(number), history.state_at(number - 1))


def audit_state(state: State, sound: State) -> None:
    """Raise unless a state can be played with. Only what differs from the `sound` state is checked."""
    for name, rule in system_of(state).house_rules.items():
        value = state.rules[name]
        if value != sound.rules[name] and rule.param.parse(Token(str(value)), Scope(state)) != value:
            raise ValueError(name)
    require_everyone_in_order(state)
    for who in state.combatants.values():
        if who != sound.combatants.get(who.id):
            _audit_combatant(state, who)


def _audit_combatant(state: State, who: Combatant) -> None:
    system = system_of(state)
    if system.default_fields.keys() - who.fields.keys():
        raise ValueError(who)
    system.views.json_fields(state, who)
    system.views.problems(state, who)
    list(system.views.badges(state, who))
    list(system.views.status_lines(state, who))
