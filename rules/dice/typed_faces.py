"""The faces of real dice, as they are typed in a command."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from rules.dice.notation import Dice
from rules.text import Refusal, Text, Word, dice_text, msg

# A slot is a key under which faces are typed.
ROLL_SLOT = Word("roll", "бросок")
VS_SLOT = Word("vs", "против")
DMG_SLOT = Word("dmg", "урон")
SLOTS = (ROLL_SLOT, VS_SLOT, DMG_SLOT)
SLOT_IDS = frozenset(slot.id for slot in SLOTS)

# What one handful came to: its total, its faces one by one, or None to have the tracker roll it.
Throw = int | tuple[int, ...] | None


class FacesRefused(Refusal):
    def __init__(self, slot: Word, cause: Text) -> None:
        super().__init__(cause)
        self.slot = slot


class NotOneHandful(Exception):
    """Raised when a typed list, tried as the faces of a single throw, turns out not to be that."""

    def __init__(self, slot: Word) -> None:
        self.slot = slot


def impossible(dice: Dice, slot: Word, throw: int | tuple[int, ...]) -> FacesRefused:
    if isinstance(throw, int) and throw not in dice.tallies:
        problem = msg(
            "{slot}={face} is impossible on {dice}, which shows {low} to {high}.",
            slot=slot,
            face=throw,
            dice=dice_text(dice.shape),
            low=dice.tallies[0],
            high=dice.tallies[-1],
        )
    else:
        faces = throw if isinstance(throw, int) else ",".join(map(str, throw))
        problem = msg(
            "{slot}={faces} cannot come up on {dice}.", slot=slot, faces=faces, dice=dice_text(dice.shape)
        )
    return FacesRefused(slot, problem)


class TypedFaces:
    """Hands out the faces typed under `roll=`, `vs=` and `dmg=`, in the order that they are needed."""

    def __init__(self, args: Mapping[str, Any], handfuls: Collection[str] = ()) -> None:
        """Take the lists from `args`. A slot in `handfuls` is read as one throw, if it can be."""
        self._handfuls = {slot for slot in handfuls if len(args.get(slot, ())) > 1 and None not in args[slot]}
        self.lists: dict[str, Sequence[Throw]] = {
            slot: (args[slot],) if slot in self._handfuls else args[slot] for slot in SLOT_IDS if slot in args
        }
        self._next: dict[str, int] = {}
        self._reached: dict[str, int] = {}

    def taken(self, slot: Word) -> int:
        return self._next.get(slot.id, 0)

    def has_more(self, slot: Word) -> bool:
        return self.taken(slot) < len(self.lists.get(slot.id, ()))

    def take(self, slot: Word, dice: Dice) -> Throw:
        throw = self.lists[slot.id][self.taken(slot)] if self.has_more(slot) else None
        self._next[slot.id] = self.taken(slot) + 1
        if slot.id in self._handfuls and not (
            isinstance(throw, tuple) and (len(throw) == len(dice.sides) or dice.is_throw(throw))
        ):
            raise NotOneHandful(slot)
        return throw

    def gather(self, slot: Word, dice: Dice) -> None:
        """Read the next numbers as the faces of one throw, if they can be and the dice are not all kept."""
        typed, start = self.lists.get(slot.id, ()), self.taken(slot)
        end = start + len(dice.sides)
        faces = tuple([face for face in typed[start:end] if isinstance(face, int)])
        if any(pool.kept < pool.count for pool in dice.pools) and dice.is_throw(faces):
            self.lists[slot.id] = (*typed[:start], faces, *typed[end:])

    def rewind(self, slot: Word) -> None:
        self._reached[slot.id] = max(self._reached.get(slot.id, 0), self._next.pop(slot.id, 0))

    def waive(self, slot: Word) -> None:
        self._reached[slot.id] = len(self.lists.get(slot.id, ()))

    def refuse_leftovers(self) -> None:
        for slot in SLOTS:
            given, used = (
                len(self.lists.get(slot.id, ())),
                max(self._reached.get(slot.id, 0), self.taken(slot)),
            )
            if given > used and slot.id in self._handfuls:
                raise NotOneHandful(slot)
            if given and not used:
                raise FacesRefused(slot, msg("No die is rolled here for {slot}=. Leave it out.", slot=slot))
            if given > used:
                problem = msg(
                    "Too many faces in {slot}=: {given} for {used}.", slot=slot, given=given, used=used
                )
                raise FacesRefused(slot, problem)
