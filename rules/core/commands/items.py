"""Things that are counted: getting, using and refilling them, and handing any gear to someone else."""

from collections.abc import Sequence
from itertools import count
from typing import Any

from attrs import evolve

from rules import limits
from rules.core.commands.gear import INNATE, KIND, USED, entry_named
from rules.core.mechanics.counters import refill
from rules.core.model.abilities import own_definitions
from rules.core.model.combatant import Combatant
from rules.core.model.command import Args, Command
from rules.core.model.definitions import ACTION_KIND
from rules.core.model.entries import AT_CAMP, EACH_FIGHT, EACH_ROUND, EACH_TURN, NEVER, NO, YES, Entry, Item
from rules.core.model.events import Gained, Handed, Lost, Used
from rules.core.model.moments import CAMP as CAMPING
from rules.core.model.moments import Cause
from rules.core.model.state import State
from rules.core.protocol.action import Action
from rules.core.protocol.camp import Camp
from rules.core.protocol.plan import Plan
from rules.core.protocol.system import hooks_of
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.combatants import Who
from rules.core.syntax.common import COPIES, FORCE, GROUP, LABEL, SHEET, TABLE, WEIGHT, WHO, forbid
from rules.core.syntax.numbers import Number
from rules.core.syntax.param import Param, Scope
from rules.core.syntax.words import Choice, FlagOrChoice, labels_of, labels_where
from rules.dice.formula import name_key
from rules.text import Refusal, Word, msg

GIVE = Word("give", "передать", ("отдать",))
MORE = COPIES.but(
    word=Word(COPIES.id, "штук", ("копий",)), high=limits.NUMBER, hint=msg("how many to add, as x3")
)
TOTAL = Number(
    Word("count", "всего"),
    msg("how many there are from now on, whatever there were"),
    title=msg("In all"),
    excludes=(MORE,),
    rare=True,
)
REFILL = FlagOrChoice(
    Word("refill", "обновляется"),
    msg("when it is full again: each turn, each round, after a fight or at camp"),
    (EACH_TURN, EACH_ROUND, EACH_FIGHT, AT_CAMP, NEVER),
    title=msg("Refills"),
)
QUALITY = Number(
    Word("quality", "качество"),
    msg("how good it is, as a difficulty"),
    -limits.NUMBER,
    title=msg("Quality"),
    rare=True,
)
# An item is added to and not made anew, so it takes a "no" to make it a thing again.
IS_INNATE = FlagOrChoice(INNATE.word, INNATE.hint, (YES, NO), title=INNATE.title, rare=True)
HOW_MANY = Number(Word("count", "сколько"), msg("how many; one unless told"), 1, title=msg("How many"))


class _Recipient(Who):
    def likely(self, scope: Scope) -> list[Combatant]:
        """Offer the heroes first, and neither the giver nor anyone else who has fallen."""
        others = (who for who in scope.state.combatants.values() if who.id != scope.args.get(WHO.id))
        able = (who for who in others if who.stands or (who.in_party and who.out is None))
        return sorted(able, key=lambda who: not who.in_party)


RECIPIENT = _Recipient(
    Word("to", "кому"), msg("who gets it"), title=msg("Who gets it"), required=True, for_players=True
)


def add_item(tx: Transaction, command: Command, plan: Plan) -> None:
    """Add to what the bearer has of an item, or set its total or the size of a counter."""
    typed, used, period = TOTAL.get(command, MORE.get(command, 1)), USED.get(command, 0), REFILL.get(command)
    if used > typed:
        raise Refusal(msg("used= cannot be more than there are."))
    for who in GROUP.among(tx.state, command):
        item = who.find(Item, LABEL.of(command)) or Item(LABEL.of(command), 0)
        if TOTAL.given(command) or period not in (None, NEVER.id):
            item = evolve(item, count=0, used=0)
        if period:
            refills = period != NEVER.id
            item = evolve(item, refill=refills, period=period if refills else EACH_TURN.id)
        if IS_INNATE.given(command):
            item = evolve(item, innate=IS_INNATE.holds(command, YES))
        looks: dict[str, Any] = {one.id: one.of(command) for one in (WEIGHT, QUALITY) if one.given(command)}
        tx.give(who.id, evolve(_with_more(item, typed), used=item.used + used, **looks))


def _with_more(item: Item, more: int) -> Item:
    if item.count + more > limits.NUMBER:
        raise Refusal(msg("There can be at most {limit} of an item.", limit=limits.NUMBER))
    return evolve(item, count=item.count + more)


def item_row(*own: Param[Any]) -> Action:
    return Action(
        Word("item", "предмет", ("counter", "счётчик")),
        SHEET,
        msg("Give an item, or anything else that is counted"),
        (GROUP, LABEL, MORE, REFILL, *own, TOTAL, USED, IS_INNATE),
        title=msg("Give an item"),
        handler=add_item,
    )


def use_item(tx: Transaction, command: Command, plan: Plan) -> None:
    wanted = HOW_MANY.get(command, 1)
    for who in GROUP.among(tx.state, command):
        item = who.require(Item, LABEL.of(command))
        _require_left(who, item, wanted)
        tx.emit(Gained(who.id, evolve(item, used=item.used + wanted), quiet=True))
        tx.emit(Used(who.id, item.label, wanted, item.left - wanted))


