"""The sheet: attributes, their point-buy, skills and weapons."""

from collections.abc import Iterator
from typing import ClassVar

from attrs import evolve, frozen

from rules import limits
from rules.core.mechanics.weapons import HANDS, Weapon, arms_with
from rules.core.model.command import Command
from rules.core.model.entries import Entry
from rules.core.model.events import Lost
from rules.core.model.state import Combatant
from rules.core.protocol.action import Action, Kind, Param
from rules.core.protocol.plan import Plan
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import DICE, GROUP, LABEL, SHEET, choice, flag, number, sheet_field, skill_param
from rules.text import Text, Word, listing, msg, spaced, word_for

DEFAULT_HP = 20
ATTRIBUTE_POINTS = 12
SKILL_POINTS = 9
TOP_ATTRIBUTE = 10
TOP_SKILL = 5
LAST_CHEAP_LEVEL = 5

STRENGTH = Word("strength", "сила", ("сл",))
CONSTITUTION = Word("constitution", "телосложение", ("тл",))
DEXTERITY = Word("dexterity", "ловкость", ("лв",))
SPEED = Word("speed", "скорость", ("с",))
KNOWLEDGE = Word("knowledge", "знания", ("з",))
INTELLECT = Word("intellect", "интеллект", ("и",))
CHARISMA = Word("charisma", "харизма", ("х",))
LUCK = Word("luck", "удача", ("у",))
SIZE = Word("size", "размер")

STARTING = {
    STRENGTH: 1,
    CONSTITUTION: 1,
    DEXTERITY: 1,
    SPEED: 10,
    KNOWLEDGE: 1,
    INTELLECT: 1,
    CHARISMA: 1,
    LUCK: 0,
}
DEFAULT_FIELDS = {**{word.id: level for word, level in STARTING.items()}, SIZE.id: 0}
FIELDS = (
    sheet_field(STRENGTH, msg("adds to strike damage")),
    sheet_field(CONSTITUTION, msg("takes off strike damage")),
    sheet_field(DEXTERITY, msg("adds to combat skills, and resists grappling")),
    sheet_field(SPEED, msg("the budget of a turn, and the initiative"), low=1),
    sheet_field(KNOWLEDGE, msg("adds to science skills")),
    sheet_field(INTELLECT, msg("adds to technical skills")),
    sheet_field(CHARISMA, msg("adds to social skills")),
    sheet_field(LUCK, msg("points to spend or burn")),
    sheet_field(SIZE, msg("added to shots at it"), low=-limits.FIELD),
)

COMBAT = Word("combat", "боевые", ("боевой",))
SOCIAL = Word("social", "социальные", ("социальный",))
SCIENCE = Word("science", "научные", ("научный",))
TECHNICAL = Word("technical", "технические", ("технический",))
GROUPS = (COMBAT, SOCIAL, SCIENCE, TECHNICAL)
GROUP_ATTRIBUTE = {
    COMBAT.id: DEXTERITY.id,
    SOCIAL.id: CHARISMA.id,
    SCIENCE.id: KNOWLEDGE.id,
    TECHNICAL.id: INTELLECT.id,
}

SKILLS = (
    Word("melee", "рукопашный", ("ближний-бой", "ближний бой", "рукопашная")),
    Word("shooting", "стрельба"),
    Word("grapple", "захват"),
)

HEAVY = Word("heavy", "тяжёлое", ("тяжёлый",))
BLUNT = Word("blunt", "дробящее", ("дробящий",))
RANGED = Word("ranged", "стрелковое", ("стрелковый",))
COST = Word("cost", "цена", ("стоимость",))


@frozen(slots=False)
class Skill(Entry):
    tag: ClassVar[str] = "skill"
    on_sheet: ClassVar[bool] = True

    level: int
    group: str = COMBAT.id

    def describe(self) -> Text:
        return spaced(word_for(self.label, SKILLS), self.level)

    def command(self) -> Command:
        return Command(self.tag, {"skill": self.label, "level": self.level, "group": self.group})


