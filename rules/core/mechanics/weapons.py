"""What weapons have in common, and how an attack picks one."""

from collections.abc import Callable
from typing import ClassVar, TypeVar

from attrs import frozen

from rules.core.model.command import Command
from rules.core.model.entries import Entry
from rules.core.model.state import Combatant
from rules.core.protocol.action import Handler, Kind, Param
from rules.core.protocol.plan import Plan
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import labels_of
from rules.dice.notation import require_amount
from rules.text import Word, msg

HANDS = Word("hands", "руки")


@frozen(slots=False)
class Weapon(Entry):
    tag: ClassVar[str] = "weapon"
    on_sheet: ClassVar[bool] = True

    dice: str


W = TypeVar("W", bound=Weapon)

WITH = Param(
    Word("with", "чем", ("оружие",)), Kind.WORD, msg("the weapon"), choices=(HANDS,), known=labels_of(Weapon)
)


def choose_weapon(actor: Combatant, command: Command, hands: W, fits: Callable[[W], bool]) -> W:
    """The weapon named, else the sheet's first that fits, else bare hands."""
    label = command.args.get("with")
    if label is None:
        return next(filter(fits, actor.every(type(hands))), hands)
    weapon = actor.find(type(hands), label)
    if weapon is None and label != HANDS.id:
        raise actor.lacks(label)
    return weapon or hands


def arms_with(kind: type[Weapon]) -> Handler:
    """The handler of a `weapon` row whose parameters are the fields of `kind`."""

    def arm(tx: Transaction, command: Command, plan: Plan) -> None:
        require_amount(command.args["dice"])
        weapon = kind(**command.without("who").args)
        for who in tx.state.group(command):
            tx.give(who.id, weapon)

    return arm
