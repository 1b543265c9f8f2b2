"""Weapons and spells on a sheet: giving and reloading them, and taking any entry away."""

from collections.abc import Iterable, Sequence
from typing import Any

from attrs import evolve

from rules import limits
from rules.core.commands.conditions import CONDITION, ROUNDS
from rules.core.commands.health import type_param
from rules.core.commands.misc import ActPrice
from rules.core.model.abilities import FRIENDS, Ability, OwnAction, Weapon
from rules.core.model.combatant import FOES, Combatant
from rules.core.model.command import Command
from rules.core.model.entries import Entry
from rules.core.model.events import Lost
from rules.core.model.labels import ACTION_LABEL, TEXT_LABEL
from rules.core.model.state import State
from rules.core.protocol.action import Action, Actor
from rules.core.protocol.plan import Plan
from rules.core.protocol.system import hooks_of, system_of
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import DICE, FIGHTING, GROUP, LABEL, SHEET
from rules.core.syntax.numbers import Number, Recharge
from rules.core.syntax.param import Param, Params, Scope
from rules.core.syntax.tokens import Token
from rules.core.syntax.words import Choice, Flag, labels_where
from rules.dice.notation import require_amount
from rules.text import Refusal, Text, Word, fold, listing, msg

RELOAD = Word("reload", "перезарядить", prose="перезарядка")
UNEQUIP = Word("unequip", "снять")
RANGED = Flag(Word("ranged", "стрелковое", ("стрелковый",)), msg("it shoots"), title=msg("Shoots"))
AREA = Flag(Word("area", "область"), msg("it takes a list of targets"), title=msg("Several targets"))
HALF_ON_A_MISS = Flag(
    Word("half", "половина"), msg("whoever escapes still takes half"), title=msg("Half on a miss"), rare=True
)
ONLY = Choice(
    Word("only", "только"),
    msg("whom its area takes, if not everyone"),
    (FOES, FRIENDS),
    title=msg("Takes only"),
    rare=True,
)
GIVES = CONDITION.but(
    word=Word("gives", "даёт"), hint=msg("a condition for whoever it hits"), title=msg("Gives a condition")
)
LEAVES = GIVES.but(
    word=Word("leaves", "оставляет"),
    hint=msg("the condition of a zone that it makes where it lands"),
    title=msg("Leaves a zone"),
    rare=True,
)
BONUS = Number(
    Word("bonus", "бонус"),
    msg("added to its attacks"),
    -limits.FIELD,
    limits.FIELD,
    title=msg("To hit"),
    rare=True,
)
USES = Number(Word("uses", "зарядов"), msg("how many uses it has until it is reloaded"), 1, title=msg("Uses"))
USED = Number(
    Word("used", "потрачено"), msg("how many have already been used"), title=msg("Already used"), rare=True
)
INNATE = Flag(
    Word("innate", "врождённое", ("врождённый", "врождённая")),
    msg("it is part of its bearer, as claws or a hide are, and is never loot"),
    title=msg("Innate, not loot"),
    rare=True,
)
KIND = Choice(
    Word("kind", "вид"), msg("which entry, if several have that label"), title=msg("Kind"), rare=True
)


def _length(word: Word, hint: Text, title: Text) -> Number:
    return Number(word, hint, 0, limits.COORDINATE, title=title, rare=True)


REACH = _length(Word("reach", "досягаемость"), msg("how far it reaches in melee"), msg("Reach"))
RANGE = _length(Word("range", "дальность"), msg("how far it carries"), msg("Range"))
RADIUS = _length(Word("radius", "радиус"), msg("it takes everyone within this of its target"), msg("Radius"))
CONE = _length(Word("cone", "конус"), msg("it takes everyone in a cone of this length"), msg("Cone"))


def trait_params() -> Params:
    """List the options that any weapon or spell takes. Each is named as its attribute of `Ability` is."""
    return (
        AREA,
        HALF_ON_A_MISS,
        GIVES.but(rare=True),
        ROUNDS.but(hint=msg("how many rounds that condition lasts"), title=msg("For rounds"), rare=True),
        USES.but(rare=True),
        USED,
        Recharge(
            Word("recharge", "перезарядка", ("откат",)),
            msg("“fight” for once a fight; or the rounds until it is ready; or faces of a d6, as 5-6"),
            1,
            title=msg("Recharge"),
            rare=True,
        ),
        REACH,
        RANGE,
        RADIUS,
        CONE,
        LEAVES,
        ONLY,
    )


def check_traits(ability: Ability) -> None:
    if ability.leaves and ability.radius is None:
        raise Refusal(msg("leaves= makes a zone of its radius. Add radius= too."))
    if ability.cone is not None and ability.radius is not None:
        raise Refusal(msg("“{one}” and “{other}” do not go together.", one=CONE.word, other=RADIUS.word))
    if ability.rounds and not (ability.gives or ability.leaves):
        raise Refusal(msg("rounds= is the length of what it gives. Add gives= too."))
    if ability.only and not ability.takes_several:
        raise Refusal(msg("only= narrows an area. Add “area” or radius= too."))
    if (ability.used or 0) > (ability.uses or 0):
        raise Refusal(msg("used= cannot be more than there are."))


