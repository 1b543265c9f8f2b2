"""What pointing at a spot of the map can mean: a placing, a move, an area or a landmark."""

from collections.abc import Sequence
from math import dist, inf

from attrs import evolve, frozen

from rules.core.analysis.offers import Offer, offered_commands, weigh
from rules.core.commands.battlefield import LANDMARK, PLACE, WHERE, ZONE_RADIUS
from rules.core.mechanics.foes import spares
from rules.core.mechanics.moves import AWAY, TO
from rules.core.mechanics.targets import caught
from rules.core.mechanics.zones import conditions_at, zones_of
from rules.core.model.abilities import Ability
from rules.core.model.combatant import Combatant
from rules.core.model.command import Command
from rules.core.model.entries import Landmark
from rules.core.model.geometry import Point, distance, shifted, towards
from rules.core.model.state import State
from rules.core.protocol.action import Action
from rules.core.protocol.system import system_of
from rules.core.syntax.common import AT, GROUP, TARGET
from rules.core.syntax.places import Spot
from rules.core.syntax.suggestions import some_of
from rules.text import Text, captioned, dotted, listing, msg
from tracker.history.steps import trial_step
from tracker.present.chances import offer_cost, offer_name
from tracker.present.terms import condition_name, describe_landmark, names_in_brief
from tracker.session.session import Session
from tracker.ui.battlefield.drawing import MapScene
from tracker.ui.battlefield.scene import nearest_in_words, on_field, scene_of
from tracker.ui.styles import Role

Remark = tuple[Text, Role]


@frozen
class Proposal:
    """What ⏎ would do, and how the field looks meanwhile."""

    scene: MapScene
    remarks: Sequence[Remark]
    command: Command | None = None


def point_of(state: State, spot: Spot) -> Point:
    return TO.point(state, PLACE.command(TO.to(spot))) or (0, 0)


@frozen
class Placing:
    """The tool that puts combatants anywhere, at no cost."""

    group: tuple[int, ...]

    def propose(self, session: Session, spot: Spot) -> Proposal:
        state = session.state
        point, first = point_of(state, spot), state.who(self.group[0])
        if isinstance(spot, int) and spot not in self.group:
            reach = system_of(state).scale.reach
            start = first.at if first.at and distance(first.at, point) >= reach else shifted(point, reach, 0)
            point = towards(start, point, inf, reach)
        command = PLACE.command(GROUP.naming(self.group) | WHERE.to(point))
        after = trial_step(session.history, command)[1].state
        names = some_of(state.who(who).name for who in self.group)
        remarks: list[Remark] = [
            (msg("Place, at no cost: {names}", names=names), "strong"),
            (nearest_in_words(after, point, self.group), "plain"),
        ]
        return Proposal(evolve(scene_of(after, self.group), cursor=point), remarks, command)


@frozen
class Moving:
    """The tool that moves whoever has the turn, by the rules."""

    away: bool = False

    def propose(self, session: Session, spot: Spot) -> Proposal:
        """Propose the system's move that ends nearest to what is wanted, and of those the cheapest."""
        state = session.state
        actor, point = state.who(state.fight.turn), point_of(state, spot)
        scene = evolve(scene_of(state, [spot] if isinstance(spot, int) else []), cursor=point)
        if spot == actor.id or point == actor.at:
            about = msg("Point with the arrows, Tab or the mouse.")
            asked = msg("Away from what does {name} move?", name=actor.name)
            asked = asked if self.away else msg("Where does {name} move?", name=actor.name)
            return Proposal(scene, [(asked, "strong"), (about, "muted")])

        def shortfall(offer: Offer) -> tuple[bool, float, float]:
            end = offer.plan and offer.plan.destination
            left = round(dist(end, point)) if end else inf
            return bool(offer.refusal), -left if self.away else left, offer.cost

        heading = (AWAY if self.away else TO).to(spot)
        offer = min((weigh(state, action.command(heading)) for action in moves_of(state)), key=shortfall)
        end = offer.plan.destination if offer.plan and not offer.refusal else None
        if end is None or actor.at is None:
            return Proposal(scene, _told(state, offer), offer.command)
        if end == actor.at:
            return Proposal(scene, [(msg("{name} is already there.", name=actor.name), "strong")])
        length = system_of(state).scale.length
        left = distance(end, point) - (system_of(state).scale.reach if isinstance(spot, int) else 0)
        short = msg("stops {distance} short", distance=length(left)) if left > 0 and not self.away else ""
        given = conditions_at(state, zones_of(state), end).values()
        zones = listing(condition_name(system_of(state), one.label) for one in given)
        there = msg("in a zone: {label}", label=zones) if zones else ""
        remarks: list[Remark] = [
            *_told(state, offer, length(distance(actor.at, end)), short, there),
            (nearest_in_words(state, end, [actor.id]), "plain"),
        ]
        return Proposal(evolve(scene, destination=end), remarks, offer.command)