def _require_left(who: Combatant, item: Item, wanted: int) -> None:
    if not item.left:
        raise Refusal(msg("{name} has no “{label}” left.", name=who.name, label=item.label), msg("used up"))
    if wanted > item.left:
        problem = msg(
            "{name} has only {left} of “{label}” left.", name=who.name, left=item.left, label=item.label
        )
        raise Refusal(problem, msg("used up"))


def hand_over(tx: Transaction, command: Command, plan: Plan) -> None:
    giver, taker = WHO.one(tx.state, command), RECIPIENT.one(tx.state, command)
    if giver is taker:
        raise Refusal(msg("{name} already has it. Name someone else.", name=giver.name))
    thing = entry_named(tx.state, command, giver, [one for one in giver.entries if one.is_gear])
    if thing.innate:
        raise Refusal(msg("“{label}” is innate, and cannot be handed over.", label=thing.label))
    handed = 1
    if isinstance(thing, Item):
        handed = HOW_MANY.get(command, thing.left or 1)
        _require_left(giver, thing, handed)
    elif HOW_MANY.get(command, 1) > 1:
        raise Refusal(msg("“{label}” is one thing, and is not counted.", label=thing.label))
    move_gear(tx, giver.id, taker.id, thing, handed)
    tx.emit(Handed(giver.id, taker.id, thing.label, handed))


def move_gear(tx: Transaction, giver: int, taker: int, thing: Entry, handed: int) -> None:
    """Move a thing, or so many of an item, from one sheet to another without telling of it."""
    before, given, kept = tx.who(giver), thing, None
    if isinstance(thing, Item):
        given = evolve(thing, count=handed, used=0)
        if handed < (thing.count if thing.refill else thing.left):
            kept = evolve(thing, count=thing.count - handed)
    tx.emit(Gained(giver, kept, quiet=True) if kept else Lost(giver, thing, quiet=True))
    tx.give(taker, _as_carried_by(tx.who(taker), given), quiet=True)
    hooks_of(tx.state).sheet_changed(tx, before)


def _as_carried_by(taker: Combatant, thing: Entry) -> Entry:
    """Fit a thing into the taker's gear: an item joins its like, and a label that is taken gets a number."""
    label, numbers = thing.label, count(2)
    while own := taker.find(type(thing), label):
        if isinstance(own, Item) and isinstance(thing, Item) and _are_alike(own, thing):
            weight = thing.weight if own.weight is None else own.weight
            return evolve(_with_more(own, thing.count), weight=weight)
        label = f"{thing.label} {next(numbers)}"
    return evolve(thing, label=label)


def _are_alike(one: Item, other: Item) -> bool:
    is_of_a_kind = (one.quality, one.innate) == (other.quality, other.innate)
    return is_of_a_kind and len({one.weight, other.weight} - {None}) < 2


def give_row(kinds: Sequence[Word]) -> Action:
    known = labels_where(lambda one: one.can_be_given)
    thing = Choice(LABEL.word, msg("an item, a weapon or armour"), title=msg("What"), known=known)
    how_many = HOW_MANY.but(hint=msg("how many; all unless told")).leading(required=False)
    return Action(
        GIVE,
        SHEET,
        msg("Hand an item, a weapon or armour to someone else"),
        (WHO, thing.leading(), how_many, RECIPIENT, KIND.but(choices=tuple(kinds))),
        title=msg("Hand over"),
        handler=hand_over,
        for_players=True,
    )


def make_camp(tx: Transaction, command: Command, plan: Plan) -> None:
    if tx.state.fight.round:
        forbid(command, msg("Nobody makes camp during a fight. “end” it first."))
    for who in tx.state.combatants.values():
        camp(tx, who)


def camp(tx: Transaction, who: Combatant) -> None:
    """Do for one combatant what a camp does in every system: refill its counters and set off its triggers."""
    if who.out is None:
        refill(tx, tx.who(who.id), AT_CAMP)
        tx.causes.append(Cause(CAMPING, who.id))


def _items_left(state: State, actor: Combatant, target: Combatant) -> list[Args]:
    """Offer `use` for each item that is left, except one that an action spends, which that action offers."""
    items = [item for item in actor.every(Item) if item.left and item.quality is None]
    actions = (*state.definitions.of_kind(ACTION_KIND), *own_definitions(actor)) if items else ()
    spent = {name_key(name) for one in actions for name, _ in one.args.get("spends", ())}
    return [GROUP.to((actor.id,)) | LABEL.to(one.label) for one in items if name_key(one.label) not in spent]


USE = Action(
    Word("use", "использовать"),
    SHEET,
    msg("Take from an item or a counter, at no cost"),
    (
        GROUP,
        Choice(LABEL.word, msg("an item"), title=msg("What"), known=labels_of(Item)).leading(),
        HOW_MANY.leading(required=False),
    ),
    title=msg("Use"),
    handler=use_item,
    variants=_items_left,
    for_players=True,
)
MAKE_CAMP = Action(AT_CAMP, TABLE, msg("Make camp"), (FORCE,), handler=make_camp)
CAMP = Camp((MAKE_CAMP,), (), msg("A camp fills the counters that refill at camp."))
