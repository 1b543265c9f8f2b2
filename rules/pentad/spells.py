"""What a spell is: the book's two, and those of the table's own."""

from collections.abc import Iterable
from typing import ClassVar

from attrs import evolve, frozen

from rules import limits
from rules.core.commands.health import condition_param, damage_type_param
from rules.core.model.command import Command
from rules.core.model.entries import Entry
from rules.core.model.state import Combatant, State
from rules.core.protocol.action import Action
from rules.core.protocol.plan import Plan
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import GROUP, LABEL, SHEET, choice, flag, number
from rules.pentad.absorption import DAMAGE_TYPES
from rules.pentad.skills import DODGE, FORTITUDE, SKILLS, WILL
from rules.pentad.turn import MEDITATING
from rules.text import Refusal, Text, Word, fold, listing, msg, spaced, word_for

HARMS = Word("harms", "ранит", ("вредит",))
HEALS = Word("heals", "лечит")
SHIELDS = Word("shields", "защищает")
DARKNESS = Word("darkness", "щит-тьмы", ("тьма", "щит тьмы"))
MISSILE = Word("missile", "снаряд", ("волшебный-снаряд", "волшебный снаряд"))
BOOK_WORDS = (DARKNESS, MISSILE)


@frozen(slots=False)
class Spell(Entry):
    tag: ClassVar[str] = "spell"
    on_sheet: ClassVar[bool] = True

    effects: int
    choice: bool = False
    harms: bool = False
    heals: bool = False
    shields: bool = False
    type: str | None = None
    gives: str | None = None
    resist: str | None = None

    @property
    def energy(self) -> int:
        return 1 + self.effects + self.choice

    def describe(self) -> Text:
        does = [word for word in (HARMS, HEALS, SHIELDS) if getattr(self, word.id)]
        avoided = msg("against {skill}", skill=word_for(self.resist, SKILLS)) if self.resist else ""
        energy = msg("energy {value}", value=self.energy)
        kind = word_for(self.type or "", DAMAGE_TYPES)
        return listing([spaced(self.label, energy), *does, kind, self.gives or "", avoided])


BOOK = {
    DARKNESS.id: Spell(DARKNESS.id, effects=1, shields=True),
    MISSILE.id: Spell(MISSILE.id, effects=2, harms=True, resist=DODGE.id),
}


def spell_of(who: Combatant, label: str) -> Spell:
    spell = BOOK.get(label) or who.find(Spell, label)
    if spell is None:
        raise who.lacks(label)
    return spell


def own_spells(state: State, who: Combatant | None) -> Iterable[str]:
    return [spell.label for spell in who.every(Spell)] if who else []


def learn(tx: Transaction, command: Command, plan: Plan) -> None:
    spell = Spell(**command.without("who").args)
    if any(fold(spell.label) == fold(spelling) for word in BOOK_WORDS for spelling in word.spellings):
        raise Refusal(msg("“{label}” is one of the book's spells, which everyone knows.", label=spell.label))
    if spell.type and not spell.harms:
        raise Refusal(msg("type= goes with “harms”."))
    for who in tx.state.group(command):
        tx.give(who.id, spell)


_OPTIONS = (
    evolve(
        number(Word("effects", "эффекты", ("эффектов",)), msg("how many effects it has"), 0, limits.FIELD),
        required=True,
    ),
    flag(Word("choice", "выбор"), msg("it has a choice of target")),
    flag(HARMS, msg("it deals damage for each level passed")),
    flag(HEALS, msg("it heals for each level passed")),
    flag(SHIELDS, msg("it shields for each level passed")),
    damage_type_param(DAMAGE_TYPES),
    evolve(
        condition_param((MEDITATING,)),
        word=Word("gives", "даёт"),
        hint=msg("a condition, a round for each level passed"),
    ),
    choice(Word("resist", "противодействие"), msg("the check that avoids it"), DODGE, FORTITUDE, WILL),
)

ROWS = (Action(Word("spell", "заклинание"), SHEET, msg("Define a spell"), (GROUP, LABEL, *_OPTIONS), learn),)
