"""Meditation: it lifts strain, at once outside a fight, and in one only if nothing disturbs it."""

from rules.core.mechanics.conditions import end_condition
from rules.core.model.command import Command
from rules.core.model.entries import Condition
from rules.core.model.events import ConditionSet
from rules.core.model.state import State
from rules.core.protocol.action import Action, Actor
from rules.core.protocol.plan import Plan
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import BY, FORCE, FREE, ROLLING
from rules.pentad.checks import STEPS, action_check, action_roll, roll_check
from rules.pentad.time import REST_RECOVERY, recover
from rules.pentad.turn import MEDITATING, close_combo, price
from rules.text import Word, msg

NOISE_OF_BATTLE = -5
MAGIC = msg("Magic")


def plan_meditation(state: State, command: Command) -> Plan:
    roll = action_roll(state, command, "meditation", ("noise", NOISE_OF_BATTLE if state.fight.round else 0))
    return Plan(price(state, command), check=action_check(command, roll, ("difficulty", STEPS["simple"])))


def meditate(tx: Transaction, command: Command, plan: Plan) -> None:
    checked = roll_check(tx, plan.check)
    if checked.success and tx.state.fight.round:
        tx.emit(ConditionSet(checked.who, Condition(MEDITATING.id)))
    elif checked.success:
        tx.mark(checked.who, strain=0)
        recover(tx, checked.who, REST_RECOVERY)


def disturb(tx: Transaction, who: int) -> None:
    end_condition(tx, who, MEDITATING.id)


def complete(tx: Transaction, who: int, resuming: bool = False) -> None:
    if tx.state.combatants[who].condition(MEDITATING.id):
        end_condition(tx, who, MEDITATING.id, quiet=True)
        tx.mark(who, strain=0)


def on_fight_end(tx: Transaction) -> None:
    for who in tx.state.combatants:
        close_combo(tx, who)
        complete(tx, who)


ROWS = (
    Action(
        Word("meditate", "медитация", ("медитировать",)),
        MAGIC,
        msg("Meditate to lift strain"),
        (*ROLLING, BY, FORCE, FREE),
        meditate,
        plan_meditation,
        Actor.ACTS,
        msg("{actor} meditates"),
        lambda state, actor: [{}] if actor.track("strain") else [],
    ),
)
