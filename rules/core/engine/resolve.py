"""Rolling what a plan describes."""

from rules.core.model.command import Command
from rules.core.model.events import Checked, Rolled, Score, Term
from rules.core.model.state import Combatant
from rules.core.protocol.plan import Check, Roll, total_of
from rules.core.protocol.transaction import Transaction
from rules.dice.notation import Dice, pool_of
from rules.dice.roller import Draw
from rules.text import Word


def condition_terms(who: Combatant) -> list[Term]:
    return [(f"condition:{condition.label}", condition.mod) for condition in who.conditions if condition.mod]


def verdict_of(command: Command) -> bool | None:
    """The outcome that the game master gave in place of a roll."""
    if "hit" in command.args:
        return True
    return False if "miss" in command.args else None


def attempt(tx: Transaction, check: Check) -> Checked:
    """Roll a check. One with a verdict needs no dice, but still shows any that were typed."""
    needed = check.verdict is None
    score = _roll(tx, check.roll, needed)
    against = _roll(tx, check.against, needed)
    success = bool(check.verdict)
    if needed and score and against:
        success = score.total > against.total
    natural_one = check.ones_complicate and score is not None and score.faces[:1] == (1,)
    assert check.roll.who is not None
    checked = Checked(check.roll.who, check.kind, success, score, against, check.other, natural_one)
    tx.emit(checked)
    return checked


def _roll(tx: Transaction, roll: Roll, needed: bool) -> Score | None:
    if not roll.sides:
        return Score(roll.bonus, roll.terms)
    die = pool_of(1, roll.sides)
    throw = tx.draw if needed else tx.roller.given
    draw = throw(die, roll.slot, roll.slot.id, roll.who)
    if draw is None:
        return None
    typed, faces = draw.typed, [draw.tally]
    while roll.explodes and faces[-1] == roll.sides:
        faces.append(tx.draw(die, roll.slot, roll.slot.id, roll.who).tally)
    return Score(sum(faces) + roll.bonus, roll.terms, die.shape, tuple(faces), typed)


def score_of(dice: Dice, draw: Draw | None, terms: tuple[Term, ...] = ()) -> Score:
    if dice.constant:
        terms = (("", dice.constant), *terms)
    total = total_of(terms)
    if draw is None:
        return Score(total, terms)
    return Score(total + dice.worth(draw.tally), terms, dice.shape, draw.faces or (draw.tally,), draw.typed)


def roll_amount(tx: Transaction, dice: Dice, slot: Word, purpose: str, who: int | None = None) -> int:
    """The total of a number or dice, with any roll put on record."""
    if not dice.pools:
        return dice.constant
    score = score_of(dice, tx.draw(dice, slot, purpose, who))
    tx.emit(Rolled(purpose, score, who))
    return score.total
