"""Exact distributions of dice, as whole-number weights."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache

from rules import limits
from rules.dice.notation import Dice, Pool
from rules.text import Refusal, msg

# An exploding die has no last face. All that are rarer than this count as the last one kept.
_NEGLIGIBLE = 1e-10


def too_much_for_odds() -> Refusal:
    return Refusal(msg("That has too many outcomes to work out exactly. It can still be rolled."))


def weights(dice: Dice) -> dict[int, int]:
    """For each total, in rising order, the number of ways in which the dice make it."""
    if len(dice.tallies) > limits.ODDS_OUTCOMES or sum(dice.sides) > 5 * limits.ODDS_OUTCOMES:
        raise too_much_for_odds()
    totals = {dice.constant: 1}
    work = 0
    for pool in dice.pools:
        addend = _pool_weights(pool)
        work += len(totals) * len(addend)
        if work > limits.ODDS_WORK:
            raise too_much_for_odds()
        combined: dict[int, int] = defaultdict(int)
        for total, ways in totals.items():
            for value, more_ways in addend.items():
                combined[total + value] += ways * more_ways
        totals = combined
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
    while chance > _NEGLIGIBLE:
        results |= dict.fromkeys(range(base + 1, base + sides), chance)
        base, chance = base + sides, chance / sides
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


def _pool_weights(pool: Pool) -> dict[int, int]:
    by_sum = enumerate(_ways_to_sum(pool.count, pool.sides), pool.count)
    if pool.divisor == pool.sign == 1:
        return dict(by_sum)
    by_worth: dict[int, int] = defaultdict(int)
    for face_sum, ways in by_sum:
        by_worth[pool.worth(face_sum)] += ways
    return by_worth


def _ways_to_sum(count: int, sides: int) -> list[int]:
    """The coefficients of (1 + x + … + x^(sides − 1))^count.

    Differentiating ((1 − x^sides) / (1 − x))^count gives each coefficient from three earlier
    ones, so the work grows with the number of totals and not with dice × totals.
    """
    last = count * (sides - 1)
    ways = [0] * sides + [1]  # The zeros stand for the coefficients before the first.
    for k in range(1, last + 1):
        ways.append(
            (
                (count + k - 1) * ways[-1]
                + (k - sides - count * sides) * ways[-sides]
                + (last + sides + 1 - k) * ways[-sides - 1]
            )
            // k
        )
    return ways[sides:]
