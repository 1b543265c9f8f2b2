"""The table of materials that armour is made from."""

from attrs import evolve, frozen

from rules.dice.notation import Dice, parse_dice
from rules.text import Text, Word, msg


@frozen
class Material:
    word: Word
    weapon: Dice
    kinetic: Dice
    # The durability of each point of weapon absorption.
    unit: int
    first_penalty: int
    further_penalty: int
    traits: tuple[Text, ...] = ()
    # Wood's stated range, 2 to 4, needs its half rounded down.
    rounds_down: bool = False
    # The book gives metal's least weapon absorption and no most.
    open_ended: bool = False

    def weapon_absorption(self, tally: int) -> int:
        return self.weapon.worth(tally - self.rounds_down) + self.weapon.constant

    def kinetic_absorption(self, tally: int) -> int:
        return self.kinetic.worth(tally) + self.kinetic.constant


def _row(
    word: Word, weapon: str, kinetic: str, unit: int, first: int, further: int, *traits: Text
) -> Material:
    return Material(word, parse_dice(weapon), parse_dice(kinetic), unit, first, further, traits)


_LIGHT = msg("lightweight")
_METAL = _row(Word("metal", "металл"), "4d4", "d6/2-1", 10, 2, 2, msg("heavy, needs tools"))

MATERIALS = {
    material.word.id: material
    for material in (
        _row(Word("bone", "кость"), "d4", "d4/2", 5, 1, 0, msg("brittle"), _LIGHT),
        evolve(
            _row(Word("wood", "дерево"), "d4/2+2", "d4/2+1", 5, 1, 1, msg("burns well")), rounds_down=True
        ),
        _row(Word("leather", "кожа"), "d6/2", "d4/2+1", 5, 0, 1, _LIGHT, msg("hinders")),
        _row(Word("cloth", "ткань"), "0", "d4/2", 1, 0, 0),
        evolve(_METAL, open_ended=True),
        evolve(_METAL, word=Word("tin", "олово"), weapon=parse_dice("d4+3"), unit=5),
        evolve(_METAL, word=Word("copper", "медь"), weapon=parse_dice("d6+3"), unit=5),
        evolve(_METAL, word=Word("iron", "железо")),
        evolve(_METAL, word=Word("steel", "сталь"), unit=15),
    )
}
