"""Typed keys for fields, tracks and house rules, so that a misspelt one fails mypy."""

from collections.abc import Mapping
from functools import cached_property
from typing import Generic, TypeVar

from attrs import field, frozen

from rules import limits
from rules.core.model.combatant import PARTY, Combatant
from rules.core.model.state import State
from rules.core.syntax.numbers import Amount
from rules.core.syntax.param import Param
from rules.core.syntax.words import Choice
from rules.text import Text, Word, msg

N = TypeVar("N", int, float)
V = TypeVar("V", int, str)


@frozen(eq=False)
class Field:
    """A number on the sheet, such as Strength."""

    word: Word
    hint: Text
    default: int = 0
    low: int = 0
    id: str = field(init=False)

    @id.default
    def _id_of_the_word(self) -> str:
        return self.word.id

    def of(self, who: Combatant) -> int:
        return who.fields[self.id]

    def among(self, fields: Mapping[str, int]) -> int:
        return fields[self.id]

    def term(self, who: Combatant) -> tuple[str, int]:
        """Its value as a modifier of a roll."""
        return self.id, who.fields[self.id]

    @cached_property
    def param(self) -> Amount:
        return Amount(self.word, self.hint, self.low, limits.FIELD, is_field=True)


@frozen(eq=False)
class Track(Generic[N]):
    """A number that play changes, such as aim. It is 0 until it is set."""

    id: str
    kind: type[N]
    # A track that outlasts the encounter has a parameter, for roster files and for `set`.
    param: Amount | None = None
    # Play puts it there, so a fresh sheet has none.
    from_play: bool = True

    def of(self, who: Combatant) -> N:
        return self.kind(who.tracks.get(self.id, 0))


def lasting_track(track_id: str, word: Word, hint: Text, *, from_play: bool = True) -> Track[int]:
    return Track(track_id, int, Amount(word, hint, rare=True), from_play)


@frozen(eq=False)
class HouseRule(Generic[V]):
    param: Param[V]
    default: V
    before_start_only: bool = False

    def of(self, state: State) -> V:
        value: V = state.rules[self.param.id]  # type: ignore[assignment]
        return value

    def holds(self, state: State, choice: Word) -> bool:
        return state.rules[self.param.id] == choice.id


def choice_rule(word: Word, hint: Text, *choices: Word, before_start_only: bool = False) -> HouseRule[str]:
    """A house rule whose default is its first choice."""
    return HouseRule(Choice(word, hint, choices), choices[0].id, before_start_only)


NOBODY = Word("auto", "авто")
EVERYONE = Word("all", "все")
REAL_DICE = choice_rule(
    Word("dice", "кубики"),
    msg("Whose dice are real: the tracker asks for those, and rolls the rest."),
    NOBODY,
    PARTY,
    EVERYONE,
)
