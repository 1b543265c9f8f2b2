"""Exact distributions of dice, as whole-number weights."""

from collections.abc import Mapping
from functools import lru_cache

from rules import limits
from rules.dice.notation import Dice
from rules.dice.pool_weights import NEGLIGIBLE_ONE_IN, pool_weights
from rules.dice.work import TooMuchWork, Weights, Work
from rules.text import Refusal, msg


def too_much_for_odds() -> Refusal:
    return Refusal(msg("That has too many outcomes to work out exactly. It can still be rolled."))


def weights(dice: Dice) -> Weights:
    """Count the ways in which the dice make each total, in rising order."""
    too_wide = dice.is_plain and not dice.has_gaps and len(dice.tallies) > limits.ODDS_OUTCOMES
    if too_wide or sum(dice.sides) > 5 * limits.ODDS_OUTCOMES:
        raise too_much_for_odds()
    try:
        totals = dice.weigh(pool_weights, Work())
    except TooMuchWork:
        raise too_much_for_odds() from None
    if len(totals) > limits.ODDS_OUTCOMES:
        raise too_much_for_odds()
    return dict(sorted(totals.items()))


@lru_cache(maxsize=256)
def chances(dice: Dice) -> Mapping[int, float]:
    ways_by_total = weights(dice)
    all_ways = sum(ways_by_total.values())
    return {total: ways / all_ways for total, ways in ways_by_total.items()}


@lru_cache(maxsize=64)
def face_chances(sides: int, explodes: bool) -> Mapping[int, float]:
    """The chance of each result of one die. No die at all (0 sides) always gives 0."""
    if not sides:
        return {0: 1.0}
    if not explodes:
        return dict.fromkeys(range(1, sides + 1), 1 / sides)
    results: dict[int, float] = {}
    base, chance = 0, 1 / sides
    while chance > 1 / NEGLIGIBLE_ONE_IN:
        results |= dict.fromkeys(range(base + 1, base + sides), chance)
        base, chance = base + sides, chance / sides
    # All the rarer results count as the first of them.
    results[base + 1] = chance * sides
    return results


def chance_above(sides: int, explodes: bool, threshold: int) -> float:
    """The chance that one die comes to more than `threshold`."""
    if threshold < 0:
        return 1.0
    if not sides:
        return 0.0
    if not explodes:
        return max(0, sides - threshold) / sides
    explosions, rest = divmod(threshold, sides)
    return (1 / sides) ** explosions * (sides - rest) / sides
