"""How Pentad shows itself: the turn, a combatant's status, and its JSON."""

from collections.abc import Iterator
from typing import Any

from rules.core.model.events import Damaged, Event, Reported
from rules.core.model.state import Combatant, State
from rules.core.protocol.system import system_of
from rules.core.protocol.views import Badge, Gauge, Line, Row, points_left
from rules.pentad import attributes, skills, time, turn
from rules.pentad.armour import Armour
from rules.pentad.attacks import PentadWeapon
from rules.pentad.skills import Bundle, Skill
from rules.pentad.spells import Spell
from rules.text import Text, listing, msg, signed, spaced, word_for


def problems(who: Combatant) -> list[Text]:
    return [*attributes.problems(who), *skills.problems(who)]


def figures(state: State, who: Combatant) -> dict[str, Any]:
    return {
        "movement": turn.movement(state, who),
        "speed": attributes.speed(who),
        "initiative": attributes.action_order(who),
        "load": attributes.load(who),
        "throw": attributes.throw(who),
        "skill_slots": attributes.skill_slots(who),
        "bundles": skills.bundle_sizes(who),
        "progress": {skill.label: skill.progress for skill in who.every(Skill)},
        "penalty": turn.penalty(state, who),
        "strain": who.count("strain"),
        "fatigue": time.fatigue(who),
        "spent": sum(time.spent(who).values()),
        "shield": who.count("shield"),
        "armour": {
            piece.label: {
                "weapon": piece.absorption("weapon"),
                "kinetic": piece.absorption("impact"),
                "durability": piece.durability,
                "penalty": piece.penalty,
            }
            for piece in who.every(Armour)
        },
    }


def turn_lines(state: State, who: Combatant) -> Iterator[Line]:
    full, *cuts = turn.movement_chain(state, who)
    chain = listing([msg("{feet} ft", feet=full), *cuts], " → ")
    yield Gauge(msg("Move"), cuts[-1] if cuts else full, full, chain)
    penalty = turn.penalty(state, who)
    done = [system_of(state).actions[deed.verb] for deed in state.fight.deeds if deed.who == who.id]
    deeds = [action.word for action in done if not action.only_prepares]
    text = spaced(signed(-penalty), msg("after {deeds}", deeds=listing(deeds)) if deeds else "")
    yield Row(msg("Next roll"), text, "warning" if penalty else "plain")
    if combo := turn.open_combo(who):
        links = ["✓" if success else "✗" for success in combo.links]
        yield Row(msg("Combo"), "─".join(links + ["○"] * max(1, turn.combo_length(who) - len(links))), "good")


def status_lines(state: State, who: Combatant) -> Iterator[Line]:
    for piece in who.every(Armour):
        stops = f"{piece.absorption('weapon')}/{piece.absorption('impact')}"
        wear = msg("{left} of {all}", left=piece.durability, all=piece.full_durability)
        note = listing([wear, stops, signed(-piece.penalty) if piece.penalty else ""], " · ")
        yield Gauge(piece.label, piece.durability, piece.full_durability, note)
    if spent := time.spent(who):
        yield Row(msg("Spent"), listing(spaced(word, points) for word, points in spent.items()), "warning")
    yield from (Row("", entry.describe()) for entry in (*who.every(PentadWeapon), *who.every(Spell)))
    if known := who.every(Skill):
        yield Row("", listing(_skill(who, skill) for skill in known))
    yield from (Row("", bundle.describe(), "muted") for bundle in who.every(Bundle))
    shown = (
        param for param in attributes.FIELDS if who.fields[param.id] != attributes.DEFAULT_FIELDS[param.id]
    )
    speed = msg("{feet} ft", feet=attributes.speed(who))
    yield Row("", listing([speed, *(spaced(param.word, who.fields[param.id]) for param in shown)]), "muted")


def _skill(who: Combatant, skill: Skill) -> Text:
    progress = f"↑{skill.progress}" if skill.progress else ""
    state = "" if skill.abandoned is None else msg("(abandoned)")
    return spaced(word_for(skill.label, skills.SKILLS), skills.die_text(who, skill.label), progress, state)


def sheet_lines(who: Combatant) -> Iterator[Row]:
    yield points_left(
        msg("Attribute points left"), attributes.ATTRIBUTE_POINTS - attributes.attribute_points(who)
    )
    yield points_left(
        msg("Parameter points left"), attributes.PARAMETER_POINTS - attributes.parameter_points(who)
    )
    yield Row(msg("Speed"), msg("{feet} ft", feet=attributes.speed(who)))
    yield Row(msg("Action order"), attributes.action_order(who))
    yield Row(msg("Load"), msg("{kilograms} kg", kilograms=attributes.load(who)))
    yield Row(msg("Throw"), msg("{feet} ft", feet=attributes.throw(who)))
    yield Row(
        msg("Skills"), msg("{left} of {all}", left=skills.active_skills(who), all=attributes.skill_slots(who))
    )
    yield Row(msg("Bundles"), listing(skills.bundle_sizes(who) or [0]))
    yield Row(msg("Languages"), attributes.languages(who))
    yield from (Row("", hint, "muted") for hint in attributes.hints(who))


def badges(who: Combatant) -> Iterator[Badge]:
    if shield := who.count("shield"):
        yield Badge(msg("shield {value}", value=shield), "good")
    if strain := who.count("strain"):
        yield Badge(msg("strain {value}", value=strain), "warning")
    if fatigue := time.fatigue(who):
        yield Badge(msg("fatigue {value}", value=fatigue), "warning")


def spending(event: Event) -> Iterator[tuple[int, Text, float]]:
    if isinstance(event, Damaged):
        for reason, taken in event.absorbed:
            if reason.startswith("armour:"):
                yield event.who, msg("armour wear"), taken
    elif isinstance(event, Reported) and event.who is not None:
        if event.name == "energy":
            yield event.who, msg("energy"), event.value
        elif event.name == "points":
            yield event.who, msg("attribute points"), event.value
        elif event.name.startswith("dose:"):
            yield event.who, msg("doses"), 1