def give_ability(tx: Transaction, command: Command, ability: Ability, *, checked: bool = True) -> None:
    if checked:
        check_traits(ability)
    for who in GROUP.among(tx.state, command):
        # Correcting a weapon in a fight does not recharge it.
        old = who.find(type(ability), ability.label) if ability.recharge else None
        waits = old and type(old.recharge) is type(ability.recharge)
        tx.give(who.id, evolve(ability, ready=old.ready) if old and waits else ability)


def weapon_row(kind: type[Weapon], own: Sequence[Param[Any]], types: tuple[Word, ...] = ()) -> Action:
    """Make a system's `weapon` command. `own` has a parameter for each attribute that `kind` adds."""

    def arm(tx: Transaction, command: Command, plan: Plan) -> None:
        require_amount(DICE.of(command))
        give_ability(tx, command, kind(**command.without(GROUP.id).args))

    params: Params = (
        GROUP,
        LABEL,
        DICE.but(title=msg("Damage")),
        *own,
        type_param(types).but(rare=not types),
        BONUS,
        *trait_params(),
        INNATE,
    )
    return Action(Word("weapon", "оружие"), SHEET, msg("Give a weapon"), params, handler=arm)


def _with_uses(who: Combatant | None) -> list[Ability]:
    return [entry for entry in (who.entries if who else ()) if isinstance(entry, Ability) and entry.uses]


class _Reloadable(Choice):
    """A label of something that has uses. A defined action is known by any of its spellings."""

    def words(self, state: State) -> tuple[Word, ...]:
        counted = (one for who in state.combatants.values() for one in who.every(OwnAction) if one.uses)
        return tuple(dict.fromkeys(one.word_in(state.definitions) for one in counted))


def reload_row(price: ActPrice, acting: Params) -> Action:
    def named(actor: Combatant, command: Command) -> list[Ability]:
        return [one for one in _with_uses(actor) if fold(one.label) == fold(LABEL.of(command))]

    def plan_reload(state: State, command: Command) -> Plan:
        actor = state.who(command.actor)
        if not (found := named(actor, command)):
            raise actor.lacks(LABEL.of(command))
        kind = ACTION_LABEL if isinstance(found[0], OwnAction) else TEXT_LABEL
        return Plan(price(state, command), kind.of(found[0].label))

    def reload(tx: Transaction, command: Command, plan: Plan) -> None:
        actor = tx.who(command.actor)
        for ability in named(actor, command):
            tx.give(actor.id, evolve(ability, used=None), quiet=True)

    label = _Reloadable(
        LABEL.word,
        msg("a weapon or spell that has uses"),
        only_in_use=True,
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


def entry_named(state: State, command: Command, who: Combatant, among: Iterable[Entry]) -> Entry:
    """Find the entry that has the command's label, and its kind if the command names one."""
    label, kind = LABEL.of(command), KIND.get(command)
    entries = [one for one in among if fold(one.label) == fold(label) and kind in (None, one.tag)]
    if not entries:
        raise who.lacks(label)
    if len(entries) > 1:
        kinds = listing(system_of(state).actions[one.tag].word for one in entries)
        problem = msg("Several entries are called “{label}”. Say which with kind=: {kinds}.")
        raise Refusal(problem.fill(label=label, kinds=kinds))
    return entries[0]


def unequip(tx: Transaction, command: Command, plan: Plan) -> None:
    for who in GROUP.among(tx.state, command):
        on_sheet = (one for one in who.entries if one.on_sheet)
        tx.emit(Lost(who.id, entry_named(tx.state, command, who, on_sheet)))
        hooks_of(tx.state).sheet_changed(tx, who)


class _SheetEntry(Choice):
    """An entry of a sheet, by the name under which the sheet shows it."""

    def options(self, scope: Scope) -> list[Word | str]:
        entries = scope.subject.entries if scope.subject else ()
        return [entry.keyword(scope.state.definitions) for entry in entries if entry.on_sheet]

    def read(self, token: Token, scope: Scope) -> str:
        words = tuple(one for one in self.options(scope) if isinstance(one, Word))
        return self.but(choices=words).read_word(token, scope)


def unequip_row(entry_verbs: Sequence[Word]) -> Action:
    known = labels_where(lambda one: one.on_sheet)
    entry = _SheetEntry(LABEL.word, msg("what to take off the sheet"), title=msg("What"), known=known)
    params: Params = (GROUP, entry.leading(), KIND.but(choices=tuple(entry_verbs)))
    return Action(UNEQUIP, SHEET, msg("Take a weapon or another entry off a sheet"), params, handler=unequip)
