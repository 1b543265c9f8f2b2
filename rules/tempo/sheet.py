"""The sheet: attributes, their point-buy, and skills."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

from attrs import evolve, frozen

from rules import limits
from rules.core.commands.awards import ATTRIBUTE_AWARD, SKILL_AWARD
from rules.core.mechanics.values import as_written, rule_count
from rules.core.model.combatant import Combatant
from rules.core.model.command import Command
from rules.core.model.definitions import Definitions
from rules.core.model.entries import Entry
from rules.core.model.events import Lost
from rules.core.model.state import State
from rules.core.protocol.action import Action
from rules.core.protocol.keys import Field
from rules.core.protocol.plan import Plan
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import GROUP, SHEET, skill_param
from rules.core.syntax.numbers import Number
from rules.core.syntax.words import Choice
from rules.tempo import numbers
from rules.text import Text, Word, keyword_for, msg, spaced, word_for

LAST_CHEAP_LEVEL = 5

STRENGTH = Field(Word("strength", "сила", ("сл",)), msg("adds to strike damage"), 1)
CONSTITUTION = Field(Word("constitution", "телосложение", ("тл",)), msg("takes off strike damage"), 1)
DEXTERITY = Field(
    Word("dexterity", "ловкость", ("лв",)), msg("adds to combat skills, and resists grappling"), 1
)
SPEED = Field(Word("speed", "скорость", ("с",)), msg("the budget of a turn, and the initiative"), 10, low=1)
KNOWLEDGE = Field(Word("knowledge", "знания", ("з",)), msg("adds to science skills"), 1)
INTELLECT = Field(Word("intellect", "интеллект", ("и",)), msg("adds to technical skills"), 1)
CHARISMA = Field(Word("charisma", "харизма", ("х",)), msg("adds to social skills"), 1)
LUCK = Field(Word("luck", "удача", ("у",)), msg("points to spend or burn"))
SIZE = Field(Word("size", "размер"), msg("added to shots at it"), low=-limits.FIELD)
ATTRIBUTES = (STRENGTH, CONSTITUTION, DEXTERITY, SPEED, KNOWLEDGE, INTELLECT, CHARISMA, LUCK)
FIELDS = (*ATTRIBUTES, SIZE)

COMBAT = Word("combat", "боевые", ("боевой",))
SOCIAL = Word("social", "социальные", ("социальный",))
SCIENCE = Word("science", "научные", ("научный",))
TECHNICAL = Word("technical", "технические", ("технический",))
GROUPS = (COMBAT, SOCIAL, SCIENCE, TECHNICAL)
GROUP_ATTRIBUTE = {COMBAT.id: DEXTERITY, SOCIAL.id: CHARISMA, SCIENCE.id: KNOWLEDGE, TECHNICAL.id: INTELLECT}

MELEE = Word("melee", "рукопашный", ("ближний-бой", "ближний бой", "рукопашная"))
SHOOTING = Word("shooting", "стрельба")
GRAPPLING = Word("grapple", "захват")
SKILLS = (MELEE, SHOOTING, GRAPPLING)


@frozen
class Skill(Entry):
    tag: ClassVar[str] = "skill"
    on_sheet: ClassVar[bool] = True

    level: int
    group: str = COMBAT.id

    def keyword(self, definitions: Definitions) -> Word | str:
        return keyword_for(self.label, SKILLS)

    def describe(self, definitions: Definitions) -> Text:
        return spaced(word_for(self.label, SKILLS), self.level)

    def arguments(self, definitions: Definitions) -> Mapping[str, Any]:
        return SKILL.to(self.label) | LEVEL.to(self.level) | SKILL_GROUP.to(self.group)


SKILL = skill_param(SKILLS, Skill)
LEVEL = Number(
    Word("level", "уровень"), msg("its level; 0 takes it off the sheet"), 0, limits.FIELD, title=msg("Level")
)
SKILL_GROUP = Choice(
    Word("group", "группа"), msg("its group, which picks the attribute"), GROUPS, title=msg("Group")
)


def bonus_of(attribute: Field, who: Combatant) -> int:
    """Return an attribute's bonus, which is each point past the first."""
    return max(0, attribute.of(who) - 1)


def attribute_points(state: State, who: Combatant) -> tuple[int, int]:
    """Count the points that the sheet has spent, and those that it may spend."""
    spent = 0
    for attribute in ATTRIBUTES:
        start, level = attribute.default, attribute.on_the_sheet(who)
        if attribute is SPEED:
            start, level = 1, 1 + abs(level - start)
        spent += sum(2 ** max(0, step - LAST_CHEAP_LEVEL) for step in range(start + 1, level + 1))
    return spent, rule_count(state, numbers.ATTRIBUTE_POINTS, as_written(who)) + ATTRIBUTE_AWARD.of(who)


def skill_points(state: State, who: Combatant) -> tuple[int, int]:
    """Count the points that the sheet has spent, and those that it may spend."""
    allowed = rule_count(state, numbers.SKILL_POINTS, as_written(who))
    return sum(skill.level for skill in who.every(Skill)), allowed + SKILL_AWARD.of(who)


def problems(state: State, who: Combatant) -> list[Text]:
    return [*_attribute_problems(state, who), *_skill_problems(state, who)]


def _attribute_problems(state: State, who: Combatant) -> Iterator[Text]:
    spent, limit = attribute_points(state, who)
    if spent > limit:
        yield msg("attribute points: {spent} of {limit}", spent=spent, limit=limit)
    top = rule_count(state, numbers.ATTRIBUTE_LIMIT, as_written(who))
    for one in ATTRIBUTES:
        if one is not SPEED and not one.default <= one.on_the_sheet(who) <= top:
            yield msg("{field} is outside {low} to {high}", field=one.word, low=one.default, high=top)


def _skill_problems(state: State, who: Combatant) -> Iterator[Text]:
    skills, (spent, limit) = who.every(Skill), skill_points(state, who)
    if spent > limit:
        yield msg("skill points: {spent} of {limit}", spent=spent, limit=limit)
    top = rule_count(state, numbers.SKILL_LIMIT, as_written(who))
    for skill in skills:
        if skill.level > top:
            yield msg("{field} is above {limit}", field=word_for(skill.label, SKILLS), limit=top)
    for group in (SOCIAL, SCIENCE, COMBAT):
        if all(skill.group != group.id for skill in skills):
            yield msg("no skill in the group “{group}”", group=group)


def train(tx: Transaction, command: Command, plan: Plan) -> None:
    label, level = SKILL.of(command), LEVEL.of(command)
    for who in GROUP.among(tx.state, command):
        old = who.find(Skill, label) or Skill(label, level)
        if level:
            tx.give(who.id, evolve(old, level=level, group=SKILL_GROUP.get(command, old.group)))
        else:
            tx.emit(Lost(who.id, old))


TRAIN = Action(
    SKILL.word,
    SHEET,
    msg("Set a skill"),
    (GROUP, SKILL.leading(), LEVEL.leading(), SKILL_GROUP),
    handler=train,
)
