"""Skills and their dice, bundles, abandoned skills and progress."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

from attrs import evolve, frozen

from rules.core.model.command import Command
from rules.core.model.entries import Entry
from rules.core.model.events import Gained, Lost
from rules.core.model.state import Combatant
from rules.core.protocol.action import Action, Kind
from rules.core.protocol.plan import Plan
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import GROUP, LABEL, SHEET, number, rare, skill_param
from rules.pentad.attributes import skill_slots
from rules.text import Refusal, Text, Word, fold, listing, msg, signed, spaced, word_for

# The die of each rank. Rank 0, untrained, also takes 1 off.
DICE = (4, 4, 6, 8, 10, 12)
TOP_RANK = len(DICE) - 1
SMALLEST_BUNDLE = 2

DODGE = Word("dodge", "уклонение")
FORTITUDE = Word("fortitude", "стойкость")
WILL = Word("will", "воля")
SKILLS = (
    Word("melee", "рукопашный", ("ближний-бой", "ближний бой", "рукопашная")),
    Word("shooting", "стрельба"),
    Word("throwing", "метание"),
    Word("brawl", "драка"),
    DODGE,
    FORTITUDE,
    WILL,
    Word("influence", "влияние"),
    Word("magic", "магия"),
    Word("meditation", "медитация"),
    Word("alchemy", "алхимия"),
)


@frozen(slots=False)
class Skill(Entry):
    tag: ClassVar[str] = "skill"
    on_sheet: ClassVar[bool] = True

    rank: int
    progress: int = 0
    # For an abandoned skill, the rank whose die it keeps.
    abandoned: int | None = None

    def describe(self) -> Text:
        state = "" if self.abandoned is None else msg("(abandoned)")
        return spaced(word_for(self.label, SKILLS), self.rank, state)

    def arguments(self) -> Mapping[str, Any]:
        extras = {"progress": self.progress, "abandoned": self.abandoned}
        return {
            "skill": self.label,
            "level": self.rank,
            **{key: value for key, value in extras.items() if value},
        }


@frozen(slots=False)
class Bundle(Entry):
    tag: ClassVar[str] = "bundle"
    on_sheet: ClassVar[bool] = True

    rank: int
    skills: tuple[str, ...]

    def holds(self, skill: str) -> bool:
        return any(fold(member) == fold(skill) for member in self.skills)

    def describe(self) -> Text:
        members = listing(word_for(skill, SKILLS) for skill in self.skills)
        return msg("bundle {label} {rank}: {skills}", label=self.label, rank=self.rank, skills=members)


def rank_of(who: Combatant, label: str) -> int:
    skill = who.find(Skill, label)
    return skill.rank if skill else 0


def skill_die(who: Combatant, label: str) -> tuple[int, int]:
    """The sides of the die that a skill rolls, and what is added to it."""
    skill = who.find(Skill, label)
    if skill is None:
        return DICE[0], -1
    if skill.abandoned is not None:
        return DICE[skill.abandoned], skill.rank - skill.abandoned
    return DICE[_rank_with_bundle(who, skill)], 0


def die_text(who: Combatant, label: str) -> str:
    sides, added = skill_die(who, label)
    return f"d{sides}{signed(added) if added else ''}"


def _rank_with_bundle(who: Combatant, skill: Skill) -> int:
    rank = skill.rank
    for bundle in who.every(Bundle):
        if bundle.rank > rank and bundle.holds(skill.label):
            rank = bundle.rank
    return rank


def bundle_sizes(who: Combatant) -> list[int]:
    first = who.fields["thinking"] + SMALLEST_BUNDLE
    return [max(SMALLEST_BUNDLE, first - index) for index in range(who.fields["erudition"])]


def active_skills(who: Combatant) -> int:
    return sum(skill.abandoned is None for skill in who.every(Skill))


def earn_progress(tx: Transaction, who: int, label: str) -> None:
    skill = tx.state.combatants[who].find(Skill, label)
    if skill and skill.abandoned is None:
        tx.emit(Gained(who, Skill(skill.label, skill.rank, skill.progress + 1), quiet=True))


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
    args = command.args
    label, rank, abandoned = args["skill"], args["level"], args.get("abandoned")
    for who in tx.state.group(command):
        old = who.find(Skill, label) or Skill(label, rank)
        if not rank or abandoned:
            _unbundle(tx, who.id, label)
        if rank:
            progress = args.get("progress", old.progress)
            tx.give(who.id, Skill(old.label, rank, progress, abandoned and max(abandoned, rank)))
        else:
            tx.emit(Lost(who.id, old))


def make_bundle(tx: Transaction, command: Command, plan: Plan) -> None:
    for who in tx.state.group(command):
        members = tuple(dict.fromkeys(_active(who, label).label for label in command.args["skills"]))
        for member in members:
            _unbundle(tx, who.id, member)
        tx.give(who.id, Bundle(command.args["label"], command.args["rank"], members))


def abandon(tx: Transaction, command: Command, plan: Plan) -> None:
    for who in tx.state.group(command):
        skill = _active(who, command.args["skill"])
        _unbundle(tx, who.id, skill.label)
        tx.give(who.id, evolve(skill, abandoned=_rank_with_bundle(who, skill)))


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


SKILL = skill_param(SKILLS, Skill)
_LEVEL = number(Word("level", "уровень", ("ранг",)), msg("its rank; 0 takes it off the sheet"), high=TOP_RANK)
_PROGRESS = rare(number(Word("progress", "прогресс"), msg("its progress points")))
_ABANDONED = rare(
    number(Word("abandoned", "заброшен"), msg("it is abandoned, with this rank's die"), 1, TOP_RANK)
)
_RANK = number(Word("rank", "ранг"), msg("the rank whose die its skills roll"), 1, TOP_RANK)
_MEMBERS = evolve(SKILL, word=Word("skills", "навыки"), kind=Kind.WORDS, hint=msg("its skills, with commas"))

ROWS = (
    Action(
        Word("skill", "навык"),
        SHEET,
        msg("Set a skill"),
        (GROUP, SKILL.leading(), _LEVEL.leading(), _PROGRESS, _ABANDONED),
        train,
    ),
    Action(
        Word("bundle", "связка"),
        SHEET,
        msg("Bundle skills, so that they share a die"),
        (GROUP, LABEL, _RANK.leading(), _MEMBERS.leading()),
        make_bundle,
    ),
    Action(
        Word("abandon", "забросить"),
        SHEET,
        msg("Abandon a skill to free its slot"),
        (GROUP, SKILL.leading()),
        abandon,
    ),
)
