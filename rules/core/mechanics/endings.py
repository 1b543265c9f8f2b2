"""What ends with something else: a condition's shares and links, and a combatant's ties to the fight."""

from attrs import evolve

from rules.core.model.combatant import FLED
from rules.core.model.entries import Link
from rules.core.model.events import ConditionEnded, ConditionSet, TakenOut
from rules.core.protocol.system import hooks_of, scheduler_of
from rules.core.protocol.transaction import Transaction
from rules.text import fold


def end_condition(tx: Transaction, who: int, label: str, *, quiet: bool = False) -> None:
    """End a condition if it is there, with what hangs on it and the bearer's part in others' share of it."""
    if condition := tx.state.combatants[who].condition(label):
        _end(tx, who, condition.label, quiet)
        break_links(tx, Link(who, condition.label))


def _end(tx: Transaction, who: int, label: str, quiet: bool) -> None:
    condition = tx.state.combatants[who].condition(label)
    tx.emit(ConditionEnded(who, label, quiet))
    for other in condition.others if condition else ():
        shared = tx.state.combatants[other].condition(label)
        if shared and who in shared.others:
            if rest := tuple(one for one in shared.others if one != who):
                tx.emit(ConditionSet(other, evolve(shared, others=rest), quiet=True))
            else:
                tx.emit(ConditionEnded(other, shared.label, quiet))


def lift_those_ended_by(tx: Transaction, who: int, *endings: str) -> None:
    for condition in tx.state.combatants[who].conditions:
        if condition.ends and any(ending in condition.ends for ending in endings):
            end_condition(tx, who, condition.label)


def break_links(tx: Transaction, first: Link) -> None:
    """End all that hangs on a condition, or with no label on a combatant, and then all that hangs on that."""
    broken = [first]
    while broken:
        link = broken.pop()
        for bearer in tx.state.combatants.values():
            for condition in bearer.conditions:
                if (
                    condition.link
                    and _hangs_on(condition.link, link)
                    and tx.who(bearer.id).condition(condition.label)
                ):
                    _end(tx, bearer.id, condition.label, False)
                    broken.append(Link(bearer.id, condition.label))
            if bearer.link and _hangs_on(bearer.link, link) and tx.who(bearer.id).out is None:
                tx.emit(TakenOut(bearer.id, FLED.id))
                _untie(tx, bearer.id)
                broken.append(Link(bearer.id))


def _hangs_on(link: Link, broken: Link) -> bool:
    return link.who == broken.who and (broken.label is None or fold(link.label or "") == fold(broken.label))


def untie(tx: Transaction, who: int) -> None:
    """End all that ties someone to the fight, before it is removed or taken out."""
    _untie(tx, who)
    break_links(tx, Link(who))


def _untie(tx: Transaction, who: int) -> None:
    scheduler_of(tx.state).dismiss(tx, who)
    release(tx, who)
    hooks_of(tx.state).leaving(tx, who)


def release(tx: Transaction, leaver: int) -> None:
    """Have the conditions that counted a leaver's turns count their bearers' again."""
    for bearer in tx.state.combatants.values():
        for condition in bearer.conditions:
            if condition.of == leaver:
                tx.emit(ConditionSet(bearer.id, evolve(condition, of=None), quiet=True))
