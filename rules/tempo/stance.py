"""How combatants stand to one another: engaged, grappled, in someone's sights, or fresh from a charge."""

from attrs import evolve

from rules.core.mechanics.endings import end_condition
from rules.core.model.entries import Condition
from rules.core.model.events import ConditionEnded, ConditionSet
from rules.core.protocol.keys import Track
from rules.core.protocol.transaction import Transaction
from rules.tempo.budget import DEBT, OWED
from rules.tempo.ticks import TICK
from rules.text import Word

# The id of the combatant that a shooter has taken as its target.
IN_SIGHTS = Track("target", int)
AIM = Track("aim", int)
# The ends of turns that a charge's penalty has left to see.
CHARGED = Track("charged", int)

ENGAGED = Word("engaged", "в-схватке", ("в схватке",))
GRAPPLED = Word("grappled", "схвачен", ("захвачен",), prose="в захвате")
CRITICAL = Word("critical", "крит", ("критическое",))
COVER = Word("cover", "укрытие")
OBSCURED = Word("obscured", "плохо-виден", ("туман", "дым"), prose="плохо видно")
INVISIBLE = Word("invisible", "невидим", ("невидимость",), prose="невидимость")
NEAR = Word("near", "близко", ("вблизи",))
FAR = Word("far", "далеко")
CONDITIONS = (GRAPPLED, CRITICAL, COVER, OBSCURED, INVISIBLE, ENGAGED, NEAR, FAR)
# Those that say where their bearer stands.
ENDED_BY_A_MOVE = (COVER, NEAR, FAR)


def engage(tx: Transaction, one: int, other: int) -> None:
    combatants = tx.state.combatants
    if combatants[one].hp and combatants[other].hp and not (combatants[one].out or combatants[other].out):
        for who, foe in ((one, other), (other, one)):
            old = combatants[who].condition(ENGAGED.id)
            if old is None:
                tx.emit(ConditionSet(who, Condition(ENGAGED.id, others=(foe,)), quiet=True))
            elif foe not in old.others:
                tx.emit(ConditionSet(who, evolve(old, others=(*old.others, foe)), quiet=True))


def disengage(tx: Transaction, who: int) -> None:
    end_condition(tx, who, ENGAGED.id, quiet=True)


def part(tx: Transaction, one: int, other: int) -> None:
    """End the melee of these two, each of whom stays engaged with anyone else."""
    for who, foe in ((one, other), (other, one)):
        if old := tx.who(who).condition(ENGAGED.id):
            rest = tuple(each for each in old.others if each != foe)
            tx.emit(
                ConditionSet(who, evolve(old, others=rest), quiet=True)
                if rest
                else ConditionEnded(who, old.label)
            )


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
