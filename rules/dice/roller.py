"""Where one command's dice come from: typed faces, dice kept from an amended step, answers, or the seed."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import deepcopy
from typing import Any, TypeVar

from attrs import evolve, frozen

from rules.dice.detour import Detour
from rules.dice.notation import Dice
from rules.dice.typed_faces import (
    DMG_SLOT,
    ROLL_SLOT,
    FacesRefused,
    NotOneHandful,
    Throw,
    TypedFaces,
    impossible,
)
from rules.text import Refusal, Text, Word, dice_text, msg

T = TypeVar("T")
_MASK = 2**64 - 1


def scramble(seed: int, counter: int) -> int:
    """The SplitMix64 output at `counter`: any draw can be had without making those before it."""
    mixed = (seed + (counter + 1) * 0x9E3779B97F4A7C15) & _MASK
    mixed = ((mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
    mixed = ((mixed ^ (mixed >> 27)) * 0x94D049BB133111EB) & _MASK
    return mixed ^ (mixed >> 31)


@frozen
class Draw:
    """One throw, with what it was for and whose it was. One typed as a total has a tally but no faces."""

    purpose: str
    who: int | None
    dice: str
    tally: int
    faces: tuple[int, ...] = ()
    typed: bool = False
    # Which of its owner's actions it was for, in a step that has several for each combatant.
    part: int = 0
    # In such a step, for a die that defends, whose action it answered.
    against: int | None = None


class DieNeeded(Refusal):
    """A real die has to be thrown. The command goes on if it is typed in, or given as the next answer."""

    def __init__(
        self, owner: Text, who: int | None, purpose: str, dice: Dice, slot: Word, position: int
    ) -> None:
        super().__init__(
            msg(
                "{owner} rolls real dice: type the {dice} as {slot}={earlier}N, or put ? to have it rolled.",
                owner=owner,
                dice=dice_text(dice.shape),
                slot=slot,
                earlier="?," * position,
            )
        )
        self.owner, self.who, self.purpose, self.dice, self.slot = owner, who, purpose, dice, slot
        # The top face that this die has just shown, if it is being rolled again for that.
        self.after = 0
        # Whatever was at work when it was needed, for whoever asks to say what the die is about.
        self.interrupted: object = None


class DiceRoller:
    """The dice of one command. `counter` moves only when the tracker rolls."""

    def __init__(
        self,
        seed: int,
        counter: int = 0,
        kept: Sequence[Draw] = (),
        *,
        asks: bool = True,
        answers: Sequence[Throw] = (),
        detour: Detour | None = None,
        is_script: bool = False,
    ) -> None:
        """`answers` are for the real dice that were asked for, in order. Those not yet used stay in it."""
        self.seed, self.counter, self.asks, self.detour = seed, counter, asks, detour
        self.kept, self.answers = list(kept), list(answers)
        self.draws: list[Draw] = []
        self._handfuls: Collection[str] = ()
        self._typed = TypedFaces({})
        self._parts: dict[int, TypedFaces] = {}
        self._in_part: int | None = None
        self._actor: int | None = None
        # Nobody can be asked for a die, and whether a real one of a trigger was rolled for that reason.
        self.is_script, self.rolled_unasked = is_script, False
        # While a trigger rolls: its name, and the faces that it may take.
        self._aside: tuple[str, TypedFaces] | None = None

    def serve(self, args: Mapping[str, Any], attempt: Callable[[], T]) -> T:
        """Run one command with the faces typed among its arguments, and refuse any that it leaves over.

        A list that will not do as one total for each throw is tried as the faces of a single handful.
        """
        start = self.counter, self.kept, self.answers
        refusals: dict[str, FacesRefused] = {}
        self._handfuls = refusals.keys()
        while True:
            self.counter, self.kept, self.answers = start[0], list(start[1]), list(start[2])
            self.draws, self._parts, self._typed = [], {}, TypedFaces(args, self._handfuls)
            try:
                result = attempt()
                for typed in (self._typed, *self._parts.values()):
                    typed.refuse_leftovers()
                return result
            except NotOneHandful as error:
                raise refusals[error.slot.id] from None
            except FacesRefused as refusal:
                if refusal.slot.id in refusals:
                    raise
                refusals[refusal.slot.id] = refusal

    @contextmanager
    def part(self, actor: int, number: int, args: Mapping[str, Any]) -> Iterator[None]:
        """Use the faces typed in a command inside this one, going on from where its last run stopped."""
        self._parts.setdefault(number, TypedFaces(args, self._handfuls))
        self._actor, self._in_part = actor, number
        try:
            yield
        finally:
            self._actor = self._in_part = None

    @contextmanager
    def aside(self, name: str, *, takes_typed: bool) -> Iterator[None]:
        """Roll for a trigger, whose dice are its own. Any that are typed for it are all under `roll=`."""
        outer, self._aside = self._aside, (name, self._typed if takes_typed else TypedFaces({}))
        try:
            yield
        finally:
            self._aside = outer

    def draw(self, dice: Dice, slot: Word, purpose: str, who: int | None, real: Text | None = None) -> Draw:
        """Throw `dice`. `real` names their owner when they are real ones, which are never rolled unasked."""
        if self._aside:
            slot, purpose = self._as_taken(slot, purpose)
        if not self.only_rolls:
            source = self._source(slot)
            is_typed, position = source.has_more(slot), source.taken(slot)
            if draw := self._given(dice, slot, purpose, who):
                return draw
            if real is not None and self.is_script and self._aside and source is not self._typed:
                real, self.rolled_unasked = None, True
            if real is not None and self.asks and not is_typed:
                if not self.answers:
                    raise DieNeeded(real, who, purpose, dice, slot, position)
                if (answer := self.answers.pop(0)) is not None:
                    return self._record(_typed_draw(dice, slot, purpose, who, answer), slot)
        if faces := self.detour and self.detour.faces_at(self.counter, dice.shape):
            self.counter += len(faces)
        elif dice.is_one_die:
            face = self._face(dice.sides[0])
            return self._record(Draw(purpose, who, dice.shape, face, (face,)), slot)
        else:
            faces = dice.throw(self._face)
        return self._record(Draw(purpose, who, dice.shape, dice.tally(faces), faces), slot)

    def given(self, dice: Dice, slot: Word, purpose: str, who: int | None) -> Draw | None:
        """The typed or kept throw of these dice, if there is one. Nothing is rolled."""
        return self._given(dice, *self._as_taken(slot, purpose), who)

    def _as_taken(self, slot: Word, purpose: str) -> tuple[Word, str]:
        return (ROLL_SLOT, f"{purpose}:{self._aside[0]}") if self._aside else (slot, purpose)

    def _given(self, dice: Dice, slot: Word, purpose: str, who: int | None) -> Draw | None:
        source = self._source(slot)
        draw, is_typed = self._take_kept(purpose, who), source.has_more(slot)
        throw = source.take(slot, dice)
        if is_typed:
            draw = None if throw is None else _typed_draw(dice, slot, purpose, who, throw)
        if draw is None or not (draw.typed or draw.dice == dice.shape):
            return None
        if not dice.can_tally(draw.tally):
            raise impossible(dice, slot, draw.tally)
        return self._record(draw, slot)

    def set_aside(self, dice: Dice, slot: Word, purpose: str, who: int | None) -> None:
        """Pass over dice that are not thrown after all. Typed ones are stored, for an amendment.

        Among several actions, the typed faces go to the next that does throw.
        """
        if self._aside or self._in_part is not None:
            self.waive(slot)
        elif self.asks or self.kept or self._typed.lists:
            self.given(dice, slot, purpose, who)

    @property
    def only_rolls(self) -> bool:
        """Whether no face is typed, kept or asked for, as in a forecast."""
        return not (self.asks or self.kept or self._typed.lists or self._parts)

    def gather(self, dice: Dice, slot: Word) -> None:
        """Take a typed list for the faces of a roll with advantage. In a mob's step it lists totals."""
        if self._typed.lists and (self._aside or self._in_part is None):
            slot = self._as_taken(slot, "")[0]
            self._source(slot).gather(slot, dice)

    def rewind(self, slot: Word) -> None:
        """Let the faces typed for `slot` serve once more."""
        self._typed.rewind(slot)

    def waive(self, slot: Word) -> None:
        """Accept faces that were typed in case they would be needed."""
        for typed in () if self._aside else (self._typed, *self._parts.values()):
            typed.waive(slot)

    def savepoint(self) -> Callable[[], None]:
        """A function that takes the dice back to where they are now."""
        counter, thrown, kept, answers = self.counter, len(self.draws), list(self.kept), list(self.answers)
        typed = (self._typed, {}) if self.only_rolls else deepcopy((self._typed, self._parts))

        def roll_back() -> None:
            self.counter, self.kept, self.answers = counter, kept, answers
            self._typed, self._parts = typed
            del self.draws[thrown:]

        return roll_back

    def _source(self, slot: Word) -> TypedFaces:
        if self._aside:
            return self._aside[1]
        part = self._in_part
        return self._parts[part] if part is not None and not self._typed.has_more(slot) else self._typed

    def _face(self, sides: int) -> int:
        count = self.detour.seed_count(self.counter) if self.detour else self.counter
        self.counter += 1
        return scramble(self.seed, count) % sides + 1

    def _record(self, draw: Draw, slot: Word) -> Draw:
        if self._in_part is not None:
            # Another's damage die is that of a condition, which comes with its turn whoever acted last.
            defends = draw.who != self._actor and slot is not DMG_SLOT
            draw = evolve(draw, part=self._in_part, against=self._actor if defends else None)
        self.draws.append(draw)
        return draw

    def _take_kept(self, purpose: str, who: int | None) -> Draw | None:
        part, actor = self._in_part or 0, self._actor
        for index, draw in enumerate(self.kept):
            is_same = draw.purpose == purpose and draw.who == who and draw.part == part
            if is_same and (actor is None or draw.against in (None, actor)):
                return self.kept.pop(index)
        return None


def _typed_draw(dice: Dice, slot: Word, purpose: str, who: int | None, throw: int | tuple[int, ...]) -> Draw:
    if not (dice.can_tally(throw) if isinstance(throw, int) else dice.is_throw(throw)):
        raise impossible(dice, slot, throw)
    if isinstance(throw, int):
        return Draw(purpose, who, dice.shape, throw, typed=True)
    return Draw(purpose, who, dice.shape, dice.tally(throw), throw, typed=True)
