"""A Pentad sheet as the book lays it out: each attribute with its parameters, and skills in their bundles."""

from collections.abc import Iterator

from attrs import evolve

from rules.core.commands.awards import ATTRIBUTE_AWARD, SKILL_AWARD
from rules.core.commands.sheet import initiative_text
from rules.core.display import sheet_parts as parts
from rules.core.mechanics.values import as_written
from rules.core.model.combatant import Combatant
from rules.core.model.entries import Item
from rules.core.model.state import State
from rules.core.protocol.sheet import EntryLine, Points, Section, Sheet, Stat, capitalised
from rules.core.protocol.system import FEET
from rules.core.protocol.views import Row
from rules.core.syntax.common import GROUP, LABEL
from rules.pentad import attributes, skills, time, turn
from rules.pentad.absorption import SHIELD
from rules.pentad.alchemy import Brew
from rules.pentad.armour import REPAIR, Armour, penalties
from rules.pentad.attacks import PentadWeapon
from rules.pentad.attributes import PARAMETER_AWARD, attribute_points, parameter_points, skill_slots
from rules.pentad.rolls import skill_roll
from rules.pentad.skills import Bundle, Skill
from rules.pentad.spells import BOOK_WORDS, MISSILE, STRAIN, Spell, spells_of
from rules.text import Text, counted, dice_text, listing, msg, signed, word_for


def carried_weight(who: Combatant) -> float:
    gear = (one.weight or 0 for one in who.entries if isinstance(one, PentadWeapon | Armour))
    return round(sum(gear) + sum((item.weight or 0) * item.left for item in who.every(Item)), 3)


def problems(state: State, who: Combatant) -> list[Text]:
    written = as_written(who)
    found = [*attributes.problems(state, written), *skills.problems(written)]
    if (weight := carried_weight(who)) > attributes.load(who):
        found.append(
            msg("carries {weight} kg, and can carry {limit}", weight=weight, limit=attributes.load(who))
        )
    return found


def whole_sheet(state: State, who: Combatant) -> Sheet:
    brews = tuple(_brew_line(brew) for brew in state.stocked(Brew) if brew.by_party == who.in_party)
    carried = msg("{weight} of {limit} kg in all", weight=carried_weight(who), limit=attributes.load(who))
    written = as_written(who)
    return Sheet(
        attributes=tuple(_attributes(who)),
        derived=(
            Row(capitalised(skills.DODGE), parts.roll_text(skill_roll(state, who, skills.DODGE.id))),
            Row(msg("Throw"), FEET.length(attributes.throw(state, who))),
            Row(msg("Languages"), attributes.languages(who)),
        ),
        status=tuple(_status(who)),
        points=tuple(_points(state, who, written)),
        sections=(
            Section(
                parts.SKILLS,
                tuple(_skills(state, who)),
                (Skill.tag, Bundle.tag, skills.ABANDON.id),
                _bundle_room(who),
            ),
            parts.weapon_section(state, who, PentadWeapon),
            Section(msg("Armour"), tuple(_armour(state, who)), (Armour.tag,)),
            Section(msg("Spells"), tuple(_spells(state, who)), (Spell.tag,)),
            parts.item_section(who, carried),
            Section(msg("Brews"), brews),
        ),
        problems=tuple(problems(state, who)),
        hints=(*attributes.hints(state, written), *_magic_hints(who)),
        turn=msg(
            "An action, a skill check too, takes its cost off the turn's movement, and each later roll of "
            "that turn is {penalty} worse.",
            penalty=turn.action_penalty(state, who),
        ),
    )


def _points(state: State, who: Combatant, written: Combatant) -> Iterator[Points]:
    yield Points(parts.ATTRIBUTE_POINTS, *attribute_points(state, written), ATTRIBUTE_AWARD.of(who))
    yield Points(msg("Parameter points"), *parameter_points(state, written), PARAMETER_AWARD.of(who))
    yield Points(msg("Skill slots"), skills.active_skills(who), skill_slots(written), SKILL_AWARD.of(who))


def _attributes(who: Combatant) -> Iterator[Stat]:
    gives = {
        attributes.STRENGTH: Row(msg("Load"), msg("{kilograms} kg", kilograms=attributes.load(who))),
        attributes.AGILITY: Row(msg("Speed"), FEET.length(attributes.speed(who))),
        attributes.VITALITY: Row(msg("Hit points"), who.max_hp),
        attributes.CHARACTER: Row(msg("Action order"), initiative_text(who, attributes.action_order(who))),
        attributes.MIND: Row(parts.SKILLS, skill_slots(who)),
    }
    for one, given in gives.items():
        yield Stat(
            one.field, one.field.of(who), tuple(Stat(field, field.of(who)) for field in one.parameters), given
        )


