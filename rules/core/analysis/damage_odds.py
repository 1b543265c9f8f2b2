"""The chance of each amount that some damage deals, after every reduction."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from functools import cache

from rules import limits
from rules.core.mechanics.health import impact
from rules.core.model.apply import apply_events
from rules.core.model.combatant import Combatant
from rules.core.model.state import State
from rules.core.protocol.plan import Damage, total_of
from rules.dice.distribution import chances, too_much_for_odds

Chances = Mapping[int, float]


def mean(outcomes: Chances) -> float:
    return sum([value * chance for value, chance in outcomes.items()])


def damage_chances(state: State, target: Combatant, damage: Damage) -> Chances:
    dealt: dict[int, float] = defaultdict(float)
    for rolled, chance in _rolled(damage).items():
        dealt[impact(state, target, damage, rolled)[0]] += chance
    return dealt


def after_each_hit(state: State, target: Combatant, damage: Damage) -> Iterator[Chances]:
    """What one, two… such hits deal in all, each meeting the shield and armour that the last left."""
    rolls, start = _rolled(damage), _defences(target)
    states = {start: state}

    @cache
    def struck(defences: Hashable, rolled: int) -> tuple[Hashable, int]:
        amount, _, wear = impact(states[defences], states[defences].combatants[target.id], damage, rolled)
        if not wear:
            return defences, amount
        worn = apply_events(states[defences], wear)
        states[left := _defences(worn.combatants[target.id])] = worn
        return left, amount

    paths: Mapping[tuple[Hashable, int], float] = {(start, 0): 1.0}
    while True:
        if len(paths) * len(rolls) > limits.ODDS_WORK:
            raise too_much_for_odds()
        further: dict[tuple[Hashable, int], float] = defaultdict(float)
        for (defences, dealt), chance in paths.items():
            for rolled, share in rolls.items():
                left, amount = struck(defences, rolled)
                further[left, dealt + amount] += chance * share
        paths = further
        totals: dict[int, float] = defaultdict(float)
        for (_, dealt), chance in paths.items():
            totals[dealt] += chance
        yield totals


def added(one: Chances, other: Chances, at_most: int) -> Chances:
    """The sum of two independent amounts, with all that is past `at_most` counted there."""
    if len(one) * len(other) > limits.ODDS_WORK:
        raise too_much_for_odds()
    totals: dict[int, float] = defaultdict(float)
    for amount, chance in one.items():
        for more, share in other.items():
            totals[amount + more if amount + more < at_most else at_most] += chance * share
    return totals


def _rolled(damage: Damage) -> Chances:
    if damage.final is not None:
        return {damage.final: 1.0}
    bonus = total_of(damage.terms)
    return {total + bonus: chance for total, chance in chances(damage.dice).items()}


def _defences(target: Combatant) -> Hashable:
    # A frozenset remembers its hash, which a tuple of entries would work out at every lookup.
    return frozenset((*target.tracks.items(), *target.entries))