@frozen(slots=False)
class TempoWeapon(Weapon):
    heavy: bool = False
    blunt: bool = False
    ranged: bool = False
    cost: float | None = None
    skill: str | None = None

    @property
    def shoots(self) -> bool:
        return self.ranged or self.cost is not None

    def describe(self) -> Text:
        traits = [word for word in (HEAVY, BLUNT, RANGED) if getattr(self, word.id)]
        price = "" if self.cost is None else spaced(COST, self.cost)
        return listing([spaced(self.label, self.dice), *traits, price, word_for(self.skill or "", SKILLS)])


BARE_HANDS = TempoWeapon(HANDS.id, "d4", blunt=True)


def points_spent(who: Combatant) -> int:
    spent = 0
    for word, start in STARTING.items():
        level = who.fields[word.id]
        if word is SPEED:
            start, level = 1, 1 + abs(level - start)
        spent += sum(2 ** max(0, step - LAST_CHEAP_LEVEL) for step in range(start + 1, level + 1))
    return spent


def skill_points_spent(who: Combatant) -> int:
    return sum(skill.level for skill in who.every(Skill))


def problems(who: Combatant) -> list[Text]:
    return [*_attribute_problems(who), *_skill_problems(who)]


def _attribute_problems(who: Combatant) -> Iterator[Text]:
    if (spent := points_spent(who)) > ATTRIBUTE_POINTS:
        yield msg("attribute points: {spent} of {limit}", spent=spent, limit=ATTRIBUTE_POINTS)
    for word, start in STARTING.items():
        if word is not SPEED and not start <= who.fields[word.id] <= TOP_ATTRIBUTE:
            yield msg("{field} is outside {low} to {high}", field=word, low=start, high=TOP_ATTRIBUTE)


def _skill_problems(who: Combatant) -> Iterator[Text]:
    skills = who.every(Skill)
    if (spent := skill_points_spent(who)) > SKILL_POINTS:
        yield msg("skill points: {spent} of {limit}", spent=spent, limit=SKILL_POINTS)
    for skill in skills:
        if skill.level > TOP_SKILL:
            yield msg("{field} is above {limit}", field=word_for(skill.label, SKILLS), limit=TOP_SKILL)
    for group in (SOCIAL, SCIENCE, COMBAT):
        if all(skill.group != group.id for skill in skills):
            yield msg("no skill in the group “{group}”", group=group)


def train(tx: Transaction, command: Command, plan: Plan) -> None:
    label, level = command.args["skill"], command.args["level"]
    for who in tx.state.group(command):
        old = who.find(Skill, label) or Skill(label, level)
        if level:
            tx.give(who.id, evolve(old, level=level, group=command.args.get("group", old.group)))
        else:
            tx.emit(Lost(who.id, old))


SKILL = skill_param(SKILLS, Skill)
_LEVEL = number(
    Word("level", "уровень"), msg("its level; 0 takes it off the sheet"), high=limits.FIELD
).leading()
_GROUP = choice(Word("group", "группа"), msg("its group, which picks the attribute"), *GROUPS)
_WEAPON_OPTIONS = (
    flag(HEAVY, msg("it allows a wind-up")),
    flag(BLUNT, msg("Constitution does not stop it")),
    flag(RANGED, msg("it shoots")),
    Param(COST, Kind.HALVES, msg("the Speed that a shot costs"), high=limits.COST),
    SKILL,
)

ROWS = (
    Action(
        Word("weapon", "оружие"),
        SHEET,
        msg("Give a weapon"),
        (GROUP, LABEL, DICE, *_WEAPON_OPTIONS),
        arms_with(TempoWeapon),
    ),
    Action(
        Word("skill", "навык"), SHEET, msg("Set a skill"), (GROUP, SKILL.leading(), _LEVEL, _GROUP), train
    ),
)