@frozen
class Aiming:
    """The tool that aims a radius or a cone."""

    # The attack or spell, with all its arguments but the target.
    command: Command
    ability: Ability

    def propose(self, session: Session, spot: Spot) -> Proposal:
        state = session.state
        actor, command = state.who(state.fight.turn), self.command
        cone = self.ability.cone
        spot = actor.id if self.ability.is_melee and cone is None else spot
        point, apex = point_of(state, spot), point_of(state, actor.id)
        # A cone can point at someone whom it does not reach.
        if isinstance(spot, int) and spot != actor.id and (cone is None or distance(apex, point) <= cone):
            command = command.with_args(TARGET.to(spot))
        elif cone is not None or not self.ability.is_melee:
            command = command.with_args(AT.to(point))
        offer = weigh(state, command)
        # The plan knows of exceptions, such as those that an action's own condition makes.
        inside = (
            list(map(state.who, offer.caught)) if offer.plan else caught(state, point, self.ability, actor)
        )
        scene = evolve(
            scene_of(state, (), {who.id for who in inside}),
            area=(point, self.ability.radius or 0) if cone is None else None,
            cone=None if cone is None else (apex, point, cone),
            cursor=point,
        )
        friends = [who.name for who in inside if spares(actor, who)]
        foes = [who.name for who in inside if not spares(actor, who)]
        apart = distance(apex, point)
        away = msg("{distance} away", distance=system_of(state).scale.length(apart)) if apart else ""
        leaves = self.ability.leaves and condition_name(system_of(state), self.ability.leaves)
        remarks = _told(state, offer, away, msg("leaves a zone: {label}", label=leaves) if leaves else "")
        if friends:
            role: Role = "plain" if self.ability.only_helps else "bad"
            remarks.append((msg("Friends caught: {names}", names=listing(friends)), role))
        if foes or not friends:
            told = msg("Foes caught ({count}): {names}", count=len(foes), names=listing(foes))
            remarks.append((told if foes else msg("Nobody is caught."), "plain"))
        return Proposal(scene, remarks, command)


@frozen
class Marking:
    """The tool that puts down a landmark, or with a radius a zone. The map asks for the rest."""

    radius: int | None = None

    def propose(self, session: Session, spot: Spot) -> Proposal:
        state = session.state
        point = point_of(state, spot)
        command = LANDMARK.command(WHERE.to(point))
        if self.radius is None:
            old = state.find(Landmark, spot) if isinstance(spot, str) else None
            heading = describe_landmark(state, old) if old else msg("A new landmark")
            remarks: list[Remark] = [(heading, "strong"), (nearest_in_words(state, point, ()), "plain")]
            return Proposal(evolve(scene_of(state), cursor=point), remarks, command)
        inside = {
            who.id: who.name for who in state.present if who.at and distance(point, who.at) <= self.radius
        }
        remarks = [
            (msg("A new zone, radius {radius}", radius=system_of(state).scale.length(self.radius)), "strong"),
            (msg("Inside: {names}", names=names_in_brief(inside.values()) or msg("nobody")), "plain"),
        ]
        scene = evolve(scene_of(state, (), inside), area=(point, self.radius), cursor=point)
        return Proposal(scene, remarks, command.with_args(ZONE_RADIUS.to(self.radius)))


Tool = Placing | Moving | Aiming | Marking


def moves_of(state: State) -> list[Action]:
    return [action for action in system_of(state).actions.values() if action.param(TO.id) is TO]


def areas_of(state: State, actor: Combatant) -> list[Aiming]:
    """List the ways to use whatever has a radius or a cone, with those that are ready first."""
    found = []
    for offered in offered_commands(state, actor, actor):
        action, command = system_of(state).actions[offered.verb], offered.without(TARGET.id)
        if action.ability:
            ability = action.ability(state, command.acted_by(actor.id, in_turn=True))
            if ability.has_shape and action.is_complete({**command.args, **AT.to((0, 0))}):
                found.append(Aiming(command, ability))
    return sorted(found, key=lambda one: not one.ability.is_ready(state.fight.round))


def spots_around(state: State, own: Combatant) -> list[Spot]:
    """List the places that Tab visits: foes, landmarks and then friends, each kind nearest first."""
    others = [who for who in on_field(state) if who.stands and who is not own]
    kinds: list[list[Spot]] = [
        [who.id for who in others if not spares(own, who)],
        [landmark.label for landmark in state.stocked(Landmark)],
        [who.id for who in others if spares(own, who)],
    ]
    origin = own.at or (0, 0)
    return [
        spot for kind in kinds for spot in sorted(kind, key=lambda one: dist(origin, point_of(state, one)))
    ]


def _told(state: State, offer: Offer, *details: Text) -> list[Remark]:
    cost, odds = offer_cost(state, offer), offer.odds
    damage = odds and odds.mean_damage
    parts = [
        captioned(state.who(state.fight.turn).name, offer_name(state, offer)),
        *details,
        msg("costs {cost}", cost=cost) if cost and not offer.refusal else "",
        msg("expected damage {mean}", mean=round(damage, 1)) if damage else "",
    ]
    remarks: list[Remark] = [(dotted(*parts), "strong")]
    return [*remarks, (offer.refusal.cause, "bad")] if offer.refusal else remarks
