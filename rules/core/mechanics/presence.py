"""Coming into a fight, leaving it, and its end."""

from collections.abc import Callable, Iterable

from rules.core.mechanics import conditions
from rules.core.mechanics.abilities import recharge_all, refill_counters
from rules.core.mechanics.initiative import forget_totals, roll_initiative
from rules.core.model.combatant import Combatant
from rules.core.model.entries import EACH_FIGHT
from rules.core.model.events import FightEnded
from rules.core.protocol.system import hooks_of, scheduler_of
from rules.core.protocol.transaction import Transaction


def admit(tx: Transaction, who: int) -> None:
    if tx.state.fight.round and tx.who(who).present:
        roll_initiative(tx, [tx.who(who)])
        scheduler_of(tx.state).admit(tx, who)


def dismiss(tx: Transaction, group: Iterable[Combatant], leave: Callable[[int], None]) -> None:
    """Untie each from the fight before it does `leave`, and then pass the turn if nobody has it."""
    for who in group:
        scheduler_of(tx.state).dismiss(tx, who.id)
        conditions.release(tx, who.id)
        hooks_of(tx.state).leaving(tx, who.id)
        leave(who.id)
    state = tx.state
    if state.fight.round and not state.present:
        end_fight(tx)
    elif state.fight.round and state.fight.turn is None:
        scheduler_of(state).pass_on(tx)


def end_fight(tx: Transaction) -> None:
    conditions.expire(tx, None)
    tx.emit(FightEnded())
    hooks_of(tx.state).fight_ended(tx)
    recharge_all(tx)
    forget_totals(tx, tx.state.combatants.values())
    for who in tx.state.combatants.values():
        refill_counters(tx, who, EACH_FIGHT)
