"""What a spell is: the book's two, and those of the table's own."""

from collections.abc import Mapping
from typing import Any, ClassVar

from attrs import frozen

from rules import limits
from rules.core.commands.gear import GIVES, HALF_ON_A_MISS, give_ability, trait_params
from rules.core.commands.health import type_param
from rules.core.model.abilities import Ability
from rules.core.model.combatant import FOES, Combatant
from rules.core.model.command import Command
from rules.core.model.definitions import Definitions
from rules.core.model.labels import LabelKind
from rules.core.protocol.action import Action
from rules.core.protocol.keys import lasting_track
from rules.core.protocol.plan import Plan
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import DICE, GROUP, LABEL, SHEET
from rules.core.syntax.numbers import Number
from rules.core.syntax.param import Param, Params, Scope
from rules.core.syntax.suggestions import by_spelling
from rules.core.syntax.words import Choice, Flag
from rules.dice.notation import require_amount
from rules.pentad.absorption import DAMAGE_TYPES, type_text
from rules.pentad.skills import DODGE, FORTITUDE_SKILL, MAGIC, SKILL, SKILLS, WILL_SKILL, rank_of
from rules.text import Refusal, Text, Word, dice_text, fold, keyword_for, listing, msg, word_for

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

    effects: int
    choice: bool = False
    harms: bool = False
    heals: bool = False
    shields: bool = False
    type: str | None = None
    resist: str | None = None
    skill: str | None = None
    # What it deals, heals or shields at any level, in place of so much for each level passed.
    dice: str | None = None

    @property
    def energy(self) -> int:
        return 1 + self.effects + self.choice

    @property
    def only_helps(self) -> bool:
        return (self.heals or self.shields) and not self.harms

    def keyword(self, definitions: Definitions) -> Word | str:
        return keyword_for(self.label, BOOK_WORDS)

    def describe(self, definitions: Definitions) -> Text:
        name = word_for(self.label, BOOK_WORDS)
        return listing([name, msg("energy {value}", value=self.energy), *self.traits(definitions)])

    def arguments(self, definitions: Definitions) -> Mapping[str, Any]:
        return LABEL.to(self.label) if self.label in BOOK else super().arguments(definitions)

    def traits(self, definitions: Definitions) -> list[Text]:
        does = [flag.word for flag in (HARMS, HEALS, SHIELDS) if getattr(self, flag.id)]
        avoided = msg("against {skill}", skill=word_for(self.resist, SKILLS)) if self.resist else ""
        kind, skill = type_text(definitions, self.type), word_for(self.skill or "", SKILLS)
        return [*does, dice_text(self.dice or ""), kind, *super().traits(definitions), avoided, skill]


BOOK = {
    DARKNESS.id: Spell(DARKNESS.id, effects=1, shields=True),
    MISSILE.id: Spell(MISSILE.id, effects=2, harms=True, resist=DODGE.id),
}


def spell_of(who: Combatant, label: str) -> Spell:
    return BOOK.get(label) or who.require(Spell, label)


def spells_of(who: Combatant) -> list[Spell]:
    """List the spells on a sheet or, if it has none but has trained magic, the book's two."""
    return who.every(Spell) or ([BOOK[MISSILE.id], BOOK[DARKNESS.id]] if rank_of(who, MAGIC.id) else [])


def learn(tx: Transaction, command: Command, plan: Plan) -> None:
    label = LABEL.of(command)
    if (word := by_spelling(BOOK_WORDS).get(fold(label))) is None:
        give_ability(tx, command, _own_spell(command))
    elif command.without(GROUP.id, LABEL.id).args:
        raise Refusal(msg("“{label}” is one of the book's spells, so it takes no options.", label=label))
    else:
        give_ability(tx, command, BOOK[word.id])


def _own_spell(command: Command) -> Spell:
    if not EFFECTS.given(command):
        raise Refusal(msg("Say with effects= how many effects the spell has."))
    spell = Spell(**command.without(GROUP.id).args)
    if spell.dice:
        require_amount(spell.dice)
    if spell.only == FOES.id and spell.radius is not None and spell.only_helps:
        raise Refusal(msg("A radius that only heals or shields takes no foe."))
    return spell


EFFECTS = Number(
    Word("effects", "эффекты", ("эффектов",)),
    msg("how many effects it has; left out for one of the book's"),
    0,
    limits.FIELD,
    title=msg("Effects"),
)
RESIST = Choice(
    Word("resist", "противодействие"),
    msg("the check that avoids it"),
    (DODGE, FORTITUDE_SKILL, WILL_SKILL),
    title=msg("Avoided by"),
)


def _nothing_to_halve(scope: Scope) -> Text | None:
    is_avoidable_harm = HARMS.id in scope.args and RESIST.id in scope.args
    return None if is_avoidable_harm else msg("It is for a spell that “harms” and has resist=.")


def _as_a_spell_has_it(trait: Param[Any]) -> Param[Any]:
    if trait.id == GIVES.id:
        return trait.but(hint=msg("a condition, a round for each level passed"), rare=False)
    return trait.but(pointless=_nothing_to_halve) if trait.id == HALF_ON_A_MISS.id else trait


# Each has the name of its attribute in `Spell`.
_OPTIONS: Params = (
    EFFECTS,
    Flag(Word("choice", "выбор"), msg("it has a choice of target"), title=msg("A choice of target")),
    HARMS,
    HEALS,
    SHIELDS,
    DICE.but(
        hint=msg("what it deals, heals or shields, whatever the level and the levels passed"),
        positional=False,
        required=False,
        needs=(HARMS, HEALS, SHIELDS),
    ),
    type_param(DAMAGE_TYPES).but(needs=(HARMS,)),
    RESIST,
    SKILL.but(hint=msg("the skill that it rolls, if not magic"), rare=True),
    *map(_as_a_spell_has_it, trait_params()),
)
LEARN = Action(
    Word("spell", "заклинание"),
    SHEET,
    msg("Define a spell"),
    (GROUP, LABEL.but(hint=msg("what it is called, or the book's “missile” or “darkness”")), *_OPTIONS),
    handler=learn,
)
