"""Coming into a fight, leaving it, and its end."""

from collections.abc import Callable, Iterable

from rules.core.mechanics import conditions, zones
from rules.core.mechanics.counters import refill
from rules.core.mechanics.endings import untie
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
    """Untie each from the fight before it does `leave`."""
    for who in group:
        untie(tx, who.id)
        leave(who.id)
    keep_the_turn_going(tx)


def keep_the_turn_going(tx: Transaction) -> None:
    """Pass the turn if whoever had it has left, and end a fight that has nobody in it."""
    while tx.state.fight.round and tx.state.fight.turn is None:
        if tx.state.present:
            scheduler_of(tx.state).pass_on(tx)
        else:
            end_fight(tx)


def end_fight(tx: Transaction) -> None:
    conditions.expire(tx, None)
    tx.emit(FightEnded())
    hooks_of(tx.state).fight_ended(tx)
    forget_totals(tx, tx.state.combatants.values())
    for who in tx.state.combatants.values():
        refill(tx, who, EACH_FIGHT)
    zones.expire(tx)
