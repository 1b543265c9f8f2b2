"""How combatants stand to one another: engaged, grappled, in someone's sights, or fresh from a charge."""

from attrs import evolve

from rules.core.mechanics.conditions import end_condition
from rules.core.model.entries import Condition
from rules.core.model.events import ConditionSet
from rules.core.protocol.transaction import Transaction
from rules.text import Word

ENGAGED = Word("engaged", "в-схватке", ("в схватке",))
GRAPPLED = Word("grappled", "схвачен", ("захвачен",))
CRITICAL = Word("critical", "крит", ("критическое",))
COVER = Word("cover", "укрытие")
OBSCURED = Word("obscured", "плохо-виден", ("туман", "дым"))
INVISIBLE = Word("invisible", "невидим")
CONDITIONS = (GRAPPLED, CRITICAL, COVER, OBSCURED, INVISIBLE, ENGAGED)


def engage(tx: Transaction, one: int, other: int) -> None:
    combatants = tx.state.combatants
    if combatants[one].hp and combatants[other].hp:
        for who, foe in ((one, other), (other, one)):
            old = combatants[who].condition(ENGAGED.id)
            if old is None:
                tx.emit(ConditionSet(who, Condition(ENGAGED.id, others=(foe,)), quiet=True))
            elif foe not in old.others:
                tx.emit(ConditionSet(who, evolve(old, others=(*old.others, foe)), quiet=True))


def disengage(tx: Transaction, who: int) -> None:
    end_condition(tx, who, ENGAGED.id, quiet=True)


def lose_aim(tx: Transaction, who: int) -> None:
    tx.mark(who, aim=0)


def on_hurt(tx: Transaction, who: int) -> None:
    if tx.state.combatants[who].down:
        disengage(tx, who)


def on_leaving(tx: Transaction, who: int) -> None:
    disengage(tx, who)
    for other in tx.state.combatants.values():
        if other.count("target") == who:
            tx.mark(other.id, target=0, aim=0)


def on_turn_end(tx: Transaction, who: int) -> None:
    """The track `charged` counts the ends of turns that a charge's penalty has left to see."""
    if turns := tx.state.combatants[who].track("charged"):
        tx.mark(who, charged=turns - 1)


def on_fight_end(tx: Transaction) -> None:
    for who in tx.state.combatants:
        disengage(tx, who)
        tx.mark(who, target=0, aim=0, charged=0, owed=0, debt=0, tick=0)
