"""Picking a weapon, and how weapons and spells are used up and come back."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from attrs import evolve

from rules import limits
from rules.core.mechanics.amounts import roll_amount
from rules.core.model.abilities import RECHARGE_DIE, Ability, Weapon
from rules.core.model.combatant import Combatant
from rules.core.model.command import Command
from rules.core.model.entries import AT_CAMP, Item
from rules.core.model.events import Gained, Used
from rules.core.model.labels import LabelKind
from rules.core.model.state import State
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import AT, TARGET, forbid
from rules.core.syntax.words import Choice, labels_of
from rules.dice.notation import pool_of
from rules.dice.typed_faces import ROLL_SLOT
from rules.text import Word, msg

W = TypeVar("W", bound=Weapon)
RECHARGING = LabelKind("recharge")
HANDS = Word("hands", "руки")
WITH = Choice(
    Word("with", "чем", ("оружие",)),
    msg("the weapon"),
    (HANDS,),
    title=msg("Weapon"),
    known=labels_of(Weapon),
)


def choose_weapon(state: State, command: Command, hands: W, *preferences: Callable[[W], bool]) -> W:
    """The weapon named, else the sheet's first that meets the earliest preference, else bare hands.

    Among those, one that is ready and can take all the targets comes before the rest.
    """
    actor, label = state.who(command.actor), WITH.get(command)
    if label is not None:
        weapon = actor.find(type(hands), label)
        if weapon is None and label != HANDS.id:
            raise actor.lacks(label)
        return weapon or hands
    for fits in preferences:
        if fitting := list(filter(fits, actor.every(type(hands)))):
            return next(_usable(state, command, fitting), fitting[0])
    return hands


def _usable(state: State, command: Command, weapons: Iterable[W]) -> "filter[W]":
    several, at_a_point = len(TARGET.ids(command)) > 1, AT.given(command)
    return filter(
        lambda one: (
            one.is_ready(state.fight.round)
            and (one.takes_several or not several)
            and (one.radius is not None or not at_a_point)
        ),
        weapons,
    )


def require_ready(state: State, command: Command, ability: Ability) -> None:
    if ability.uses_left == 0:
        forbid(
            command,
            msg("“{label}” has no uses left. “reload” brings them back.", label=ability.label),
            msg("used up"),
        )
    if ability.ready is not None and ability.is_recharging(state.fight.round):
        if isinstance(ability.recharge, str):
            problem = msg("“{label}” is not ready until a d6 shows {faces}.", faces=ability.recharge)
        else:
            problem = msg("“{label}” is not ready until round {round}.", round=ability.ready)
        forbid(command, problem.fill(label=ability.label), ability.wait())


def use_ability(tx: Transaction, who: int, ability: Ability) -> None:
    spent, round_now = ability, tx.state.fight.round
    if ability.uses_left:
        spent = evolve(spent, used=(ability.used or 0) + 1)
        tx.emit(Used(who, ability.label, 1, ability.uses_left - 1))
    if ability.recharge and round_now:
        rounds = limits.NUMBER if isinstance(ability.recharge, str) else ability.recharge
        spent = evolve(spent, ready=round_now + rounds)
    if spent is not ability:
        tx.emit(Gained(who, spent, quiet=True))


def recharge_all(tx: Transaction) -> None:
    for who in tx.state.combatants.values():
        for entry in who.entries:
            if isinstance(entry, Ability) and entry.ready is not None:
                tx.emit(Gained(who.id, evolve(entry, ready=None), quiet=True))


def roll_recharges(tx: Transaction, who: Combatant) -> None:
    for entry in who.entries:
        if isinstance(entry, Ability) and entry.ready and isinstance(entry.recharge, str):
            low, high = map(int, entry.recharge.split("-"))
            face = roll_amount(tx, pool_of(1, RECHARGE_DIE), ROLL_SLOT, RECHARGING.of(entry.label), who.id)
            if low <= face <= high:
                tx.emit(Gained(who.id, evolve(entry, ready=None), quiet=True))


def refill_counters(tx: Transaction, who: Combatant, period: Word) -> None:
    for entry in who.entries:
        if type(entry) is Item and entry.used and entry.refill and entry.period == period.id:
            tx.emit(Gained(who.id, entry.fresh(), quiet=period is not AT_CAMP))
