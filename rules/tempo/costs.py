"""What the house rules list as the cost of an action."""

from fractions import Fraction
from math import floor
from typing import Any

from rules import limits
from rules.core.mechanics.values import required_value, rule_value
from rules.core.model.combatant import Combatant
from rules.core.model.state import State
from rules.core.protocol.keys import HouseRule

# Costs are whole quarters, which add up exactly where thirds of a Speed would not.
LEAST_COST = 0.25


def in_quarters(cost: float) -> float:
    return floor(min(cost, limits.COST) / LEAST_COST) * LEAST_COST if cost > 0 else 0


def cost_of(state: State, rule: HouseRule[Any], who: Combatant, strike: float | None = None) -> float:
    """Work out the cost that a rule lists. `strike` is that of a plain strike, for a rule that reads it."""
    more = () if strike is None else (int(strike) if not strike % 1 else Fraction(strike),)
    return in_quarters(float(required_value(state, rule, who, *more)))


def cost_or_nothing(state: State, rule: HouseRule[Any], who: Combatant) -> float:
    """Work out a cost without refusing a formula that fails, for a panel or the passing of a turn."""
    return in_quarters(float(rule_value(state, rule, who)))
