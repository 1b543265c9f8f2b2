"""Putting combatants and landmarks on the field."""

from collections.abc import Sequence

from attrs import evolve

from rules import limits
from rules.core.commands.conditions import ROUNDS
from rules.core.commands.gear import GIVES, RADIUS
from rules.core.mechanics import zones
from rules.core.model.combatant import Combatant
from rules.core.model.command import Command
from rules.core.model.entries import Landmark
from rules.core.model.events import Placed, Stocked, Unstocked
from rules.core.model.geometry import Point, middle_of, rank_at, ring_around, shifted
from rules.core.protocol.action import Action
from rules.core.protocol.plan import Plan
from rules.core.protocol.system import hooks_of, system_of
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import AT, GROUP, LABEL
from rules.core.syntax.numbers import Number
from rules.core.syntax.param import Params, Scope
from rules.core.syntax.places import POINT
from rules.core.syntax.words import Choice, Flag
from rules.text import Refusal, Text, Word, fold, msg

FIELD = msg("The field")
OFF = Word("off", "нигде", ("убрать",))
WHERE = AT.but(hint=msg("a point, such as 10 or 10,-5, a landmark, or “off”"), choices=(OFF,)).leading()

EAST, WEST = Word("east", "восток"), Word("west", "запад")
NORTH, SOUTH = Word("north", "север"), Word("south", "юг")
FLANKS, AROUND = Word("flanks", "фланги"), Word("around", "вокруг")
DIRECTION = Choice(
    Word("direction", "направление", ("dir",)),
    msg("which way from the party, east unless told"),
    (EAST, WEST, NORTH, SOUTH, FLANKS, AROUND),
    title=msg("Direction"),
)
HOW_FAR = Number(
    Word("distance", "расстояние"),
    msg("how far from the party"),
    1,
    limits.COORDINATE,
    title=msg("Distance"),
).leading()
DEPLOYED = GROUP.but(hint=msg("whom to place, if not all the others")).leading(required=False)
ZONE_RADIUS = RADIUS.but(hint=msg("how far the zone reaches"), needs=(GIVES,), rare=False)
ZONE_GIVES = GIVES.but(hint=msg("a condition for whoever stands within the radius"), needs=(RADIUS,))
LASTS = ROUNDS.but(hint=msg("how many rounds it stays; until removed if left out"), rare=True)
UNSEEN = Flag(Word("hidden", "скрыт", ("скрытый",)), msg("the players do not see it"), title=msg("Hidden"))
_OF_A_LANDMARK: Params = (ZONE_RADIUS, ZONE_GIVES, LASTS, UNSEEN)


def _is_removed(scope: Scope) -> Text | None:
    return msg("The landmark is being removed.") if scope.args.get(WHERE.id) == OFF.id else None


def place(tx: Transaction, command: Command, plan: Plan) -> None:
    group, point = GROUP.among(tx.state, command), WHERE.point(tx.state, command)
    places = rank_at(point, len(group), system_of(tx.state).scale.reach) if point else [None] * len(group)
    _put(tx, group, places)


def _put(tx: Transaction, group: Sequence[Combatant], places: Sequence[Point | None]) -> None:
    """Place a group, and only then tell the system, so that those who go together are not parted."""
    for who, at in zip(group, places, strict=True):
        tx.emit(Placed(who.id, at))
    for who in group:
        hooks_of(tx.state).placed(tx, who.id)


def deploy(tx: Transaction, command: Command, plan: Plan) -> None:
    """Place the foes at a distance from the party's middle, first lining up any heroes who have no place."""
    in_play = [who for who in tx.state.combatants.values() if who.out is None]
    others = [who for who in in_play if not who.in_party]
    group = DEPLOYED.among(tx.state, command) or [who for who in others if who.at is None] or others
    if not group:
        raise Refusal(msg("There is nobody outside the party to place. Add the foes first."))
    moved, gap = {who.id for who in group}, system_of(tx.state).scale.reach
    party = [who for who in in_play if who.in_party and who.id not in moved]
    taken = [who.at for who in party if who.at]
    centre = middle_of(taken) if taken else (0, 0)
    free = (point for point in rank_at(centre, len(party), gap) if point not in taken)
    for who in party:
        if who.at is None:
            tx.emit(Placed(who.id, next(free)))
    offsets = _formation(DIRECTION.get(command, EAST.id), HOW_FAR.of(command), len(group), gap)
    _put(tx, group, [shifted(centre, *offset) for offset in offsets])


def _formation(direction: str, distance: int, count: int, gap: int) -> list[Point]:
    """Give places around the origin: a rank that faces it, a rank on either side of it, or a ring."""
    if direction == AROUND.id:
        return ring_around((0, 0), distance, count)
    if direction == FLANKS.id:
        return rank_at((distance, 0), (count + 1) // 2, gap) + rank_at((-distance, 0), count // 2, gap)
    rank = rank_at((distance if direction in (EAST.id, NORTH.id) else -distance, 0), count, gap)
    return rank if direction in (EAST.id, WEST.id) else [(up, across) for across, up in rank]


def set_landmark(tx: Transaction, command: Command, plan: Plan) -> None:
    label, point = LABEL.of(command), WHERE.point(tx.state, command)
    if POINT.fullmatch(label) or fold(label) in map(fold, OFF.spellings):
        raise Refusal(
            msg("“{label}” would be read as a place. Call the landmark something else.", label=label)
        )
    if point:
        # One that is only moved keeps all else.
        old = tx.state.find(Landmark, label)
        landmark = evolve(old or Landmark(label, point), label=label, at=point)
        if ZONE_GIVES.given(command):
            landmark = evolve(landmark, radius=ZONE_RADIUS.of(command), gives=ZONE_GIVES.of(command))
        if LASTS.given(command):
            landmark = evolve(landmark, until_round=zones.until_round(tx.state, LASTS.of(command)))
        hidden = landmark.hidden or UNSEEN.of(command)
        tx.emit(Stocked(evolve(landmark, hidden=hidden), reveals=not (old or hidden)))
        limits.check_stock(len(tx.state.stock))
    else:
        tx.emit(Unstocked(tx.state.landmark(label)))


PLACE = Action(
    Word("place", "поставить"), FIELD, msg("Put on the field, at no cost"), (GROUP, WHERE), handler=place
)
LANDMARK = Action(
    Word("landmark", "ориентир"),
    FIELD,
    msg("Name a point of the field, or make a zone"),
    (LABEL, WHERE, *(one.but(pointless=_is_removed) for one in _OF_A_LANDMARK)),
    handler=set_landmark,
)
DEPLOY = Action(
    Word("deploy", "расставить"),
    FIELD,
    msg("Set the field up, with the foes so far from the party"),
    (HOW_FAR, DEPLOYED, DIRECTION),
    handler=deploy,
)
ROWS = (DEPLOY, PLACE, LANDMARK)
