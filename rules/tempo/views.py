"""How Tempo shows itself: the turn, a combatant's status, and its JSON."""

from collections.abc import Iterator
from typing import Any

from attrs import evolve

from rules.core.display.sheet_parts import share
from rules.core.mechanics.values import rule_count
from rules.core.model.combatant import Combatant
from rules.core.model.entries import MOVE
from rules.core.model.events import Acted, Event
from rules.core.model.state import State
from rules.core.protocol.system import METRES, Views, system_of
from rules.core.protocol.views import Badge, Gauge, Line, Row
from rules.tempo import luck, numbers, sheet
from rules.tempo.budget import DEBT, OWED, budget
from rules.tempo.house import counts_ticks
from rules.tempo.movement import RUN, movement
from rules.tempo.sheet import LUCK, SIZE, SPEED
from rules.tempo.sheet_view import whole_sheet
from rules.tempo.shots import SHOOT
from rules.tempo.stance import AIM, CHARGED, IN_SIGHTS
from rules.tempo.ticks import tick_of, time_after
from rules.tempo.weapons import TempoWeapon
from rules.text import Text, captioned, listing, msg, signed, spaced, word_for

ABBREVIATIONS = {
    sheet.STRENGTH: msg("STR"),
    sheet.CONSTITUTION: msg("CON"),
    sheet.DEXTERITY: msg("DEX"),
    sheet.SPEED: msg("SPD"),
    sheet.KNOWLEDGE: msg("KNO"),
    sheet.INTELLECT: msg("INT"),
    sheet.CHARISMA: msg("CHA"),
}
_ALWAYS_SHOWN = (sheet.STRENGTH, sheet.CONSTITUTION, sheet.DEXTERITY, sheet.SPEED)


def json_fields(state: State, who: Combatant) -> dict[str, Any]:
    target = state.combatants.get(IN_SIGHTS.of(who))
    return {
        "movement": movement(state, who),
        "budget": budget(state, who),
        "tick": tick_of(state, who) if counts_ticks(state) and who.present else None,
        "target": target and target.name,
        "aim": AIM.of(who),
        "luck": luck.available(who),
        "max_luck": LUCK.of(who),
        "points": sheet.attribute_points(state, who)[0],
    }


def turn_lines(state: State, who: Combatant) -> Iterator[Line]:
    speed, left, debt = SPEED.of(who), budget(state, who), DEBT.of(who)
    if counts_ticks(state):
        yield Row(msg("Tick"), msg("{tick} · an action adds its cost", tick=tick_of(state, who)))
    else:
        owing = msg("owes {debt}", debt=debt) if debt else ""
        yield Gauge(msg("Speed"), left, speed, listing([share(left, speed), owing]), debt)
    reach, run = movement(state, who), rule_count(state, numbers.RUN_LENGTH, who)
    full = METRES.length(run)
    if reach >= run:
        yield Row(msg("Move"), full)
    else:
        cut = msg("{full} → {metres} m ({why})", full=full, metres=reach, why=_what_cut_movement(state, who))
        yield Row(msg("Move"), cut, "warning")


def _what_cut_movement(state: State, who: Combatant) -> Text:
    if who.down:
        return msg("is down")
    if held := who.forbidding(MOVE.id, RUN.id):
        return word_for(held.label, system_of(state).vocabulary.conditions)
    owed = (OWED if who.id == state.fight.turn else DEBT).of(who)
    causes: list[Text] = [msg("debt {debt}", debt=owed)] if owed else []
    for deed in state.fight.deeds:
        if deed.cost and deed.who == who.id:
            action = system_of(state).actions[deed.verb]
            flags = [one.word.in_prose for one in action.params if one.id in deed.options and not one.rare]
            causes.append(captioned(action.word.in_prose, *flags[:1]))
    return listing(causes)


def status_lines(state: State, who: Combatant) -> Iterator[Line]:
    shown = [one for one in ABBREVIATIONS if one in _ALWAYS_SHOWN or one.of(who) != one.default]
    size = spaced(SIZE.word, signed(SIZE.of(who))) if SIZE.of(who) else ""
    yield Row("", listing([*(spaced(ABBREVIATIONS[one], one.of(who)) for one in shown), size], "  "))
    if most := LUCK.of(who):
        yield Gauge(msg("Luck"), luck.available(who), most, share(luck.available(who), most))
    if target := state.combatants.get(IN_SIGHTS.of(who)):
        yield Row(msg("Target"), target.name)
    yield from (Row("", weapon.describe(state.definitions)) for weapon in who.every(TempoWeapon))
    if skills := who.every(sheet.Skill):
        yield Row("", listing(skill.describe(state.definitions) for skill in skills), "muted")


def badges(state: State, who: Combatant) -> Iterator[Badge]:
    if aim := AIM.of(who):
        yield Badge(msg("aim {amount}", amount=signed(aim)), "good")
    if debt := DEBT.of(who):
        yield Badge(msg("owes {debt}", debt=debt), "warning")
    if CHARGED.of(who):
        yield Badge(msg("charged"), "muted")
    yield from (Badge(boon.describe(state.definitions), "good") for boon in who.every(luck.Boon))


def facing(who: Combatant, target: int) -> Combatant:
    """Return a combatant as it would be with a target in its sights."""
    return evolve(who, tracks={**who.tracks, IN_SIGHTS.id: target})


def spending(event: Event) -> Iterator[tuple[int, Text, float]]:
    if not isinstance(event, Acted):
        return
    if event.cost:
        yield event.who, msg("Speed"), event.cost
    if event.verb == SHOOT.id:
        yield event.who, msg("shots"), 1
    elif event.verb == luck.SPEND.id or luck.REFUSED.id in event.options:
        yield event.who, msg("Luck spent"), 1
    elif event.verb == luck.BURN.id:
        yield event.who, msg("Luck burnt"), 1


VIEWS = Views(
    json_fields,
    whole_sheet,
    sheet.problems,
    turn_lines,
    status_lines,
    badges,
    spending,
    movement=movement,
    time_after=time_after,
    facing=facing,
)
