"""Weapons, spells and items on a sheet: giving, counting, reloading and taking them away."""

from collections.abc import Iterable, Sequence
from typing import Any

from attrs import evolve

from rules import limits
from rules.core.commands.health import CONDITION, ROUNDS
from rules.core.commands.misc import Price
from rules.core.model.abilities import Ability, Weapon
from rules.core.model.combatant import Combatant
from rules.core.model.command import Args, Command
from rules.core.model.entries import Item
from rules.core.model.events import Gained, Lost, Used
from rules.core.model.labels import TEXT_LABEL
from rules.core.model.state import State
from rules.core.protocol.action import Action, Actor
from rules.core.protocol.plan import Plan
from rules.core.protocol.system import hooks_of, system_of
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import COPIES, DICE, FIGHTING, GROUP, LABEL, SHEET, WEIGHT
from rules.core.syntax.numbers import Number
from rules.core.syntax.param import Param, Params
from rules.core.syntax.words import Choice, Flag, labels_of
from rules.dice.notation import require_amount
from rules.text import Refusal, Text, Word, fold, listing, msg

RELOAD = Word("reload", "перезарядить", prose="перезарядка")
UNEQUIP = Word("unequip", "снять")
AREA = Flag(Word("area", "область"), msg("it takes a list of targets"), title=msg("Several targets"))
HALF_ON_A_MISS = Flag(
    Word("half", "половина"), msg("whoever escapes still takes half"), title=msg("Half on a miss"), rare=True
)
GIVES = CONDITION.but(
    word=Word("gives", "даёт"), hint=msg("a condition for whoever it hits"), title=msg("Gives a condition")
)
USES = Number(Word("uses", "зарядов"), msg("how many uses it has until it is reloaded"), 1, title=msg("Uses"))
USED = Number(
    Word("used", "потрачено"), msg("how many have already been used"), title=msg("Already used"), rare=True
)
COUNT = COPIES.but(high=limits.NUMBER)
REFILL = Flag(
    Word("refill", "обновляется"),
    msg("it is full again as its bearer's turn starts"),
    title=msg("Refills each turn"),
)
QUALITY = Number(
    Word("quality", "качество"),
    msg("how good it is, as a difficulty"),
    -limits.NUMBER,
    title=msg("Quality"),
    rare=True,
)
HOW_MANY = Number(Word("count", "сколько"), msg("how many; one unless told"), 1, title=msg("How many"))
KIND = Choice(
    Word("kind", "вид"), msg("which entry, if several have that label"), title=msg("Kind"), rare=True
)


def trait_params(conditions: tuple[Word, ...]) -> Params:
    """The traits of any weapon or spell. Each has the name of its attribute in `Ability`."""

    def length(word: Word, hint: Text, title: Text) -> Number:
        return Number(word, hint, 0, limits.COORDINATE, title=title, rare=True)

    return (
        AREA,
        HALF_ON_A_MISS,
        GIVES.but(choices=conditions, rare=True),
        ROUNDS.but(hint=msg("how many rounds that condition lasts"), title=msg("For rounds"), rare=True),
        USES.but(rare=True),
        USED,
        Number(
            Word("recharge", "перезарядка", ("откат",)),
            msg("in how many rounds it is ready again"),
            1,
            title=msg("Rounds to recharge"),
            rare=True,
        ),
        length(Word("reach", "досягаемость"), msg("how far it reaches in melee"), msg("Reach")),
        length(Word("range", "дальность"), msg("how far it carries"), msg("Range")),
        length(Word("radius", "радиус"), msg("it takes everyone within this of its target"), msg("Radius")),
    )


def give_ability(tx: Transaction, command: Command, ability: Ability) -> None:
    if ability.rounds and not ability.gives:
        raise Refusal(msg("rounds= is the length of what it gives. Add gives= too."))
    if (ability.used or 0) > (ability.uses or 0):
        raise Refusal(msg("used= cannot be more than there are."))
    for who in GROUP.among(tx.state, command):
        # Correcting a weapon in a fight does not recharge it.
        old = who.find(type(ability), ability.label) if ability.recharge else None
        tx.give(who.id, evolve(ability, ready=old.ready) if old else ability)


def weapon_row(kind: type[Weapon], own: Sequence[Param[Any]], conditions: tuple[Word, ...]) -> Action:
    """`own` has a parameter for each attribute that `kind` adds."""

    def arm(tx: Transaction, command: Command, plan: Plan) -> None:
        require_amount(DICE.of(command))
        give_ability(tx, command, kind(**command.without(GROUP.id).args))

    params: Params = (GROUP, LABEL, DICE.but(title=msg("Damage")), *own, *trait_params(conditions))
    return Action(Word("weapon", "оружие"), SHEET, msg("Give a weapon"), params, handler=arm)


