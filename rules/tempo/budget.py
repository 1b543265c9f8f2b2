"""The budget: each turn brings the whole Speed to spend, less what earlier turns borrowed.

The track `owed` is what this turn began without, and `debt` is what later turns will.
"""

from rules import limits
from rules.core.model.command import Command
from rules.core.model.state import Combatant, State
from rules.core.protocol.action import Kind, Param
from rules.core.protocol.plan import Plan
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import BY, DOT_FACES, FORCE, FREE
from rules.tempo.house import counts_ticks
from rules.tempo.sheet import COST
from rules.tempo.ticks import CLOCK
from rules.text import msg

_COST = Param(COST, Kind.HALVES, msg("the Speed that it costs instead"), high=limits.COST, rare=True)
ACTING = (BY, FORCE, FREE, _COST)
# On the tick clock any action can carry the fight into a new round, where damage over time is rolled.
ACTING_UNARMED = (*ACTING, DOT_FACES)


def budget(state: State, who: Combatant) -> float:
    speed: float = who.fields["speed"]
    if counts_ticks(state.rules):
        return speed
    if who.id != state.fight.turn:
        return max(0, speed - who.track("debt"))
    left = speed - who.track("owed")
    for deed in state.fight.deeds:
        left -= deed.cost
    return max(0, left)


def price(state: State, command: Command, cost: float) -> float:
    """What an action really costs, given its listed cost."""
    if "free" in command.args or not state.fight.round:
        return 0
    return float(command.args.get("cost", cost if command.in_turn else 0))


def can_afford(state: State, who: Combatant, cost: float) -> bool:
    """What costs more than a whole Speed needs only a full budget."""
    return min(cost, who.fields["speed"]) <= budget(state, who)


def afford(state: State, command: Command, plan: Plan) -> None:
    actor = state.who(command.actor)
    if command.in_turn and not can_afford(state, actor, plan.cost):
        left = budget(state, actor)
        command.forbid(
            msg("That costs {cost}, and {name} has {left} left.", cost=plan.cost, name=actor.name, left=left),
            msg("needs {short} more", short=min(plan.cost, actor.fields["speed"]) - left),
        )


def settle(tx: Transaction, command: Command, plan: Plan) -> None:
    if not plan.cost:
        return
    actor = tx.who(command.actor)
    if counts_ticks(tx.state.rules):
        CLOCK.spend(tx, actor.id, plan.cost)
    elif (borrowed := plan.cost - (actor.fields["speed"] if command.in_turn else 0)) > 0:
        tx.mark(actor.id, debt=actor.track("debt") + borrowed)


def collect_debt(tx: Transaction, who: int, resuming: bool) -> None:
    actor = tx.state.combatants[who]
    if actor.tracks:
        due = actor.track("debt") + (actor.track("owed") if resuming else 0)
        owed = min(due, actor.fields["speed"])
        tx.mark(who, owed=owed, debt=due - owed)


def plan_act(state: State, command: Command) -> Plan:
    half = state.who(command.actor).fields["speed"] / 2
    return Plan(price(state, command, half), label=f"text:{command.args['text']}")
