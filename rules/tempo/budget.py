"""The budget: each turn brings the whole Speed to spend, less what earlier turns borrowed."""

from collections.abc import Sequence
from typing import Any

from rules import limits
from rules.core.model.apply import as_its_turn_began
from rules.core.model.combatant import Combatant
from rules.core.model.command import Command
from rules.core.model.events import Event
from rules.core.model.state import State
from rules.core.protocol.keys import HouseRule, Track
from rules.core.protocol.plan import Plan
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import BY, DOT_FACES, FORCE, FREE, forbid
from rules.core.syntax.numbers import Halves
from rules.tempo import numbers
from rules.tempo.costs import cost_of, in_quarters
from rules.tempo.house import counts_ticks
from rules.tempo.sheet import SPEED
from rules.tempo.ticks import TICK_CLOCK
from rules.text import Word, msg

# What this turn began without, and what later turns will.
OWED = Track("owed", float)
DEBT = Track("debt", float)

COST = Halves(
    Word("cost", "цена", ("стоимость",)),
    msg("the Speed that it costs instead"),
    high=limits.COST,
    title=msg("Costs instead"),
    rare=True,
    overrules=True,
    pointless=lambda scope: None if scope.state.fight.round else msg("Nothing costs Speed outside a fight."),
)
ACTING = (BY, FORCE, FREE.but(excludes=(COST,)), COST)
# On the tick clock any action can carry the fight into a new round, where damage over time is rolled.
ACTING_UNARMED = (*ACTING, DOT_FACES)


def budget(state: State, who: Combatant) -> float:
    """Return the Speed that someone has left in this turn, or will have in its next."""
    speed = SPEED.of(as_its_turn_began(state, who) if who.conditions or state.fight.first_conditions else who)
    if counts_ticks(state):
        return speed
    if who.id != state.fight.turn:
        return max(0, speed - DEBT.of(who))
    return max(0, speed - OWED.of(who) - sum([deed.cost for deed in state.fight.deeds]))


def price(state: State, command: Command, cost: float) -> float:
    """Return what an action really costs, given its listed cost."""
    if FREE.of(command) or not state.fight.round:
        return 0
    return float(COST.get(command, cost if command.in_turn else 0))


def listed_price(rule: HouseRule[Any], state: State, command: Command) -> float:
    """Return what an action really costs, given the house rule that lists its cost."""
    return price(state, command, cost_of(state, rule, state.who(command.actor)))


def price_of_a_defined_action(state: State, command: Command, cost: float | None) -> float:
    """Return what a defined action costs. A trigger's cost out of turn comes off the next turn."""
    if cost is None:
        return listed_price(numbers.ACT_COST, state, command)
    cost = in_quarters(cost)
    is_trigger = cost and not command.in_turn and not BY.given(command) and not COST.given(command)
    return price(state, command.with_args(COST.to(cost)) if is_trigger else command, cost)


def can_afford(state: State, who: Combatant, cost: float) -> bool:
    """Say whether the budget covers a cost. One of more than a whole Speed needs only a full budget."""
    return min(cost, SPEED.of(who)) <= budget(state, who)


def afford(state: State, command: Command, plan: Plan) -> None:
    actor = state.who(command.actor)
    if command.in_turn and not can_afford(state, actor, plan.cost):
        left = budget(state, actor)
        forbid(
            command,
            msg("That costs {cost}, and {name} has {left} left.", cost=plan.cost, name=actor.name, left=left),
            msg("needs {short} more", short=min(plan.cost, SPEED.of(actor)) - left),
        )


def settle(tx: Transaction, command: Command, plan: Plan, events: Sequence[Event]) -> None:
    """Pay for an action: move its actor along the tick clock, or borrow from its later turns."""
    if not plan.cost:
        return
    actor = tx.who(command.actor)
    if counts_ticks(tx.state):
        TICK_CLOCK.spend(tx, actor.id, plan.cost)
    elif (borrowed := plan.cost - (SPEED.of(actor) if command.in_turn else 0)) > 0:
        tx.set_tracks(actor.id, {DEBT: DEBT.of(actor) + borrowed})


def collect_debt(tx: Transaction, who: int, resuming: bool) -> None:
    actor = tx.state.combatants[who]
    if actor.tracks:
        due = DEBT.of(actor) + (OWED.of(actor) if resuming else 0)
        owed = min(due, SPEED.of(actor))
        tx.set_tracks(who, {OWED: owed, DEBT: due - owed})
