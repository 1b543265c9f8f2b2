"""Skills and their dice, bundles, abandoned skills and progress."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

from attrs import evolve, frozen

from rules.core.mechanics.values import rule_count, whole_rule
from rules.core.model.combatant import Combatant
from rules.core.model.command import Command
from rules.core.model.definitions import Definitions
from rules.core.model.entries import Entry
from rules.core.model.events import Gained, Lost
from rules.core.model.state import State
from rules.core.protocol.action import Action
from rules.core.protocol.plan import Plan, Roll
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import FORCE, GROUP, LABEL, SHEET, forbid, skill_param
from rules.core.syntax.numbers import Number
from rules.core.syntax.words import Choices
from rules.pentad import numbers
from rules.pentad.attributes import ERUDITION, FORTITUDE, THINKING, WILL, skill_slots
from rules.text import (
    Refusal,
    Text,
    Word,
    dice_text,
    fold,
    keyword_for,
    listing,
    msg,
    signed,
    spaced,
    word_for,
)

# The die of each rank. Rank 0 is untrained.
DICE = (4, 4, 6, 8, 10, 12)
TOP_RANK = len(DICE) - 1
SMALLEST_BUNDLE = 2

MELEE = Word("melee", "рукопашный", ("ближний-бой", "ближний бой", "рукопашная"))
SHOOTING = Word("shooting", "стрельба")
THROWING = Word("throwing", "метание")
BRAWL = Word("brawl", "драка")
DODGE = Word("dodge", "уклонение")
FORTITUDE_SKILL = FORTITUDE.word
WILL_SKILL = WILL.word
INFLUENCE = Word("influence", "влияние")
MAGIC = Word("magic", "магия")
MEDITATION = Word("meditation", "медитация")
ALCHEMY = Word("alchemy", "алхимия")
SKILLS = (
    MELEE,
    SHOOTING,
    THROWING,
    BRAWL,
    DODGE,
    FORTITUDE_SKILL,
    WILL_SKILL,
    INFLUENCE,
    MAGIC,
    MEDITATION,
    ALCHEMY,
)


@frozen
class Skill(Entry):
    tag: ClassVar[str] = "skill"
    on_sheet: ClassVar[bool] = True

    rank: int
    progress: int = 0
    # For an abandoned skill, the rank whose die it keeps.
    abandoned: int | None = None

    def keyword(self, definitions: Definitions) -> Word | str:
        return keyword_for(self.label, SKILLS)

    def describe(self, definitions: Definitions) -> Text:
        state = "" if self.abandoned is None else msg("(abandoned)")
        return spaced(word_for(self.label, SKILLS), self.rank, state)

    def arguments(self, definitions: Definitions) -> Mapping[str, Any]:
        progress = PROGRESS.to(self.progress) if self.progress else {}
        abandoned = ABANDONED.to(self.abandoned) if self.abandoned else {}
        return SKILL.to(self.label) | LEVEL.to(self.rank) | progress | abandoned


@frozen
class Bundle(Entry):
    tag: ClassVar[str] = "bundle"
    on_sheet: ClassVar[bool] = True

    rank: int
    skills: tuple[str, ...]

    def holds(self, skill: str) -> bool:
        return any(fold(member) == fold(skill) for member in self.skills)

    def describe(self, definitions: Definitions) -> Text:
        members = listing(word_for(skill, SKILLS) for skill in self.skills)
        return msg("bundle {label} {rank}: {skills}", label=self.label, rank=self.rank, skills=members)


SKILL = skill_param(SKILLS, Skill)
LEVEL = Number(
    Word("level", "уровень", ("ранг",)),
    msg("its rank; 0 takes it off the sheet"),
    0,
    TOP_RANK,
    title=msg("Rank"),
)
PROGRESS = Number(Word("progress", "прогресс"), msg("its progress points"), title=msg("Progress"), rare=True)
ABANDONED = Number(
    Word("abandoned", "заброшен"),
    msg("it is abandoned, with this rank's die"),
    1,
    TOP_RANK,
    title=msg("Abandoned at rank"),
    rare=True,
)
RANK = Number(Word("rank", "ранг"), msg("the rank whose die its skills roll"), 1, TOP_RANK, title=msg("Rank"))
MEMBERS = Choices(
    Word("skills", "навыки"),
    msg("its skills, with commas"),
    SKILLS,
    title=msg("Skills"),
    known=SKILL.known,
    open=True,
    guards_known=True,
)


def rank_of(who: Combatant, label: str) -> int:
    skill = who.find(Skill, label)
    return skill.rank if skill else 0


def skill_die(state: State, who: Combatant, label: str) -> tuple[int, int]:
    """Return the sides of the die that a skill rolls, and what is added to it."""
    skill = who.find(Skill, label)
    if skill is None:
        return DICE[0], whole_rule(state, numbers.UNTRAINED_MOD, who)
    if skill.abandoned is not None:
        return DICE[skill.abandoned], skill.rank - skill.abandoned
    return DICE[_rank_with_bundle(who, skill)], 0


def die_text(state: State, who: Combatant, label: str) -> Text:
    sides, added = skill_die(state, who, label)
    return dice_text(f"d{sides}{signed(added) if added else ''}")


def bundle_sizes(who: Combatant) -> list[int]:
    first = THINKING.of(who) + SMALLEST_BUNDLE
    return [max(SMALLEST_BUNDLE, first - index) for index in range(ERUDITION.of(who))]


def active_skills(who: Combatant) -> int:
    return sum(skill.abandoned is None for skill in who.every(Skill))


def progress_needed(state: State, who: Combatant, skill: Skill) -> int | None:
    """Return the progress that a skill's next rank takes, or None if it cannot rise."""
    can_rise = skill.abandoned is None and skill.rank < TOP_RANK
    return (skill.rank + 1) * rule_count(state, numbers.PROGRESS, who) if can_rise else None


