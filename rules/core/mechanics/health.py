"""Hit points: taking damage, healing, and temporary points."""

from rules.core.mechanics import cues
from rules.core.mechanics.endings import break_links, lift_those_ended_by
from rules.core.model.combatant import Combatant
from rules.core.model.entries import DOWN, Condition, Link
from rules.core.model.events import Damaged, Event, Healed, Score, Term
from rules.core.model.moments import HEALED, HURT, Cause
from rules.core.model.state import State
from rules.core.protocol.plan import Damage, total_of
from rules.core.protocol.system import hooks_of
from rules.core.protocol.transaction import Transaction
from rules.text import fold

# How much of a type of damage is taken, by the list that has the type.
_SHARES = {"resists": 0.5, "immune": 0, "weak": 2}


def deal(tx: Transaction, who: int, damage: Damage, score: Score, cause: str = "") -> int:
    """Deal damage whose dice came to `score`, and return how much got through."""
    target = tx.who(who)
    amount, absorbed, wear = impact(tx.state, target, damage, score.total)
    if damage.factor > 1 and damage.final is None:
        extra = max(0, score.total) * (damage.factor - 1)
        score = Score(
            score.total + extra, (*score.terms, ("doubled", extra)), score.dice, score.faces, score.typed
        )
    cushioned = min(target.temp, amount)
    hp, temp = max(0, target.hp - (amount - cushioned)), target.temp - cushioned
    tx.emit(Damaged(who, amount, target.hp, hp, temp, damage.by, score, absorbed, cause or damage.type))
    for event in wear:
        tx.emit(event)
    if amount:
        hurt(tx, who)
        _note_the_wound(tx, Cause(HURT, who, damage.by, amount))
    return amount


def _note_the_wound(tx: Transaction, wound: Cause) -> None:
    """The parts of one blow, such as a bite and its venom, are one wound to the triggers."""
    if (
        tx.causes
        and tx.causes[-1].moment is HURT
        and (tx.causes[-1].who, tx.causes[-1].other) == (wound.who, wound.other)
    ):
        wound = Cause(HURT, wound.who, wound.other, wound.dealt + tx.causes.pop().dealt)
    tx.causes.append(wound)


def hurt(tx: Transaction, who: int) -> None:
    hooks_of(tx.state).hurt(tx, who)
    cues.on_hurt(tx, who)
    if tx.state.combatants[who].hp:
        lift_those_ended_by(tx, who, HURT.id)
    else:
        lift_those_ended_by(tx, who, HURT.id, DOWN.id)
        break_links(tx, Link(who))


def impact(
    state: State, target: Combatant, damage: Damage, rolled: int
) -> tuple[int, tuple[Term, ...], tuple[Event, ...]]:
    """What is left of `rolled` after every reduction, what took the rest, and the wear that this causes."""
    amount = max(0, rolled) * damage.factor if damage.final is None else damage.final
    absorbed: tuple[Term, ...] = ()
    if damage.halved and amount:
        absorbed, amount = (("half", amount - amount // 2),), amount // 2
    if damage.final is not None:
        return amount, absorbed, ()
    if damage.type and (reason := resistance(target, damage.type)) and amount:
        taken = amount - int(amount * _SHARES[reason])
        absorbed, amount = (*absorbed, (reason, taken)), amount - taken
    for reason, most in damage.soak:
        if taken := min(amount, most):
            absorbed += ((reason, taken),)
            amount -= taken
    if not damage.type:
        return amount, absorbed, ()
    parts, wear = hooks_of(state).absorb(target, amount, damage.type)
    return amount - total_of(parts), absorbed + parts, wear


def resistance(target: Combatant, damage_type: str) -> str | None:
    """Which of `_SHARES` a sheet and its conditions come to. Resisting and weakness cancel."""
    if not (target.conditions or target.resists or target.immune or target.weak):
        return None
    found = set()
    holders: tuple[Combatant | Condition, ...] = (target, *target.conditions)
    for holder in holders:
        if holder.resists or holder.immune or holder.weak:
            found |= {reason for reason in _SHARES if fold(damage_type) in map(fold, getattr(holder, reason))}
    return "immune" if "immune" in found else found.pop() if len(found) == 1 else None


def restored(patient: Combatant, amount: int) -> int:
    """How much of some healing the patient has room for."""
    return min(patient.max_hp - patient.hp, max(0, amount))


def heal(tx: Transaction, who: int, amount: int, cause: str = "") -> None:
    patient = tx.who(who)
    tx.emit(Healed(who, patient.hp, patient.hp + restored(patient, amount), cause))
    if restored(patient, amount):
        tx.causes.append(Cause(HEALED, who))
