"""The exact distribution of one pool, found without going through its throws."""

from collections import defaultdict
from math import comb
from operator import add

from rules.dice.pool import Pool
from rules.dice.work import Weights, Work, combine

# Exploding dice have no last total. Their tail is cut where it is rarer than one in so many.
NEGLIGIBLE_ONE_IN = 10**10
# Arithmetic on a weight counts as one more step for every so many bits that it has.
_BITS_PER_STEP = 500
# A binomial term with its two powers takes about as long as so many steps.
_STEPS_PER_BINOMIAL = 10


def pool_weights(pool: Pool, work: Work) -> Weights:
    if pool.kept == pool.count:
        return _sum_all(pool.count, pool, work)
    die = _sum_all(1, pool, work)
    if not pool.keeps_lowest:
        return _sum_highest(die, pool.count, pool.kept, work)
    return _negated(_sum_highest(_negated(die), pool.count, pool.kept, work))


def _negated(weights: Weights) -> Weights:
    return {-total: ways for total, ways in weights.items()}


def _sum_all(count: int, pool: Pool, work: Work) -> Weights:
    return _sum_exploding(count, pool.sides, work) if pool.explodes else _sum_plain(count, pool.sides)


def _sum_plain(count: int, sides: int) -> Weights:
    """Count the ways to each sum of plain dice: the coefficients of (x + … + x^sides)^count.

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
    return dict(enumerate(ways[sides:], count))


def _sum_exploding(count: int, sides: int, work: Work) -> Weights:
    """Count the ways to each sum of exploding dice: a negative binomial of explosions, plus last faces."""
    orders = [1]  # For each number of explosions, the ways to share them among the dice.
    resting = (sides - 1) ** count
    covered, every = resting, sides**count
    while (every - covered) * NEGLIGIBLE_ONE_IN > every:
        orders.append(orders[-1] * (count + len(orders) - 1) // len(orders))
        covered, every = covered * sides + orders[-1] * resting, every * sides
    work.spend(len(orders) * count * (sides - 1) * (1 + every.bit_length() // _BITS_PER_STEP))
    exploded = {sides * n: ways * sides ** (len(orders) - 1 - n) for n, ways in enumerate(orders)}
    return combine(exploded, _sum_plain(count, sides - 1), add)


def _sum_highest(die: Weights, count: int, kept: int, work: Work) -> Weights:
    """Count the ways to each sum of the highest dice, by the lowest face kept and how many are above it.

    The dice above it are all kept, so they are an ordinary sum, which Horner's rule builds up.
    """
    span = max(die) - min(die) + 1
    sums = span**3 * (kept - 1) * (kept - 2) // 6 + span**2 * (kept - 1)
    binomials = len(die) * kept * (kept + 1) // 2
    bits = count * (sum(die.values()) - 1).bit_length()
    work.spend((sums + binomials * _STEPS_PER_BINOMIAL) * (1 + bits // _BITS_PER_STEP))

    totals: Weights = defaultdict(int)
    below = 0
    for lowest, level in sorted(die.items()):
        higher = {face - lowest: ways for face, ways in die.items() if face > lowest} if kept > 1 else {}
        excess: Weights = {}
        for above in reversed(range(kept)):
            rest = count - above
            too_few = sum(comb(rest, n) * level**n * below ** (rest - n) for n in range(kept - above))
            excess = combine(excess, higher, add)
            excess[0] = comb(count, above) * ((level + below) ** rest - too_few)
        for more, ways in excess.items():
            totals[kept * lowest + more] += ways
        below += level
    return totals
