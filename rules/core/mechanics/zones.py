"""Zones: landmarks that give a condition to whoever stands within them."""

from collections.abc import Iterable
from itertools import chain, count

from attrs import evolve

from rules import limits
from rules.core.mechanics.conditions import condition_named, give_condition
from rules.core.mechanics.endings import end_condition
from rules.core.model.abilities import Ability
from rules.core.model.combatant import Combatant
from rules.core.model.entries import Condition, Landmark
from rules.core.model.events import Stocked, Unstocked
from rules.core.model.geometry import Point, distance
from rules.core.model.state import State
from rules.core.protocol.transaction import Transaction
from rules.text import fold


def zones_of(state: State) -> list[Landmark]:
    return [one for one in state.stock if type(one) is Landmark and one.gives and one.radius is not None]


def conditions_at(state: State, zones: Iterable[Landmark], point: Point | None) -> dict[str, Condition]:
    """What the zones give at a point, by folded label. Where several give one, an open zone comes last."""
    found = {}
    for zone in sorted(zones, key=lambda zone: not zone.hidden) if point else ():
        if point and zone.gives and distance(zone.at, point) <= (zone.radius or 0):
            given = condition_named(state, zone.gives)
            secret = given.secret or zone.hidden
            found[fold(given.label)] = evolve(given, rounds=None, hours=None, secret=secret, from_zone=True)
    return found


def settle(tx: Transaction, group: Iterable[Combatant]) -> None:
    """Give each the conditions of the zones that it is in, and lift those of the zones that it has left."""
    zones = zones_of(tx.state)
    for who in group:
        wanted = conditions_at(tx.state, zones, who.at if who.present else None)
        for condition in who.conditions:
            if condition.from_zone and fold(condition.label) not in wanted:
                end_condition(tx, who.id, condition.label)
        for condition in wanted.values():
            own = tx.who(who.id).condition(condition.label)
            if own is None or (own.from_zone and own.secret != condition.secret):
                give_condition(tx, who.id, condition)


def until_round(state: State, rounds: int | None) -> int | None:
    """Work out the round in which a landmark goes. One made before a fight counts from its first round."""
    return rounds and max(1, state.fight.round) + rounds


def free_label(stem: str, landmarks: Iterable[Landmark]) -> str:
    """The first of `smoke`, `smoke 2` and so on that none of these has."""
    taken = {fold(one.label) for one in landmarks}
    labels = chain([stem], (f"{stem} {number}" for number in count(2)))
    return next(label for label in labels if fold(label) not in taken)


def leave_behind(tx: Transaction, ability: Ability, centre: Point) -> None:
    label = free_label(str(ability.leaves), tx.state.stocked(Landmark))
    zone = Landmark(label, centre, ability.radius, ability.leaves, until_round(tx.state, ability.rounds))
    tx.emit(Stocked(zone, reveals=True))
    limits.check_stock(len(tx.state.stock))


def expire(tx: Transaction) -> None:
    """Remove the landmarks whose time has come, as a round starts or a fight ends."""
    round_now = tx.state.fight.round or limits.NUMBER * 2
    if over := [
        one
        for one in tx.state.stock
        if type(one) is Landmark and one.until_round and one.until_round <= round_now
    ]:
        for landmark in over:
            tx.emit(Unstocked(landmark))
        settle(tx, tx.state.combatants.values())
