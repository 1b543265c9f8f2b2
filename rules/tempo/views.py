"""How Tempo shows itself: the turn, a combatant's status, and its JSON."""

from collections.abc import Iterator
from typing import Any

from rules.core.model.events import Acted, Event
from rules.core.model.state import Combatant, State
from rules.core.protocol.system import system_of
from rules.core.protocol.views import Badge, Gauge, Line, Row, points_left
from rules.tempo import luck, sheet
from rules.tempo.budget import budget
from rules.tempo.damage import above_one
from rules.tempo.house import counts_ticks
from rules.tempo.movement import movement
from rules.tempo.stance import GRAPPLED
from rules.tempo.ticks import tick_of
from rules.text import Text, listing, msg, signed, spaced

ABBREVIATIONS = {
    "strength": msg("STR"),
    "constitution": msg("CON"),
    "dexterity": msg("DEX"),
    "speed": msg("SPD"),
    "knowledge": msg("KNO"),
    "intellect": msg("INT"),
    "charisma": msg("CHA"),
}


def figures(state: State, who: Combatant) -> dict[str, Any]:
    target = state.combatants.get(who.count("target"))
    return {
        "movement": movement(state, who),
        "budget": budget(state, who),
        "tick": tick_of(state, who) if counts_ticks(state.rules) and not who.reserve else None,
        "target": target and target.name,
        "aim": who.count("aim"),
        "luck": luck.available(who),
        "max_luck": who.fields["luck"],
        "points": sheet.points_spent(who),
    }


def turn_lines(state: State, who: Combatant) -> Iterator[Line]:
    speed, left, debt = who.fields["speed"], budget(state, who), who.track("debt")
    if counts_ticks(state.rules):
        yield Row(msg("Tick"), msg("{tick} · an action adds its cost", tick=tick_of(state, who)))
    else:
        owing = msg("owes {debt}", debt=debt) if debt else ""
        yield Gauge(
            msg("Speed"), left, speed, listing([msg("{left} of {all}", left=left, all=speed), owing]), debt
        )
    reach, full = movement(state, who), msg("{metres} m", metres=speed)
    if reach == speed:
        yield Row(msg("Move"), full)
    else:
        cut = msg("{full} → {metres} m ({why})", full=full, metres=reach, why=_what_cut_movement(state, who))
        yield Row(msg("Move"), cut, "warning")


def _what_cut_movement(state: State, who: Combatant) -> Text:
    if who.down:
        return msg("is down")
    if who.condition(GRAPPLED.id):
        return GRAPPLED
    owed = who.track("owed" if who.id == state.fight.turn else "debt")
    causes: list[Text] = [msg("debt {debt}", debt=owed)] if owed else []
    for deed in state.fight.deeds:
        if deed.cost and deed.who == who.id:
            action = system_of(state).actions[deed.verb]
            flags = [param.word for param in action.params if param.id in deed.options and not param.rare]
            causes.append(spaced(action.word, *flags[:1]))
    return listing(causes)


def status_lines(state: State, who: Combatant) -> Iterator[Line]:
    names = list(ABBREVIATIONS)
    shown = names[:4] + [name for name in names[4:] if who.fields[name] != sheet.DEFAULT_FIELDS[name]]
    size = spaced(sheet.SIZE, signed(who.fields["size"])) if who.fields["size"] else ""
    yield Row("", listing([*(spaced(ABBREVIATIONS[name], who.fields[name]) for name in shown), size], "  "))
    if most := who.fields["luck"]:
        yield Gauge(
            msg("Luck"), luck.available(who), most, msg("{left} of {all}", left=luck.available(who), all=most)
        )
    if target := state.combatants.get(who.count("target")):
        yield Row(msg("Target"), target.name)
    yield from (Row("", weapon.describe()) for weapon in who.every(sheet.TempoWeapon))
    if skills := who.every(sheet.Skill):
        yield Row("", listing(skill.describe() for skill in skills), "muted")


def sheet_lines(who: Combatant) -> Iterator[Row]:
    yield points_left(msg("Attribute points left"), sheet.ATTRIBUTE_POINTS - sheet.points_spent(who))
    yield points_left(msg("Skill points left"), sheet.SKILL_POINTS - sheet.skill_points_spent(who))
    yield Row(msg("Strike bonus"), signed(above_one(who, "strength")))
    yield Row(msg("Half a Speed"), who.fields["speed"] / 2)


def badges(who: Combatant) -> Iterator[Badge]:
    if aim := who.count("aim"):
        yield Badge(msg("aim {amount}", amount=signed(aim)), "good")
    if debt := who.track("debt"):
        yield Badge(msg("owes {debt}", debt=debt), "warning")
    if who.track("charged"):
        yield Badge(msg("charged"), "muted")
    yield from (Badge(boon.describe(), "good") for boon in who.every(luck.Boon))


def spending(event: Event) -> Iterator[tuple[int, Text, float]]:
    if not isinstance(event, Acted):
        return
    if event.cost:
        yield event.who, msg("Speed"), event.cost
    if event.verb == "shoot":
        yield event.who, msg("shots"), 1
    elif event.verb == "luck" or "refused" in event.options:
        yield event.who, msg("Luck spent"), 1
    elif event.verb == "burn":
        yield event.who, msg("Luck burnt"), 1
