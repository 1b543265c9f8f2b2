"""Hit points: taking damage, healing, and temporary points."""

from rules.core.engine.resolve import score_of
from rules.core.model.events import Damaged, Event, Healed, Score, Term
from rules.core.model.state import Combatant, State
from rules.core.protocol.plan import Blow
from rules.core.protocol.system import system_of
from rules.core.protocol.transaction import Transaction
from rules.dice.roller import DMG


def land(tx: Transaction, blow: Blow) -> None:
    """Roll a blow's damage and deal it."""
    if blow.final is not None:
        spare(tx, blow)
        deal(tx, blow, Score(blow.final, (("deal", blow.final),)))
    else:
        draw = tx.draw(blow.dice, DMG, "damage", blow.by) if blow.dice.pools else None
        deal(tx, blow, score_of(blow.dice, draw, blow.terms))


def spare(tx: Transaction, blow: Blow) -> None:
    """Pass over a blow's dice. Typed ones are checked and stored, in case an amendment needs them."""
    if blow.dice.pools:
        tx.roller.given(blow.dice, DMG, "damage", blow.by)


def deal(tx: Transaction, blow: Blow, score: Score, cause: str = "") -> None:
    target = tx.who(blow.target)
    amount, absorbed, wear = impact(tx.state, target, blow, score.total)
    if blow.factor > 1 and blow.final is None:
        extra = max(0, score.total) * (blow.factor - 1)
        score = Score(
            score.total + extra, (*score.terms, ("doubled", extra)), score.dice, score.faces, score.typed
        )
    hp, temp = health_after(target, amount)
    tx.emit(Damaged(target.id, amount, target.hp, hp, temp, blow.by, score, absorbed, cause or blow.type))
    for event in wear:
        tx.emit(event)
    if amount:
        system_of(tx.state).hurt(tx, target.id)


def impact(
    state: State, target: Combatant, blow: Blow, rolled: int
) -> tuple[int, tuple[Term, ...], tuple[Event, ...]]:
    """What is left of `rolled` after every reduction, what took the rest, and the wear that this causes."""
    if blow.final is not None:
        return blow.final, (), ()
    amount = max(0, rolled) * blow.factor
    absorbed: tuple[Term, ...] = ()
    for reason, most in blow.soak:
        if taken := min(amount, most):
            absorbed += ((reason, taken),)
            amount -= taken
    if not blow.type:
        return amount, absorbed, ()
    parts, wear = system_of(state).absorb(target, amount, blow.type)
    return amount - sum(taken for _, taken in parts), absorbed + parts, wear


def health_after(target: Combatant, amount: int) -> tuple[int, int]:
    """Hit points and temporary points after `amount` of damage; the temporary ones go first."""
    cushioned = min(target.temp, amount)
    return max(0, target.hp - (amount - cushioned)), target.temp - cushioned


def heal(tx: Transaction, who: int, amount: int) -> None:
    patient = tx.who(who)
    tx.emit(Healed(who, patient.hp, min(patient.max_hp, patient.hp + max(0, amount))))
