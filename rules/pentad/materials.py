"""The materials that armour is made from, each of which is a definition."""

from typing import NamedTuple

from rules import limits
from rules.core.definitions.defining import define_row
from rules.core.definitions.keys import ALSO
from rules.core.model.command import Command
from rules.core.model.definitions import Definition, Definitions
from rules.core.syntax.numbers import DiceText, Number
from rules.core.syntax.words import Flag, Names
from rules.text import Refusal, Text, Word, msg

MATERIAL_KIND = Word("material", "материал")
WEAPON = DiceText(
    Word("weapon", "оружейный", ("оружие",)),
    msg("what a layer absorbs from weapons"),
    title=msg("From weapons"),
    required=True,
)
KINETIC = DiceText(
    Word("kinetic", "ударный", ("кинетический", "impact")),
    msg("what a layer absorbs from impact"),
    title=msg("From impact"),
    required=True,
)
UNIT = Number(
    Word("unit", "прочность", ("единица",)),
    msg("the durability of each point that it absorbs from weapons"),
    1,
    limits.FIGURE,
    title=msg("Unit of durability"),
    required=True,
)
FIRST = Number(
    Word("penalty", "штраф"), msg("the penalty of its first layer"), 0, limits.FIELD, title=msg("Penalty")
)
FURTHER = Number(
    Word("further", "далее"),
    msg("the penalty of each further layer"),
    0,
    limits.FIELD,
    title=msg("For a further layer"),
)
ROUND_DOWN = Flag(
    Word("round-down", "округлять-вниз"),
    msg("a fraction in weapon= is rounded down, and not up"),
    title=msg("Rounds down"),
    rare=True,
)
OR_MORE = Flag(
    Word("or-more", "или-больше"),
    msg("a layer may be typed with more than weapon= can roll"),
    title=msg("No upper limit"),
    rare=True,
)
TRAITS = Names(
    Word("traits", "свойства"),
    msg("words to show on the sheet, such as brittle/хрупкость"),
    title=msg("Traits"),
    rare=True,
)
DEFINE_MATERIAL = define_row(
    MATERIAL_KIND,
    msg("Define a material for armour"),
    WEAPON,
    KINETIC,
    UNIT,
    FIRST,
    FURTHER,
    TRAITS,
    ROUND_DOWN,
    OR_MORE,
    ALSO,
)


class Material(NamedTuple):
    word: Word
    # Those of its definition, as the arguments of a command so that each is read through its parameter.
    keys: Command

    @classmethod
    def of(cls, definition: Definition) -> "Material":
        return cls(definition.word, Command("", definition.args))

    @property
    def traits(self) -> list[Text]:
        spellings = (trait.split("/") for trait in TRAITS.get(self.keys, ()))
        return [Definition("", name, ALSO.to(tuple(more))).word.in_prose for name, *more in spellings]

    def absorption(self, kind: DiceText, tally: int) -> int:
        """Return what a layer absorbs of `WEAPON` or `KINETIC` damage, if its dice come to `tally`."""
        dice = kind.dice(self.keys)
        worth = -dice.worth(-tally) if kind is WEAPON and ROUND_DOWN.of(self.keys) else dice.worth(tally)
        return min(max(0, worth + dice.constant), limits.FIGURE)

    def span(self, kind: DiceText) -> range:
        """Return the range of what a layer can be made to absorb of that kind."""
        tallies = kind.dice(self.keys).tallies
        low, high = sorted(self.absorption(kind, tally) for tally in (tallies[0], tallies[-1]))
        return range(low, high + 1)

    def allows(self, weapon: int, kinetic: int) -> bool:
        weapons = self.span(WEAPON)
        return kinetic in self.span(KINETIC) and (
            weapon in weapons or (OR_MORE.of(self.keys) and weapon > weapons[0])
        )


def find_material(definitions: Definitions, name: str) -> Material | None:
    return Material.of(found) if (found := definitions.find(MATERIAL_KIND, name)) else None


def material_named(definitions: Definitions, name: str) -> Material:
    if material := find_material(definitions, name):
        return material
    raise Refusal(msg("There is no “{typed}”.", typed=name))
