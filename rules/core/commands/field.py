"""Putting combatants and landmarks on the field."""

from rules import limits
from rules.core.model.command import Command
from rules.core.model.entries import Landmark
from rules.core.model.events import Placed, Stocked, Unstocked
from rules.core.model.geometry import rank_at
from rules.core.protocol.action import Action
from rules.core.protocol.plan import Plan
from rules.core.protocol.system import system_of
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import AT, GROUP, LABEL
from rules.core.syntax.places import POINT
from rules.text import Refusal, Word, fold, msg

FIELD = msg("The field")
OFF = Word("off", "нигде", ("убрать",))
WHERE = AT.but(hint=msg("a point, such as 10 or 10,-5, a landmark, or “off”"), choices=(OFF,)).leading()


def place(tx: Transaction, command: Command, plan: Plan) -> None:
    group, point = GROUP.among(tx.state, command), WHERE.point(tx.state, command)
    places = rank_at(point, len(group), system_of(tx.state).scale.reach) if point else [None] * len(group)
    for who, at in zip(group, places, strict=True):
        tx.emit(Placed(who.id, at))


def set_landmark(tx: Transaction, command: Command, plan: Plan) -> None:
    label, point = LABEL.of(command), WHERE.point(tx.state, command)
    if POINT.fullmatch(label) or fold(label) in map(fold, OFF.spellings):
        raise Refusal(
            msg("“{label}” would be read as a place. Call the landmark something else.", label=label)
        )
    if point:
        tx.emit(Stocked(Landmark(label, point)))
        limits.check_stock(len(tx.state.stock))
    elif old := tx.state.find(Landmark, label):
        tx.emit(Unstocked(old))
    else:
        raise Refusal(msg("There is no landmark “{label}”.", label=label))


PLACE = Action(
    Word("place", "поставить"), FIELD, msg("Put on the field, at no cost"), (GROUP, WHERE), handler=place
)
LANDMARK = Action(
    Word("landmark", "ориентир"),
    FIELD,
    msg("Name a point of the field"),
    (LABEL, WHERE),
    handler=set_landmark,
)
ROWS = (PLACE, LANDMARK)
