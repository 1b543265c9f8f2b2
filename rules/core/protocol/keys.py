"""Typed keys for fields, tracks and house rules, so that a misspelt one fails mypy."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Generic, TypeVar

from attrs import field, frozen

from rules import limits
from rules.core.model.combatant import PARTY, Combatant
from rules.core.model.state import State
from rules.core.syntax.formulas import FormulaText
from rules.core.syntax.numbers import Amount
from rules.core.syntax.param import Param
from rules.core.syntax.words import Choice
from rules.text import Text, Word, msg

N = TypeVar("N", int, float)
V = TypeVar("V", bound=int | str)
GENERAL = msg("House rules")


@frozen(eq=False, slots=False)
class Field:
    """A number on the sheet, such as Strength."""

    word: Word
    hint: Text
    default: int = 0
    low: int = 0
    # A defined field follows this unless a value is typed. Read it through `SheetValues`.
    formula: str | None = field(default=None, kw_only=True)
    # It is kept out of sheets and panels.
    hidden: bool = field(default=False, kw_only=True)

    @cached_property
    def id(self) -> str:
        return self.word.id

    def of(self, who: Combatant) -> int:
        """Its value as it stands, with what conditions add."""
        return max(self.low, who.fields_now[self.id]) if who.conditions else who.fields[self.id]

    def on_the_sheet(self, who: Combatant) -> int:
        return who.fields[self.id]

    def among(self, fields: Mapping[str, int]) -> int:
        return max(self.low, fields[self.id])

    def term(self, who: Combatant) -> tuple[str, int]:
        """Its value as a modifier of a roll."""
        return self.id, self.of(who)

    @cached_property
    def param(self) -> Amount:
        high = limits.FIELD if self.formula is None else limits.NUMBER
        return Amount(
            self.word, self.hint, self.low, high, is_field=True, is_clearable=self.formula is not None
        )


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
    names: tuple[Word, ...] = ()
    # The heading under which the rules screen lists it.
    topic: Text = field(default=GENERAL, kw_only=True)

    def of(self, state: State) -> V:
        value: V = state.rules[self.param.id]  # type: ignore[assignment]
        return value

    def holds(self, state: State, choice: Word) -> bool:
        return state.rules[self.param.id] == choice.id


def choice_rule(
    word: Word, hint: Text, *choices: Word, before_start_only: bool = False, topic: Text = GENERAL
) -> HouseRule[str]:
    """A house rule whose default is its first choice."""
    return HouseRule(Choice(word, hint, choices), choices[0].id, before_start_only, topic=topic)


def formula_rule(
    word: Word, hint: Text, *names: Word, takes_dice: bool = False, topic: Text = GENERAL
) -> HouseRule[int | str]:
    """A house rule whose default is in its system's book. `names` are what its formula may also read."""
    return HouseRule(FormulaText(word, hint, takes_dice=takes_dice), 0, names=names, topic=topic)


def rule_maker(table: list[HouseRule[int | str]], topic: Text) -> Callable[..., HouseRule[int | str]]:
    """Return a function that makes a formula rule under `topic`, and adds it to a system's `table`."""

    def make(name: str, russian: str, hint: Text, *names: Word) -> HouseRule[int | str]:
        table.append(formula_rule(Word(name, russian), hint, *names, topic=topic))
        return table[-1]

    return make


HEALTH = formula_rule(
    Word("health", "здоровье"), msg("The hit points of a sheet that has no hp= of its own.")
)
WIN = Word("win", "успех")
TIES = choice_rule(
    Word("ties", "равенство"),
    msg("A roll that only equals what it has to beat loses, or wins."),
    Word("lose", "провал"),
    WIN,
)
# It picks the system's scale, where a system has it.
IN_METRES = Word("m", "м", ("метры", "metres"))
UNIT = choice_rule(
    Word("unit", "единица"),
    msg("The field is measured in feet, with a reach of 5, or in metres, with a reach of 1."),
    Word("ft", "футы", ("фт", "feet")),
    IN_METRES,
)
NOBODY = Word("auto", "авто")
EVERYONE = Word("all", "все")
REAL_DICE = choice_rule(
    Word("dice", "кубики"),
    msg("Whose dice are real: the tracker asks for those, and rolls the rest."),
    NOBODY,
    PARTY,
    EVERYONE,
)
