"""The dice of one fight of a forecast, which stay the same when the fight is changed a little."""

from functools import lru_cache
from zlib import crc32

from rules.dice.notation import Dice
from rules.dice.roller import DiceRoller, Draw, scramble
from rules.text import Text, Word

# No throw has so many faces, so one that gains a die leaves the next throw as it was.
_FACES_PER_THROW = 2**20


class KeyedRoller(DiceRoller):
    """Gives each combatant a row of dice for each purpose, so that one throw more shifts no other row."""

    __slots__ = ("_places",)

    def __init__(self, seed: int) -> None:
        super().__init__(seed, asks=False)
        self._places: dict[tuple[int | None, str], int] = {}

    def draw(self, dice: Dice, slot: Word, purpose: str, who: int | None, real: Text | None = None) -> Draw:
        row = who, self._as_taken(slot, purpose)[1] if self._aside else purpose
        self.counter = self._places[row] = (self._places.get(row) or _start_of(*row)) + _FACES_PER_THROW
        if dice.is_plain and len(dice.sides) == 1:
            face = self._face(dice.sides[0])
            return Draw(purpose, who, dice.shape, face, (face,))
        faces = dice.throw(self._face)
        return Draw(purpose, who, dice.shape, dice.tally(faces), faces)

    def _face(self, sides: int) -> int:
        """Scale, and take no remainder, so that what is high on a d6 is high on a d8 too."""
        self.counter += 1
        return (scramble(self.seed, self.counter) * sides >> 64) + 1


@lru_cache(maxsize=4096)
def _start_of(who: int | None, purpose: str) -> int:
    return scramble(crc32(ascii(purpose).encode()), who or 0)
