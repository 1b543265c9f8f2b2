"""The dice of one fight of a forecast, which stay the same when the fight is changed a little."""

from functools import lru_cache
from zlib import crc32

from rules.dice.notation import Dice
from rules.dice.roller import DiceRoller, Draw, scramble
from rules.text import Text, Word

# No throw has so many faces, so one that gains a die leaves the next throw as it was.
_FACES_PER_THROW = 2**20
# The same few throws of one die come up again and again.
_known_draw = lru_cache(maxsize=4096)(Draw)


class KeyedRoller(DiceRoller):
    """Keeps a row of dice for each combatant and purpose, so that one throw more shifts no other row.

    An actor's dice come from its target's rows, so a foe meets the same blows whoever is left to deal them.
    """

    __slots__ = ("_places", "actor", "target")

    def __init__(self, seed: int) -> None:
        super().__init__(seed, asks=False)
        self._places: dict[tuple[int | None, str, bool], int] = {}
        # Those of the action that is being rolled.
        self.actor: int | None = None
        self.target: int | None = None

    def draw(self, dice: Dice, slot: Word, purpose: str, who: int | None, real: Text | None = None) -> Draw:
        if self._aside:
            purpose = self._as_taken(slot, purpose)[1]
        row = (self.target, purpose, True) if self.target and who == self.actor else (who, purpose, False)
        self.counter = self._places[row] = (self._places.get(row) or _start_of(*row)) + _FACES_PER_THROW
        if dice.is_one_die:
            face = self._face(dice.sides[0])
            return _known_draw(purpose, who, dice.shape, face, (face,))
        faces = dice.throw(self._face)
        return Draw(purpose, who, dice.shape, dice.tally(faces), faces)

    def _face(self, sides: int) -> int:
        """Scale, and take no remainder, so that what is high on a d6 is high on a d8 too."""
        self.counter += 1
        return (scramble(self.seed, self.counter) * sides >> 64) + 1


@lru_cache(maxsize=4096)
def _start_of(who: int | None, purpose: str, is_aimed: bool) -> int:
    return scramble(crc32(ascii((purpose, is_aimed)).encode()), who or 0)
