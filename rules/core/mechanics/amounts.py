"""Rolling dice for an amount."""

from rules.core.model.events import Rolled, Score, Term
from rules.core.protocol.plan import total_of
from rules.core.protocol.transaction import Transaction
from rules.dice.notation import Dice
from rules.dice.roller import Draw
from rules.text import Word


def score_of(dice: Dice, draw: Draw | None, terms: tuple[Term, ...] = ()) -> Score:
    if dice.constant:
        terms = (("", dice.constant), *terms)
    total = total_of(terms)
    if draw is None:
        return Score(total, terms)
    return Score(total + dice.worth(draw.tally), terms, dice.shape, draw.faces or (draw.tally,), draw.typed)


def roll_amount(tx: Transaction, dice: Dice, slot: Word, purpose: str, who: int | None = None) -> int:
    """The total of a number or dice, with any roll put on record."""
    if not dice.rolls:
        return dice.constant
    draw = tx.draw(dice, slot, purpose, who)
    if not tx.is_simulated:
        tx.emit(Rolled(purpose, score_of(dice, draw), who))
    return dice.constant + dice.worth(draw.tally)
