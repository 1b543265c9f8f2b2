"""How conditions are given, count down, hurt, heal and end."""

from attrs import evolve

from rules import limits
from rules.core.mechanics.amounts import roll_amount, score_of
from rules.core.mechanics.health import deal, heal
from rules.core.model.combatant import Combatant
from rules.core.model.entries import Condition
from rules.core.model.events import ConditionEnded, ConditionSet, Term
from rules.core.model.labels import CONDITION_LABEL, LabelKind
from rules.core.model.state import State
from rules.core.protocol.plan import Damage
from rules.core.protocol.transaction import Transaction
from rules.dice.notation import parse_dice
from rules.dice.typed_faces import DMG_SLOT

REGENERATION = LabelKind("regen")


def condition_terms(who: Combatant) -> list[Term]:
    return [(CONDITION_LABEL.of(one.label), one.mod) for one in who.conditions if one.mod]


def give_condition(tx: Transaction, who: int, condition: Condition) -> None:
    """It replaces one that has its label."""
    end_condition(tx, who, condition.label, quiet=True)
    limits.check_entries(len(tx.who(who).conditions) + 1)
    tx.emit(ConditionSet(who, condition))


def begin_turn(tx: Transaction, who: int) -> None:
    count_down(tx, who)
    take_effect(tx, who)


def count_down(tx: Transaction, who: int | None) -> None:
    """Begin a turn for the conditions that count the turns of `who`, or for all of them."""
    for bearer, condition in _timed_by(tx.state, who):
        if condition.rounds == 1 and condition.until_start:
            end_condition(tx, bearer, condition.label)
        # Ending another's share of it, just above, may have changed it.
        elif condition.rounds and (current := tx.state.combatants[bearer].condition(condition.label)):
            tx.emit(ConditionSet(bearer, evolve(current, rounds=condition.rounds - 1), quiet=True))


def expire(tx: Transaction, who: int | None) -> None:
    """End a turn for the conditions that count the turns of `who`, or for all of them."""
    for bearer, condition in _timed_by(tx.state, who):
        if condition.rounds == 0:
            end_condition(tx, bearer, condition.label)


def take_effect(tx: Transaction, who: int) -> None:
    """Damage over time, and then regeneration."""
    borne = tx.state.combatants[who].conditions
    for condition in borne:
        if condition.dot:
            dice, cause = parse_dice(condition.dot), CONDITION_LABEL.of(condition.label)
            draw = tx.draw(dice, DMG_SLOT, cause, who) if dice.rolls else None
            deal(tx, who, Damage(dice), score_of(dice, draw), cause)
    for condition in borne:
        if condition.regen and tx.who(who).hp < tx.who(who).max_hp:
            purpose = REGENERATION.of(condition.label)
            heal(tx, who, roll_amount(tx, parse_dice(condition.regen), DMG_SLOT, purpose, who), purpose)


def pass_hours(tx: Transaction, who: Combatant, hours: int) -> None:
    """A length in hours runs down, and one in rounds ends."""
    for condition in who.conditions:
        if condition.hours is not None and condition.hours > hours and condition.rounds is None:
            tx.emit(ConditionSet(who.id, evolve(condition, hours=condition.hours - hours), quiet=True))
        elif condition.hours is not None or condition.rounds is not None:
            end_condition(tx, who.id, condition.label)


def release(tx: Transaction, leaver: int) -> None:
    """Conditions that counted a leaver's turns count their bearers' again."""
    for bearer in tx.state.combatants.values():
        for condition in bearer.conditions:
            if condition.of == leaver:
                tx.emit(ConditionSet(bearer.id, evolve(condition, of=None), quiet=True))


def end_condition(tx: Transaction, who: int, label: str, *, quiet: bool = False) -> None:
    """End a condition if it is there, and with it the bearer's part in the others' share of it."""
    condition = tx.state.combatants[who].condition(label)
    if condition is None:
        return
    tx.emit(ConditionEnded(who, condition.label, quiet))
    for other in condition.others:
        shared = tx.state.combatants[other].condition(label)
        if shared and who in shared.others:
            if rest := tuple(one for one in shared.others if one != who):
                tx.emit(ConditionSet(other, evolve(shared, others=rest), quiet=True))
            else:
                tx.emit(ConditionEnded(other, shared.label, quiet))


def _timed_by(state: State, who: int | None) -> list[tuple[int, Condition]]:
    return [
        (bearer.id, condition)
        for bearer in state.combatants.values()
        for condition in bearer.conditions
        if condition.rounds is not None
        and bearer.out is None
        and _counts(state, who, condition.of or bearer.id)
    ]


def _counts(state: State, who: int | None, timer: int) -> bool:
    """A reserve has no turns, not even when everyone's are counted at once."""
    return state.combatants[timer].present if who is None else who == timer