def give_item(tx: Transaction, command: Command, plan: Plan) -> None:
    count, used = COUNT.get(command, 1), USED.get(command, 0)
    if used > count:
        raise Refusal(msg("used= cannot be more than there are."))
    for who in GROUP.among(tx.state, command):
        old = who.find(Item, LABEL.of(command)) or Item(LABEL.of(command))
        weight = WEIGHT.get(command) if WEIGHT.given(command) else old.weight
        quality = QUALITY.get(command) if QUALITY.given(command) else old.quality
        tx.give(who.id, Item(old.label, count, used, REFILL.of(command), weight, quality))


def item_row(*own: Param[Any]) -> Action:
    return Action(
        Word("item", "предмет", ("counter", "счётчик")),
        SHEET,
        msg("Give an item, or anything else that is counted"),
        (GROUP, LABEL, COUNT, REFILL, *own, USED),
        title=msg("Give an item"),
        handler=give_item,
    )


def use_item(tx: Transaction, command: Command, plan: Plan) -> None:
    count = HOW_MANY.get(command, 1)
    for who in GROUP.among(tx.state, command):
        item = who.require(Item, LABEL.of(command))
        if count > item.left:
            problem = msg(
                "{name} has only {left} of “{label}” left.", name=who.name, left=item.left, label=item.label
            )
            raise Refusal(problem, msg("used up"))
        tx.emit(Gained(who.id, evolve(item, used=item.used + count), quiet=True))
        tx.emit(Used(who.id, item.label, count, item.left - count))


def _with_uses(who: Combatant | None) -> list[Ability]:
    return [entry for entry in (who.entries if who else ()) if isinstance(entry, Ability) and entry.uses]


def reload_row(price: Price, acting: Params) -> Action:
    def named(actor: Combatant, command: Command) -> list[Ability]:
        return [one for one in _with_uses(actor) if fold(one.label) == fold(LABEL.of(command))]

    def plan_reload(state: State, command: Command) -> Plan:
        actor = state.who(command.actor)
        if not (found := named(actor, command)):
            raise actor.lacks(LABEL.of(command))
        return Plan(price(state, command), TEXT_LABEL.of(found[0].label))

    def reload(tx: Transaction, command: Command, plan: Plan) -> None:
        actor = tx.who(command.actor)
        for ability in named(actor, command):
            tx.give(actor.id, evolve(ability, used=None), quiet=True)

    label = Choice(
        LABEL.word,
        msg("a weapon or spell that has uses"),
        title=msg("What"),
        known=lambda state, who: [one.label for one in _with_uses(who)],
    )
    return Action(
        RELOAD,
        FIGHTING,
        msg("Bring back a weapon's or a spell's uses"),
        (label.leading(), *acting),
        title=msg("Reload"),
        plan=plan_reload,
        handler=reload,
        actor=Actor.ACTS,
        deed=msg("{actor} reloads {label}"),
        variants=lambda state, actor, target: [LABEL.to(one.label) for one in _with_uses(actor) if one.used],
    )


def unequip(tx: Transaction, command: Command, plan: Plan) -> None:
    label, kind = LABEL.of(command), KIND.get(command)
    for who in GROUP.among(tx.state, command):
        named = [one for one in who.entries if one.on_sheet and fold(one.label) == fold(label)]
        entries = [one for one in named if kind in (None, one.tag)]
        if not entries:
            raise who.lacks(label)
        if len(entries) > 1:
            kinds = listing(system_of(tx.state).actions[one.tag].word for one in entries)
            problem = msg(
                "Several entries are called “{label}”. Say which with kind=: {kinds}.",
                label=label,
                kinds=kinds,
            )
            raise Refusal(problem)
        tx.emit(Lost(who.id, entries[0]))
        hooks_of(tx.state).sheet_changed(tx, who)


def _sheet_labels(state: State, who: Combatant | None) -> Iterable[str]:
    return [entry.label for entry in who.entries if entry.on_sheet] if who else []


def unequip_row(entry_verbs: Sequence[Word]) -> Action:
    entry = Choice(LABEL.word, msg("what to take off the sheet"), title=msg("What"), known=_sheet_labels)
    params: Params = (GROUP, entry.leading(), KIND.but(choices=tuple(entry_verbs)))
    return Action(UNEQUIP, SHEET, msg("Take a weapon or another entry off a sheet"), params, handler=unequip)


def _items_left(state: State, actor: Combatant, target: Combatant) -> list[Args]:
    return [
        GROUP.to((actor.id,)) | LABEL.to(item.label)
        for item in actor.every(Item)
        if item.left and item.quality is None
    ]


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
)
