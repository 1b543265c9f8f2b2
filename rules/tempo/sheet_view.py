"""A Tempo sheet as the book lays it out: eight attributes, and skills in their groups."""

from collections.abc import Iterator

from rules.core.commands.awards import ATTRIBUTE_AWARD, SKILL_AWARD
from rules.core.commands.sheet import initiative_text
from rules.core.display import sheet_parts as parts
from rules.core.mechanics.values import rule_count
from rules.core.model.combatant import Combatant
from rules.core.model.state import State
from rules.core.protocol.keys import Field
from rules.core.protocol.sheet import EntryLine, Points, Section, Sheet, Stat, capitalised
from rules.core.protocol.system import METRES
from rules.core.protocol.views import Row
from rules.tempo import luck, numbers, sheet
from rules.tempo.checks import DIE
from rules.tempo.costs import cost_or_nothing
from rules.tempo.house import counts_ticks
from rules.tempo.sheet import LUCK, SPEED, Skill, bonus_of
from rules.tempo.stance import IN_SIGHTS
from rules.tempo.weapons import TempoWeapon
from rules.text import Text, listing, msg, signed, spaced, word_for


def whole_sheet(state: State, who: Combatant) -> Sheet:
    gives = _what_attributes_give(state, who)
    return Sheet(
        attributes=tuple(Stat(one, one.of(who), gives=gives.get(one)) for one in sheet.FIELDS),
        derived=(
            Row(msg("Initiative"), initiative_text(who, SPEED.of(who))),
            Row(msg("Half a Speed"), SPEED.of(who) / 2),
        ),
        status=tuple(_status(state, who)),
        points=(
            Points(parts.ATTRIBUTE_POINTS, *sheet.attribute_points(state, who), ATTRIBUTE_AWARD.of(who)),
            Points(msg("Skill points"), *sheet.skill_points(state, who), SKILL_AWARD.of(who)),
        ),
        sections=(
            Section(parts.SKILLS, tuple(_skill_groups(who)), (Skill.tag,)),
            parts.weapon_section(state, who, TempoWeapon),
            parts.item_section(who),
        ),
        problems=tuple(sheet.problems(state, who)),
        turn=_about_the_turn(state, who),
    )


def _about_the_turn(state: State, who: Combatant) -> Text:
    budget = (
        msg("An action puts your next turn off by as many ticks as it costs.")
        if counts_ticks(state)
        else msg("Each turn brings {speed} Speed to spend.", speed=SPEED.of(who))
    )
    cost = cost_or_nothing(state, numbers.CHECK_COST, who)
    return spaced(
        budget, msg("A skill check costs {cost}.", cost=cost) if cost else msg("A skill check is free.")
    )


def _what_attributes_give(state: State, who: Combatant) -> dict[Field, Row]:
    def adds(attribute: Field) -> str:
        return signed(attribute.of(who))

    return {
        sheet.STRENGTH: Row(msg("Strike damage"), signed(bonus_of(sheet.STRENGTH, who))),
        sheet.CONSTITUTION: Row(msg("Soaks up to"), bonus_of(sheet.CONSTITUTION, who)),
        sheet.DEXTERITY: Row(msg("Combat skills"), adds(sheet.DEXTERITY)),
        SPEED: Row(msg("Run"), METRES.length(rule_count(state, numbers.RUN_LENGTH, who))),
        sheet.KNOWLEDGE: Row(msg("Science skills"), adds(sheet.KNOWLEDGE)),
        sheet.INTELLECT: Row(msg("Technical skills"), adds(sheet.INTELLECT)),
        sheet.CHARISMA: Row(msg("Social skills"), adds(sheet.CHARISMA)),
        sheet.SIZE: Row(msg("To be shot"), adds(sheet.SIZE)),
    }


def _status(state: State, who: Combatant) -> Iterator[Row]:
    if most := LUCK.of(who):
        yield Row(msg("Luck"), parts.share(luck.available(who), most))
    if target := state.combatants.get(IN_SIGHTS.of(who)):
        yield Row(msg("Target"), target.name)
    if boons := who.every(luck.Boon):
        yield Row(msg("Next roll"), listing(boon.describe(state.definitions) for boon in boons), "good")


def _skill_groups(who: Combatant) -> Iterator[EntryLine]:
    for group in sheet.GROUPS:
        attribute = sheet.GROUP_ATTRIBUTE[group.id]
        members = tuple(
            EntryLine(
                word_for(skill.label, sheet.SKILLS),
                parts.with_bonus(f"d{DIE}", skill.level + attribute.of(who)),
                msg("level {value}", value=skill.level),
                entry=skill,
            )
            for skill in who.every(Skill)
            if skill.group == group.id
        )
        if members:
            yield EntryLine(capitalised(group), members=members)