def learn_from(tx: Transaction, roll: Roll, lost: bool) -> None:
    """Give a point of progress to the skill of a roll that was lost."""
    skill = tx.who(roll.who).find(Skill, roll.skill) if lost and not tx.is_simulated else None
    if skill and skill.abandoned is None and roll.who:
        tx.emit(Gained(roll.who, Skill(skill.label, skill.rank, skill.progress + 1), quiet=True))


def problems(who: Combatant) -> Iterator[Text]:
    if (count := active_skills(who)) > skill_slots(who):
        yield msg("skills: {count} of {limit}; abandon one", count=count, limit=skill_slots(who))
    bundles, sizes = sorted(who.every(Bundle), key=lambda bundle: -len(bundle.skills)), bundle_sizes(who)
    if len(bundles) > len(sizes):
        yield msg("bundles: {count} of {limit}", count=len(bundles), limit=len(sizes))
    for bundle, size in zip(bundles, sizes, strict=False):
        if len(bundle.skills) > size:
            yield msg(
                "skills in {label}: {count} of {limit}",
                label=bundle.label,
                count=len(bundle.skills),
                limit=size,
            )


def train(tx: Transaction, command: Command, plan: Plan) -> None:
    label, rank, abandoned = SKILL.of(command), LEVEL.of(command), ABANDONED.get(command)
    for who in GROUP.among(tx.state, command):
        old = who.find(Skill, label) or Skill(label, rank)
        if not rank or abandoned:
            _unbundle(tx, who.id, label)
        if rank:
            progress = PROGRESS.get(command, old.progress)
            tx.give(who.id, Skill(old.label, rank, progress, abandoned and max(abandoned, rank)))
        else:
            tx.emit(Lost(who.id, old))


def advance(tx: Transaction, command: Command, plan: Plan) -> None:
    for who in GROUP.among(tx.state, command):
        skill = _active(who, SKILL.of(command))
        needed, told = progress_needed(tx.state, who, skill), word_for(skill.label, SKILLS)
        if needed is None:
            raise Refusal(msg("“{skill}” is already at the top rank, {rank}.", skill=told, rank=TOP_RANK))
        if skill.progress < needed:
            problem = msg(
                "Rank {rank} of “{skill}” takes {needed} progress, and {name} has {progress}.",
                rank=skill.rank + 1,
                skill=told,
                needed=needed,
                name=who.name,
                progress=skill.progress,
            )
            forbid(command, problem)
        tx.give(who.id, Skill(skill.label, skill.rank + 1, max(0, skill.progress - needed)))


def make_bundle(tx: Transaction, command: Command, plan: Plan) -> None:
    for who in GROUP.among(tx.state, command):
        members = tuple(dict.fromkeys(_active(who, label).label for label in MEMBERS.of(command)))
        for member in members:
            _unbundle(tx, who.id, member)
        tx.give(who.id, Bundle(LABEL.of(command), RANK.of(command), members))


def abandon(tx: Transaction, command: Command, plan: Plan) -> None:
    for who in GROUP.among(tx.state, command):
        skill = _active(who, SKILL.of(command))
        _unbundle(tx, who.id, skill.label)
        tx.give(who.id, evolve(skill, abandoned=_rank_with_bundle(who, skill)))


def keep_bundles_to_known_skills(tx: Transaction, before: Combatant) -> None:
    who = tx.who(before.id)
    for bundle in who.every(Bundle):
        for member in bundle.skills:
            if who.find(Skill, member) is None:
                _unbundle(tx, who.id, member)


def _rank_with_bundle(who: Combatant, skill: Skill) -> int:
    return max([skill.rank, *[bundle.rank for bundle in who.every(Bundle) if bundle.holds(skill.label)]])


def _active(who: Combatant, label: str) -> Skill:
    skill, told = who.find(Skill, label), word_for(label, SKILLS)
    if skill is None:
        raise Refusal(msg("{name} has no skill “{skill}”. “skill” adds it.", name=who.name, skill=told))
    if skill.abandoned is not None:
        raise Refusal(
            msg("{name} has abandoned “{skill}”. “skill” takes it up again.", name=who.name, skill=told)
        )
    return skill


def _unbundle(tx: Transaction, who: int, skill: str) -> None:
    for bundle in tx.who(who).every(Bundle):
        if bundle.holds(skill):
            rest = tuple(member for member in bundle.skills if fold(member) != fold(skill))
            tx.emit(Gained(who, evolve(bundle, skills=rest), quiet=True) if rest else Lost(who, bundle))


ADVANCE = Action(
    Word("advance", "повысить"),
    SHEET,
    msg("Raise a skill's rank, for its progress"),
    (GROUP, SKILL.leading(), FORCE),
    handler=advance,
)
ABANDON = Action(
    Word("abandon", "забросить"),
    SHEET,
    msg("Abandon a skill to free its slot"),
    (GROUP, SKILL.leading()),
    handler=abandon,
)
ROWS = (
    Action(
        SKILL.word,
        SHEET,
        msg("Set a skill"),
        (GROUP, SKILL.leading(), LEVEL.leading(), PROGRESS, ABANDONED),
        handler=train,
    ),
    Action(
        Word("bundle", "связка"),
        SHEET,
        msg("Bundle skills, so that they share a die"),
        (GROUP, LABEL, RANK.leading(), MEMBERS.leading()),
        handler=make_bundle,
    ),
    ABANDON,
    ADVANCE,
)
