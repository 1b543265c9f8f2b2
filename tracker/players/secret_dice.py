"""Where a secret changes a roll's dice, the player throws the known ones and the tracker the rest."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random

from rules.dice.notation import Dice
from tracker.history.tree import History

# For finding faces that come to a given total. Only the rarest totals of many dice need more.
_MOST_TRIES = 20_000


def behind_the_screen(history: History, hero: int, purpose: str) -> Random:
    """Dice that fall the same however often one action is asked for."""
    return Random(f"{history.seed} {history.at} {hero} {purpose}")


def completed(known: Dice, given: Sequence[int], real: Dice, screen: Random) -> tuple[int, ...]:
    """Make a throw of the real dice from a player's faces, or total, of the known ones."""

    def face(sides: int) -> int:
        return screen.randint(1, sides)

    if len(given) == 1 and not known.is_throw(given):
        tries = (known.throw(face) for _ in range(_MOST_TRIES))
        if (found := next((one for one in tries if known.tally(one) == given[0]), None)) is None:
            return tuple(given)
        given = found
    spare = _by_sides(known, given)
    return real.throw(lambda sides: spare[sides].pop(0) if spare[sides] else face(sides))


def as_seen(known: Dice, real: Dice, faces: Sequence[int]) -> tuple[int, ...] | None:
    """Pick the faces of the known dice out of a throw of the real ones, if it has them all."""
    if not real.is_throw(faces):
        return None
    spare = _by_sides(real, faces)
    try:
        return known.throw(lambda sides: spare[sides].pop(0))
    except IndexError:
        return None


def _by_sides(dice: Dice, faces: Sequence[int]) -> defaultdict[int, list[int]]:
    found, remaining = defaultdict(list), iter(faces)

    def note(sides: int) -> int:
        found[sides].append(face := next(remaining))
        return face

    dice.throw(note)
    return found