def _status(who: Combatant) -> Iterator[Row]:
    if shield := SHIELD.of(who):
        yield Row(msg("Shield"), shield, "good")
    if strain := STRAIN.of(who):
        yield Row(msg("Strain"), signed(-strain), "warning")
    if fatigue := time.fatigue(who):
        yield Row(msg("Fatigue"), signed(-fatigue), "warning")
    for one in attributes.spent_points(who):
        left = parts.share(one.unspent(who), one.field.of(who))
        drained = msg("{value} drained", value=one.drained.of(who)) if one.drained.of(who) else ""
        yield Row(
            capitalised(one.field.word), listing([left, drained]), "warning" if one.unspent(who) else "bad"
        )


def _bundle_room(who: Combatant) -> Text:
    sizes = skills.bundle_sizes(who)
    room = counted("{n} bundle of {sizes}", "{n} bundles of {sizes}", len(sizes), sizes=listing(sizes))
    return room if sizes else ""


def _skills(state: State, who: Combatant) -> Iterator[EntryLine]:
    """List the bundles with their skills, then the other skills, and last the abandoned ones."""
    known, bundles = who.every(Skill), who.every(Bundle)
    for bundle in bundles:
        yield EntryLine(
            bundle.label,
            dice_text(f"d{skills.DICE[bundle.rank]}"),
            msg("a bundle of rank {rank}", rank=bundle.rank),
            entry=bundle,
            members=tuple(_skill_line(state, who, skill) for skill in known if bundle.holds(skill.label)),
        )
    for skill in sorted(known, key=lambda skill: skill.abandoned is not None):
        if not any(bundle.holds(skill.label) for bundle in bundles):
            yield _skill_line(state, who, skill)


def _skill_line(state: State, who: Combatant, skill: Skill) -> EntryLine:
    rank, needed = msg("rank {rank}", rank=skill.rank), skills.progress_needed(state, who, skill)
    line = EntryLine(
        word_for(skill.label, skills.SKILLS), skills.die_text(state, who, skill.label), rank, entry=skill
    )
    if skill.abandoned is not None:
        return evolve(line, detail=listing([rank, msg("abandoned")]), tone="muted")
    if needed is None:
        return line
    progress = msg("progress {value}/{needed}", value=skill.progress, needed=needed)
    if skill.progress < needed:
        return evolve(line, detail=listing([rank, progress]))
    return evolve(
        line,
        detail=listing([rank, msg("ready to advance"), progress]),
        tone="good",
        command=skills.ADVANCE.command(GROUP.to((who.id,)) | skills.SKILL.to(skill.label)),
    )


def _armour(state: State, who: Combatant) -> Iterator[EntryLine]:
    for piece, penalty in penalties(who):
        weapon, kinetic = piece.absorbs
        stops = msg("stops {weapon} from weapons and {kinetic} from impact", weapon=weapon, kinetic=kinetic)
        hinders = msg("penalty {value}", value=signed(-penalty)) if penalty else ""
        is_worn = piece.durability < piece.full_durability
        yield EntryLine(
            piece.label,
            parts.share(piece.durability, piece.full_durability),
            listing([stops, hinders, piece.materials(state.definitions), *piece.traits(state.definitions)]),
            "plain" if piece.durability else "bad",
            piece,
            REPAIR.command(GROUP.to((who.id,)) | LABEL.to(piece.label)) if is_worn else None,
        )


def _spells(state: State, who: Combatant) -> Iterator[EntryLine]:
    """List the spells. One of the book's that the sheet does not hold has no entry to take off."""
    for spell in spells_of(who):
        line = parts.ability_line(state, spell, msg("energy {value}", value=spell.energy))
        yield evolve(line, name=word_for(spell.label, BOOK_WORDS), entry=who.find(Spell, spell.label))


def _brew_line(brew: Brew) -> EntryLine:
    doses = "" if brew.doses is None else counted("{n} dose", "{n} doses", brew.doses)
    return EntryLine(brew.label, doses, listing(brew.traits()), "muted" if brew.doses == 0 else "plain")


def _magic_hints(who: Combatant) -> Iterator[Text]:
    if who.find(Spell, MISSILE.id) and not skills.rank_of(who, skills.MAGIC.id):
        yield msg("with no rank in the magic skill, the spell makes no missiles")
