"""How combatants stand to one another: engaged, grappled, in someone's sights, or fresh from a charge."""

from attrs import evolve

from rules.core.mechanics.conditions import condition_named
from rules.core.mechanics.endings import end_condition
from rules.core.model.events import ConditionEnded, ConditionSet
from rules.core.protocol.keys import Track
from rules.core.protocol.transaction import Transaction
from rules.tempo.budget import DEBT, OWED
from rules.tempo.ticks import TICK

# The id of the combatant that a shooter has taken as its target.
IN_SIGHTS = Track("target", int)
AIM = Track("aim", int)
# The ends of turns that a charge's penalty has left to see.
CHARGED = Track("charged", int)

# The conditions that the rules give by themselves. The book says what they do.
ENGAGED = "engaged"
GRAPPLED = "grappled"
CRITICAL = "critical"


def engage(tx: Transaction, one: int, other: int) -> None:
    combatants = tx.state.combatants
    if combatants[one].hp and combatants[other].hp and not (combatants[one].out or combatants[other].out):
        for who, foe in ((one, other), (other, one)):
            old = combatants[who].condition(ENGAGED)
            if old is None:
                tx.emit(ConditionSet(who, condition_named(tx.state, ENGAGED, {"others": (foe,)}), quiet=True))
            elif foe not in old.others:
                tx.emit(ConditionSet(who, evolve(old, others=(*old.others, foe)), quiet=True))


def disengage(tx: Transaction, who: int) -> None:
    end_condition(tx, who, ENGAGED, quiet=True)


def part(tx: Transaction, one: int, other: int) -> None:
    """End the melee of these two, each of whom stays engaged with anyone else."""
    for who, foe in ((one, other), (other, one)):
        if old := tx.who(who).condition(ENGAGED):
            rest = tuple(each for each in old.others if each != foe)
            if rest:
                tx.emit(ConditionSet(who, evolve(old, others=rest), quiet=True))
            else:
                tx.emit(ConditionEnded(who, old.label))


def on_hurt(tx: Transaction, who: int) -> None:
    if tx.state.combatants[who].down:
        disengage(tx, who)


def on_leaving(tx: Transaction, who: int) -> None:
    disengage(tx, who)
    for other in tx.state.combatants.values():
        if IN_SIGHTS.of(other) == who:
            tx.set_tracks(other.id, {IN_SIGHTS: 0, AIM: 0})


def on_turn_end(tx: Transaction, who: int) -> None:
    if turns := CHARGED.of(tx.state.combatants[who]):
        tx.set_tracks(who, {CHARGED: turns - 1})


def on_fight_end(tx: Transaction) -> None:
    for who in tx.state.combatants:
        disengage(tx, who)
        tx.set_tracks(who, {IN_SIGHTS: 0, AIM: 0, CHARGED: 0, OWED: 0, DEBT: 0, TICK: 0})
