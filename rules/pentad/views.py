"""How Pentad shows itself: the turn, a combatant's status, and its JSON."""

from collections.abc import Iterator
from typing import Any

from rules.core.display.sheet_parts import share
from rules.core.model.combatant import Combatant
from rules.core.model.events import Damaged, Event, Gained, Reported
from rules.core.model.state import State
from rules.core.protocol.system import FEET, Views, system_of
from rules.core.protocol.views import Badge, Gauge, Line, Row
from rules.pentad import attributes, skills, time, turn
from rules.pentad.absorption import SHIELD
from rules.pentad.armour import ARMOUR_LABEL, penalties
from rules.pentad.attacks import PentadWeapon
from rules.pentad.combos import combo_length
from rules.pentad.sheet_view import carried_weight, problems, whole_sheet
from rules.pentad.skills import Bundle, Skill
from rules.pentad.spells import STRAIN, Spell
from rules.text import Text, dotted, listing, msg, signed, spaced, word_for


def json_fields(state: State, who: Combatant) -> dict[str, Any]:
    return {
        "movement": turn.movement(state, who),
        "speed": attributes.speed(who),
        "initiative": attributes.action_order(who),
        "load": attributes.load(who),
        "weight": carried_weight(who),
        "throw": attributes.throw(state, who),
        "skill_slots": attributes.skill_slots(who),
        "bundles": skills.bundle_sizes(who),
        "progress": {skill.label: skill.progress for skill in who.every(Skill)},
        "penalty": turn.penalty(state, who),
        "strain": STRAIN.of(who),
        "fatigue": time.fatigue(who),
        "spent": sum(attributes.spent_points(who).values()),
        "shield": SHIELD.of(who),
        "armour": {
            piece.label: {
                "weapon": piece.absorption(kinetic=False),
                "kinetic": piece.absorption(kinetic=True),
                "durability": piece.durability,
                "penalty": penalty,
            }
            for piece, penalty in penalties(who)
        },
    }


def turn_lines(state: State, who: Combatant) -> Iterator[Line]:
    full, *cuts = turn.movement_chain(state, who)
    yield Gauge(msg("Move"), cuts[-1] if cuts else full, full, listing([FEET.length(full), *cuts], " → "))
    penalty = turn.penalty(state, who)
    done = [system_of(state).actions[deed.verb] for deed in state.fight.deeds if deed.who == who.id]
    deeds = [action.word.in_prose for action in done if not action.only_prepares]
    text = spaced(signed(-penalty), msg("after {deeds}", deeds=listing(deeds)) if deeds else "")
    yield Row(msg("Next roll"), text, "warning" if penalty else "plain")
    if combo := turn.open_combo(who):
        links = ["✓" if success else "✗" for success in combo.links]
        yield Row(msg("Combo"), "─".join(links + ["○"] * max(1, combo_length(who) - len(links))), "good")


def status_lines(state: State, who: Combatant) -> Iterator[Line]:
    for piece, penalty in penalties(who):
        stops = "/".join(map(str, piece.absorbs))
        note = dotted(
            share(piece.durability, piece.full_durability), stops, signed(-penalty) if penalty else ""
        )
        yield Gauge(piece.label, piece.durability, piece.full_durability, note)
    if spent := attributes.spent_points(who):
        yield Row(
            msg("Spent"), listing(spaced(one.field.word, points) for one, points in spent.items()), "warning"
        )
    yield from (
        Row("", entry.describe(state.definitions)) for entry in (*who.every(PentadWeapon), *who.every(Spell))
    )
    if known := who.every(Skill):
        yield Row("", listing(_skill(state, who, skill) for skill in known))
    yield from (Row("", bundle.describe(state.definitions), "muted") for bundle in who.every(Bundle))
    shown = (spaced(one.word, one.of(who)) for one in attributes.FIELDS if one.of(who) != one.default)
    yield Row("", listing([FEET.length(attributes.speed(who)), *shown]), "muted")


def _skill(state: State, who: Combatant, skill: Skill) -> Text:
    progress = f"↑{skill.progress}" if skill.progress else ""
    note = "" if skill.abandoned is None else msg("(abandoned)")
    return spaced(
        word_for(skill.label, skills.SKILLS), skills.die_text(state, who, skill.label), progress, note
    )


def badges(state: State, who: Combatant) -> Iterator[Badge]:
    if attributes.exhausted(who):
        yield Badge(msg("exhausted"), "bad")
    if shield := SHIELD.of(who):
        yield Badge(msg("shield {value}", value=shield), "good")
    if strain := STRAIN.of(who):
        yield Badge(msg("strain {value}", value=strain), "warning")
    if fatigue := time.fatigue(who):
        yield Badge(msg("fatigue {value}", value=fatigue), "warning")


def spending(event: Event) -> Iterator[tuple[int, Text, float]]:
    if isinstance(event, Damaged):
        for reason, taken in event.absorbed:
            if ARMOUR_LABEL.label_in(reason):
                yield event.who, msg("armour wear"), taken
    elif isinstance(event, Reported) and event.who is not None:
        if event.name == "energy":
            yield event.who, msg("energy"), event.value
        elif event.name == "points":
            yield event.who, msg("attribute points"), event.value


def earning(event: Event) -> Iterator[tuple[int, Text, float]]:
    """Yield the progress that an event earns. Only a lost roll changes a skill quietly, by one point."""
    if isinstance(event, Gained) and event.quiet and isinstance(event.entry, Skill):
        yield event.who, word_for(event.entry.label, skills.SKILLS), 1


VIEWS = Views(
    json_fields,
    whole_sheet,
    problems,
    turn_lines,
    status_lines,
    badges,
    spending,
    earning=earning,
    cost_label=FEET.length,
    movement=turn.movement,
    movement_after_actions=turn.movement_after_actions,
)
