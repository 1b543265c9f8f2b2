"""Whom a combatant goes for when the tracker plays its turn."""

from collections import Counter
from itertools import filterfalse
from math import inf
from operator import attrgetter

from rules.core.mechanics.targets import distance_between, melee_reach
from rules.core.model.combatant import Combatant, are_foes
from rules.core.model.geometry import distance
from rules.core.model.state import State

_HIT_POINTS, _IS_HIDDEN = attrgetter("hp"), attrgetter("hidden")


def foes_of(state: State, actor: Combatant) -> list[Combatant]:
    """List an actor's standing foes. The hidden are left out while there is anyone else."""
    side = actor.side
    foes = [
        who
        for who in state.combatants.values()
        if who.side != side and who.hp and who.out is None and not who.reserve and are_foes(side, who.side)
    ]
    return list(filterfalse(_IS_HIDDEN, foes)) or foes


def spares(actor: Combatant, other: Combatant, aimed_at: Combatant | None = None) -> bool:
    """Whether the actor would rather not harm the other: a friend, or a neutral that is not its target."""
    return actor.is_friend(other) or (other.is_neutral and (aimed_at is None or aimed_at.id != other.id))


def weakest_foe(state: State, actor: Combatant) -> Combatant | None:
    """Keep to a foe gone for in this turn, or else find the weakest, among those within reach if any is."""
    for deed in state.fight.deeds:
        if deed.target and (kept := state.combatants.get(deed.target)) and kept.stands and actor.is_foe(kept):
            return kept
    foes = sorted(foes_of(state, actor), key=_HIT_POINTS)
    if actor.at and len(foes) > 1:
        reach = melee_reach(state)
        for who in foes:
            if who.at is None or distance(actor.at, who.at) <= reach:
                return who
    return foes[0] if foes else None


def nearest_foe(state: State, actor: Combatant) -> Combatant | None:
    placed = (who for who in foes_of(state, actor) if who.at)
    return min(placed, key=lambda who: distance_between(actor, who) or 0, default=None)


def likeliest_foe(state: State, actor: Combatant) -> Combatant | None:
    """The foe that it is fighting, else the nearest, else the one that the fewest of its side are on."""
    foes, opponents = foes_of(state, actor), state.fight.opponents
    if kept := next((who for who in foes if who.id == opponents.get(actor.id)), None):
        return kept
    engaged = {other for condition in actor.conditions for other in condition.others}
    allies = (who for who in state.combatants.values() if who.stands and actor.is_friend(who))
    attackers = Counter(opponents.get(who.id) for who in allies)

    def preference(foe: Combatant) -> tuple[bool, float, int]:
        apart = distance_between(actor, foe)
        return foe.id not in engaged, inf if apart is None else apart, attackers[foe.id]

    return min(foes, key=preference, default=None)
