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
    """Make a throw of the real dice from the faces, or the total, of the known ones."""

    def face(sides: int) -> int:
        return screen.randint(1, sides)

    if len(given) == 1 and not known.is_throw(given):
        tries = (known.throw(face) for _ in range(_MOST_TRIES))
        if (found := next((one for one in tries if known.tally(one) == given[0]), None)) is None:
            return tuple(given)
        given = found
    spare = _by_sides(known, given)
    return real.throw(lambda sides: spare[sides].pop(0) if spare[sides] else face(sides))


def tally_of(dice: Dice, faces: Sequence[int]) -> int:
    """Read a throw that is given by its faces, or as a total."""
    return dice.tally(faces) if dice.is_throw(faces) else sum(faces)


def as_seen(known: Dice, real: Dice, faces: Sequence[int], screen: Random) -> tuple[int, ...]:
    """Make a throw of the known dice from one of the real ones, with made-up faces for any that it lacks."""
    if len(known.sides) > len(real.sides) and known.tallies == real.tallies:
        # A die of advantage that was never thrown must not be the one that counts.
        return completed(known, (tally_of(real, faces),), known, screen)
    return completed(real, faces, known, screen)


def _by_sides(dice: Dice, faces: Sequence[int]) -> defaultdict[int, list[int]]:
    found, remaining = defaultdict(list), iter(faces)

    def note(sides: int) -> int:
        found[sides].append(face := next(remaining))
        return face

    dice.throw(note)
    return found
