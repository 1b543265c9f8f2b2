"""How conditions count down, deal damage and end."""

from attrs import evolve

from rules.core.engine.resolve import score_of
from rules.core.mechanics.health import deal
from rules.core.model.entries import Condition
from rules.core.model.events import ConditionEnded, ConditionSet
from rules.core.model.state import State
from rules.core.protocol.plan import Blow
from rules.core.protocol.transaction import Transaction
from rules.dice.notation import parse_dice
from rules.dice.roller import DMG


def begin_turn(tx: Transaction, who: int) -> None:
    count_down(tx, who)
    suffer(tx, who)


def count_down(tx: Transaction, who: int | None) -> None:
    """Begin a turn for the conditions that count the turns of `who`, or for all of them."""
    for bearer, condition in _timed_by(tx.state, who):
        if condition.rounds == 1 and condition.until_start:
            end_condition(tx, bearer, condition.label)
        elif condition.rounds:
            # Ending another's share of it, just above, may have changed it.
            current = tx.state.combatants[bearer].condition(condition.label)
            if current:
                tx.emit(ConditionSet(bearer, evolve(current, rounds=condition.rounds - 1), quiet=True))


def expire(tx: Transaction, who: int | None) -> None:
    """End a turn for the conditions that count the turns of `who`, or for all of them."""
    for bearer, condition in _timed_by(tx.state, who):
        if condition.rounds == 0:
            end_condition(tx, bearer, condition.label)


def suffer(tx: Transaction, who: int) -> None:
    for condition in tx.state.combatants[who].conditions:
        if condition.dot:
            dice, cause = parse_dice(condition.dot), f"condition:{condition.label}"
            draw = tx.draw(dice, DMG, cause, who) if dice.pools else None
            deal(tx, Blow(who, dice), score_of(dice, draw), cause)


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
            rest = tuple(one for one in shared.others if one != who)
            if rest:
                tx.emit(ConditionSet(other, evolve(shared, others=rest), quiet=True))
            else:
                tx.emit(ConditionEnded(other, shared.label, quiet))


def _timed_by(state: State, who: int | None) -> list[tuple[int, Condition]]:
    return [
        (bearer.id, condition)
        for bearer in state.combatants.values()
        for condition in bearer.conditions
        if condition.rounds is not None and _counts(state, who, condition.of or bearer.id)
    ]


def _counts(state: State, who: int | None, timer: int) -> bool:
    """A reserve has no turns, not even when everyone's are counted at once."""
    return not state.combatants[timer].reserve if who is None else who == timer
