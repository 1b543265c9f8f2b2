"""A whole sheet as its book lays it out. Each system makes one, and screens, pages and handouts draw it."""

from collections.abc import Iterator
from typing import NamedTuple

from attrs import frozen

from rules.core.model.command import Command
from rules.core.model.entries import Entry
from rules.core.protocol.keys import Field
from rules.core.protocol.views import Row, Tone
from rules.text import Text, Word, msg, spaced


class Stat(NamedTuple):
    """A field with its value: an attribute, or one of an attribute's parameters."""

    field: Field
    value: int
    parameters: "tuple[Stat, ...]" = ()
    # What the rules work out from it.
    gives: Row | None = None

    @property
    def name(self) -> Text:
        word = self.field.word
        return capitalised(word if self.field.formula is None else word.in_prose)


class Points(NamedTuple):
    """One kind of point that a sheet is bought with. `allowed` includes those `awarded`."""

    label: Text
    spent: int
    allowed: int
    awarded: int = 0

    @property
    def left(self) -> int:
        return self.allowed - self.spent

    @property
    def row(self) -> Row:
        left = (
            msg("{value} left", value=self.left)
            if self.left >= 0
            else msg("{value} too many", value=-self.left)
        )
        awarded = msg("(+{value} awarded)", value=self.awarded) if self.awarded else ""
        tone: Tone = "bad" if self.left < 0 else "good" if self.left else "plain"
        return Row(self.label, spaced(left, awarded), tone)


@frozen
class EntryLine:
    """A skill, a weapon or the like. `value` is its die, or how much of it is left."""

    name: Text
    value: Text = ""
    detail: Text = ""
    tone: Tone = "plain"
    # It is None for what is not the sheet's own to change, such as the book's spells.
    entry: Entry | None = None
    # What there is to do with it now: to advance a skill, use an item or repair armour.
    command: Command | None = None
    # The skills of a bundle or a group.
    members: "tuple[EntryLine, ...]" = ()


@frozen
class Section:
    title: Text
    lines: tuple[EntryLine, ...]
    # The verbs that add to it or rearrange it.
    verbs: tuple[str, ...] = ()
    # How full it is.
    note: Text = ""

    def flattened(self) -> Iterator[tuple[int, EntryLine]]:
        """Each line at depth 0, and after it its members at depth 1."""
        for line in self.lines:
            yield 0, line
            yield from ((1, member) for member in line.members)


@frozen(kw_only=True)
class Sheet:
    """The name, hit points, conditions and notes are the same in every system, and stay on the combatant."""

    attributes: tuple[Stat, ...] = ()
    # What is worked out from the sheet, apart from what each attribute gives.
    derived: tuple[Row, ...] = ()
    # What play has changed: Luck, strain, fatigue and spent points.
    status: tuple[Row, ...] = ()
    points: tuple[Points, ...] = ()
    # Empty ones are here too, since an editor adds to them.
    sections: tuple[Section, ...] = ()
    # A hint is advice, where a problem breaks a rule.
    problems: tuple[Text, ...] = ()
    hints: tuple[Text, ...] = ()
    # What the costs of its actions mean. A system whose actions have no costs leaves it empty.
    turn: Text = ""


def capitalised(word: Word) -> Word:
    english, russian = word.spelt("en"), word.russian
    return Word(english[:1].upper() + english[1:], russian[:1].upper() + russian[1:])
