"""Who goes before whom: initiative, mobs, and places taken by hand."""

from bisect import bisect_right
from collections.abc import Collection, Iterable
from operator import attrgetter

from rules.core.model.combatant import NEUTRAL, Combatant, Rank, Seat
from rules.core.model.state import State
from rules.core.protocol.system import hooks_of

_STANDS = attrgetter("stands")


def leaders(state: State) -> dict[str, Combatant]:
    """The first member of each mob, whose initiative serves them all."""
    first: dict[str, Combatant] = {}
    for who in state.combatants.values():
        if who.mob is not None and (who.mob not in first or who.mob_place < first[who.mob].mob_place):
            first[who.mob] = who
    return first


def ranks(state: State) -> dict[int, Rank]:
    """What everyone present sorts by. Remaining ties go to whoever joined first."""
    initiative, first = hooks_of(state).initiative, leaders(state)
    found = {}
    for who in state.present:
        leader = who if who.mob is None else first[who.mob]
        own = (*initiative(state, leader), leader.joined)
        found[who.id] = own if leader is who else (*own, who.mob_place)
    return found


def next_seats(state: State) -> tuple[Seat, ...]:
    """The order of the round to come. Whoever is new, or has a changed initiative, is seated afresh."""
    seats, ranked = state.fight.seats, ranks(state)
    kept = [seat for seat in seats if seat.own == ranked[seat.who]]
    if len(kept) == len(ranked):
        return seats
    for who in sorted(ranked.keys() - {seat.who for seat in kept}, key=ranked.__getitem__):
        index, seat = place_among(state, kept, who, ranked[who])
        kept.insert(index, seat)
    return tuple(kept)


def place_among(state: State, seats: list[Seat], who: int, own: Rank) -> tuple[int, Seat]:
    """Where someone who has no seat goes: behind the rest of its mob, or else by initiative."""
    mob = state.combatants[who].mob
    for index in reversed(range(len(seats) if mob else 0)):
        if state.combatants[seats[index].who].mob == mob:
            return index + 1, Seat(who, own, seats[index].place)
    return bisect_right(seats, own, key=lambda seat: seat.place), Seat(who, own, own)


def standing_teams(combatants: Iterable[Combatant]) -> set[str]:
    """The teams that can still fight, counting reserves who are due to arrive. The neutral are none."""
    one_of_each_side = {who.side: who for who in combatants if who.hp and who.due}
    return {who.team for who in one_of_each_side.values()} - {NEUTRAL.id}


def winner_among(combatants: Collection[Combatant]) -> tuple[bool, str | None]:
    """Whether a fight between teams has only one of them left standing or none, and which one."""
    standing = (who for who in combatants if who.hp and who.due)
    first = next((who for who in standing if not who.is_neutral), None)
    if first and any(map(first.is_foe, standing)):
        return False, None
    team = first.team if first else None
    decided = any(who.team != team and not (who.is_neutral or who.reserve) for who in combatants)
    return decided, team if decided else None


def is_decided(state: State) -> bool:
    return winner_among(state.combatants.values())[0]


def anyone_stands(state: State) -> bool:
    return any(map(_STANDS, state.combatants.values()))


def next_to_join(state: State) -> int:
    return max((who.joined for who in state.combatants.values()), default=0) + 1
