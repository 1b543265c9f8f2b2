"""What a spell is: the book's two, and those of the table's own."""

from typing import ClassVar

from rules import limits
from rules.core.commands.gear import GIVES, give_ability, trait_params
from rules.core.commands.health import type_param
from rules.core.model.abilities import Ability
from rules.core.model.combatant import Combatant
from rules.core.model.command import Command
from rules.core.model.labels import LabelKind
from rules.core.protocol.action import Action
from rules.core.protocol.keys import lasting_track
from rules.core.protocol.plan import Plan
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import GROUP, LABEL, SHEET
from rules.core.syntax.numbers import Number
from rules.core.syntax.param import Params
from rules.core.syntax.words import Choice, Flag
from rules.frozen import frozen
from rules.pentad.absorption import DAMAGE_TYPES
from rules.pentad.skills import DODGE, FORTITUDE_SKILL, SKILL, SKILLS, WILL_SKILL
from rules.pentad.turn import CONDITIONS
from rules.text import Refusal, Text, Word, fold, listing, msg, word_for

SPELL_LABEL = LabelKind("spell")
STRAIN = lasting_track("strain", Word("strain", "напряжение"), msg("the penalty on the next spell"))
DARKNESS = Word("darkness", "щит-тьмы", ("тьма", "щит тьмы"))
MISSILE = Word("missile", "снаряд", ("волшебный-снаряд", "волшебный снаряд"), prose="волшебный снаряд")
BOOK_WORDS = (DARKNESS, MISSILE)

HARMS = Flag(
    Word("harms", "ранит", ("вредит",)), msg("it deals damage for each level passed"), title=msg("Harms")
)
HEALS = Flag(Word("heals", "лечит"), msg("it heals for each level passed"), title=msg("Heals"))
SHIELDS = Flag(Word("shields", "защищает"), msg("it shields for each level passed"), title=msg("Shields"))


@frozen
class Spell(Ability):
    tag: ClassVar[str] = "spell"
    known_conditions: ClassVar[tuple[Word, ...]] = CONDITIONS

    effects: int
    choice: bool = False
    harms: bool = False
    heals: bool = False
    shields: bool = False
    type: str | None = None
    resist: str | None = None
    skill: str | None = None

    @property
    def energy(self) -> int:
        return 1 + self.effects + self.choice

    def describe(self) -> Text:
        return listing([self.label, msg("energy {value}", value=self.energy), *self.traits()])

    def traits(self) -> list[Text]:
        does = [
            flag.word
            for flag, has in ((HARMS, self.harms), (HEALS, self.heals), (SHIELDS, self.shields))
            if has
        ]
        avoided = msg("against {skill}", skill=word_for(self.resist, SKILLS)) if self.resist else ""
        kind, skill = word_for(self.type or "", DAMAGE_TYPES), word_for(self.skill or "", SKILLS)
        return [*does, kind, *super().traits(), avoided, skill]


BOOK = {
    DARKNESS.id: Spell(DARKNESS.id, effects=1, shields=True),
    MISSILE.id: Spell(MISSILE.id, effects=2, harms=True, resist=DODGE.id),
}


def spell_of(who: Combatant, label: str) -> Spell:
    return BOOK.get(label) or who.require(Spell, label)


def learn(tx: Transaction, command: Command, plan: Plan) -> None:
    spell = Spell(**command.without(GROUP.id).args)
    if any(fold(spell.label) == fold(spelling) for word in BOOK_WORDS for spelling in word.spellings):
        raise Refusal(msg("“{label}” is one of the book's spells, which everyone knows.", label=spell.label))
    if spell.type and not spell.harms:
        raise Refusal(msg("type= goes with “harms”."))
    give_ability(tx, command, spell)


# Each has the name of its attribute in `Spell`.
_OPTIONS: Params = (
    Number(
        Word("effects", "эффекты", ("эффектов",)),
        msg("how many effects it has"),
        0,
        limits.FIELD,
        title=msg("Effects"),
        required=True,
    ),
    Flag(Word("choice", "выбор"), msg("it has a choice of target"), title=msg("A choice of target")),
    HARMS,
    HEALS,
    SHIELDS,
    type_param(DAMAGE_TYPES),
    Choice(
        Word("resist", "противодействие"),
        msg("the check that avoids it"),
        (DODGE, FORTITUDE_SKILL, WILL_SKILL),
        title=msg("Avoided by"),
    ),
    SKILL.but(hint=msg("the skill that it rolls, if not magic"), rare=True),
    *(
        one.but(hint=msg("a condition, a round for each level passed"), rare=False)
        if one.id == GIVES.id
        else one
        for one in trait_params(CONDITIONS)
    ),
)
LEARN = Action(
    Word("spell", "заклинание"), SHEET, msg("Define a spell"), (GROUP, LABEL, *_OPTIONS), handler=learn
)
