"""Where one command's dice come from: typed faces, dice kept from an amended step, or the seed."""

from collections.abc import Mapping, Sequence
from typing import Any

from attrs import frozen

from rules.dice.notation import Dice
from rules.text import Refusal, Text, Word, msg

# A slot is a key under which faces are typed. In its list, None leaves that die to the tracker.
ROLL = Word("roll", "бросок")
VS = Word("vs", "против")
DMG = Word("dmg", "урон")
SLOTS = (ROLL, VS, DMG)
TypedFaces = Mapping[str, Sequence[int | None]]

SLOT_IDS = frozenset(slot.id for slot in SLOTS)
_MASK = 2**64 - 1


def scramble(seed: int, counter: int) -> int:
    """The SplitMix64 output at `counter`: any draw can be had without making those before it."""
    mixed = (seed + (counter + 1) * 0x9E3779B97F4A7C15) & _MASK
    mixed = ((mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
    mixed = ((mixed ^ (mixed >> 27)) * 0x94D049BB133111EB) & _MASK
    return mixed ^ (mixed >> 31)


@frozen(slots=False)
class Draw:
    """One throw. A typed one has a tally but no faces."""

    purpose: str
    who: int | None
    dice: str
    tally: int
    faces: tuple[int, ...] = ()
    typed: bool = False


class DieNeeded(Refusal):
    """A real die has to be thrown. Typing it at `position` of `slot` lets the command go on."""

    def __init__(self, owner: Text, purpose: str, dice: Dice, slot: Word, position: int) -> None:
        super().__init__(
            msg(
                "{owner} rolls real dice: type the {dice} as {slot}={earlier}N, or put ? to have it rolled.",
                owner=owner,
                dice=dice.shape,
                slot=slot,
                earlier="?," * position,
            )
        )
        self.owner, self.purpose, self.dice, self.slot, self.position = owner, purpose, dice, slot, position


class DiceRoller:
    """The dice of one command. `counter` moves only when the tracker rolls."""

    __slots__ = ("_next", "_reached", "_typed", "asks", "counter", "draws", "kept", "seed")

    def __init__(self, seed: int, counter: int = 0, kept: Sequence[Draw] = (), *, asks: bool = True) -> None:
        self.seed = seed
        self.counter = counter
        self.kept = list(kept)
        self.asks = asks
        self.load({})

    def load(self, args: Mapping[str, Any]) -> None:
        """Begin a command, with whatever faces are typed among its arguments."""
        self.draws: list[Draw] = []
        self._typed: TypedFaces = {} if SLOT_IDS.isdisjoint(args) else args
        self._next: dict[str, int] = {}
        self._reached: dict[str, int] = {}

    def draw(self, dice: Dice, slot: Word, purpose: str, who: int | None, real: Text | None = None) -> Draw:
        """Throw `dice`. `real` names their owner when they are real ones, which are never rolled unasked."""
        position = self._next.get(slot.id, 0)
        self._next[slot.id] = position + 1
        draw = self._typed_or_kept(dice, slot, position, purpose, who) if self.kept or self._typed else None
        if draw is None:
            if real is not None and self.asks and position >= len(self._typed.get(slot.id, ())):
                raise DieNeeded(real, purpose, dice, slot, position)
            faces = dice.throw(self._face)
            draw = Draw(purpose, who, dice.shape, dice.tally(faces), faces)
            self.draws.append(draw)
        return draw

    def _face(self, sides: int) -> int:
        self.counter += 1
        return scramble(self.seed, self.counter - 1) % sides + 1

    def given(self, dice: Dice, slot: Word, purpose: str, who: int | None) -> Draw | None:
        """The typed or kept throw of these dice, if there is one. Nothing is rolled."""
        position = self._next.get(slot.id, 0)
        self._next[slot.id] = position + 1
        return self._typed_or_kept(dice, slot, position, purpose, who) if self.kept or self._typed else None

    def _typed_or_kept(
        self, dice: Dice, slot: Word, position: int, purpose: str, who: int | None
    ) -> Draw | None:
        draw = self._take_kept(purpose, who)
        typed = self._typed.get(slot.id, ())
        if position < len(typed):
            tally = typed[position]
            draw = None if tally is None else Draw(purpose, who, dice.shape, tally, typed=True)
        if draw is None or not (draw.typed or draw.dice == dice.shape):
            return None
        if not dice.can_tally(draw.tally):
            raise Refusal(
                msg(
                    "{slot}={face} is impossible on {dice}, which shows {low} to {high}.",
                    slot=slot,
                    face=draw.tally,
                    dice=dice.shape,
                    low=dice.tallies[0],
                    high=dice.tallies[-1],
                )
            )
        self.draws.append(draw)
        return draw

    def rewind(self, slot: Word) -> None:
        """Let the faces typed for `slot` serve once more."""
        self._reached[slot.id] = max(self._reached.get(slot.id, 0), self._next.pop(slot.id, 0))

    def waive(self, slot: Word) -> None:
        """Accept faces that were typed in case they would be needed."""
        self._reached[slot.id] = len(self._typed.get(slot.id, ()))

    def refuse_leftovers(self) -> None:
        for slot in SLOTS if self._typed else ():
            typed = self._typed.get(slot.id)
            if typed and len(typed) > (
                used := max(self._reached.get(slot.id, 0), self._next.get(slot.id, 0))
            ):
                if not used:
                    raise Refusal(msg("No die is rolled here for {slot}=. Leave it out.", slot=slot))
                raise Refusal(
                    msg(
                        "Too many faces in {slot}=: {given} for {used}.",
                        slot=slot,
                        given=len(typed),
                        used=used,
                    )
                )

    def _take_kept(self, purpose: str, who: int | None) -> Draw | None:
        for index, draw in enumerate(self.kept):
            if draw.purpose == purpose and draw.who == who:
                return self.kept.pop(index)
        return None
