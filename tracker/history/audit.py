"""Whether the rules could have written a history. A checksum says only that nobody changed it by accident.

This is slow, and a step played under older rules may fail it, so it is asked only once something has broken.
"""

from functools import partial

from rules.core.model.events import TurnPassed
from rules.core.model.state import State
from rules.core.protocol.action import Actor
from rules.core.protocol.system import scheduler_of, system_of
from rules.core.protocol.transaction import NewIds, Transaction
from rules.core.syntax.param import Scope
from rules.core.syntax.tokens import Token
from rules.dice.roller import DiceRoller
from tracker.history.records import Amendment, Record, Step
from tracker.history.steps import make_step
from tracker.history.tree import History


def audit_origin(state: State) -> None:
    """Raises unless the header's house rules and carried-over party can be played with."""
    system = system_of(state)
    for name, rule in system.house_rules.items():
        if rule.param.parse(Token(str(state.rules[name])), Scope(state)) != state.rules[name]:
            raise ValueError(name)
    scheduler_of(state).order(state)
    for who in state.combatants.values():
        if system.default_fields.keys() - who.fields.keys():
            raise ValueError(who)
        system.views.json_fields(state, who)
        system.views.problems(who)
        list(system.views.badges(who))
        list(system.views.status_lines(state, who))


def audit_latest(history: History, record: Record) -> None:
    """Raises unless the record just applied holds what its commands and dice lead to."""
    steps = record.steps if isinstance(record, Amendment) else (record,) if isinstance(record, Step) else ()
    for before, step in enumerate(steps, history.at - len(steps)):
        roller = DiceRoller(history.seed, step.first_draw, step.dice, asks=False)
        ids, is_idle = NewIds(in_order=step.minted), partial(_passed_in, step)
        again, _ = make_step(history.state_at(before), step.command, roller, ids, is_idle)
        passes_the_turn = system_of(history.origin).actions[step.command.verb].actor is Actor.TURN
        if (again.command, again.events) != (step.command, step.events) or (
            passes_the_turn and not step.command.in_turn
        ):
            raise ValueError(step)


def _passed_in(step: Step, tx: Transaction) -> bool:
    return len(tx.events) < len(step.events) and type(step.events[len(tx.events)]) is TurnPassed
