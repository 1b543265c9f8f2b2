"""Initiative that is rolled: dice stay on a sheet, and each total serves one fight."""

from collections.abc import Iterable

from rules.core.mechanics.amounts import roll_amount
from rules.core.mechanics.seating import leaders
from rules.core.model.combatant import Combatant
from rules.core.model.events import InitiativeSet
from rules.core.model.state import State
from rules.core.protocol.keys import choice_rule
from rules.core.protocol.system import hooks_of
from rules.core.protocol.transaction import Transaction
from rules.dice.notation import Dice, parse_dice
from rules.dice.typed_faces import ROLL_SLOT
from rules.text import Word, msg

PURPOSE = "initiative"
_EACH_ROUND = Word("round", "раунд")
REROLL = choice_rule(
    Word("reroll", "переброс"),
    msg("Initiative dice are rolled once for each fight, or again as each round starts."),
    Word("fight", "бой"),
    _EACH_ROUND,
)


def initiative_dice(state: State, who: Combatant) -> Dice | None:
    """Return someone's initiative dice: its own, or else the rules' if it has no number of its own."""
    if who.init_dice:
        return parse_dice(who.init_dice)
    return None if "init" in who.fields else hooks_of(state).usual_init(state, who)


def awaits_roll(state: State, who: Combatant) -> bool:
    return who.init_total is None and initiative_dice(state, who) is not None


def roll_initiative(tx: Transaction, group: Iterable[Combatant]) -> None:
    """Roll for those who have dice and no total yet. A mob shares the roll of its first member."""
    unrolled = [who for who in group if who.init_total is None]
    first = leaders(tx.state) if unrolled else {}
    for who in unrolled:
        dice = initiative_dice(tx.state, who)
        mob_dice = initiative_dice(tx.state, first[who.mob]) if who.mob else None
        leader = tx.who(first[who.mob].id if who.mob and mob_dice else who.id)
        # It is rolled for a member with no dice too, since the first member may have left.
        if leader.init_total is None and (thrown := mob_dice or dice):
            total = roll_amount(tx, thrown, ROLL_SLOT, PURPOSE, leader.id)
            tx.emit(InitiativeSet(leader.id, leader.init_dice, total, quiet=True))
        if dice and who.id != leader.id:
            tx.emit(InitiativeSet(who.id, who.init_dice, tx.who(leader.id).init_total, quiet=True))


def roll_for_a_new_round(tx: Transaction) -> None:
    if REROLL.holds(tx.state, _EACH_ROUND):
        forget_totals(tx, (who for who in tx.state.combatants.values() if initiative_dice(tx.state, who)))
        roll_initiative(tx, tx.state.present)


def forget_totals(tx: Transaction, group: Iterable[Combatant]) -> None:
    for who in group:
        if who.init_total is not None:
            tx.emit(InitiativeSet(who.id, who.init_dice, quiet=True))
