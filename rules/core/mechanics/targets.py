"""Whom an action is aimed at, and whether it reaches them."""

from rules.core.model.abilities import Ability
from rules.core.model.apply import replace
from rules.core.model.combatant import Combatant
from rules.core.model.command import Command
from rules.core.model.geometry import Point, distance, is_in_cone
from rules.core.model.state import State
from rules.core.protocol.system import system_of
from rules.core.syntax.common import AT, FORCE, TARGET, Forbidden
from rules.core.syntax.names import only_one
from rules.core.syntax.param import Scope
from rules.core.syntax.suggestions import some_of
from rules.text import Refusal, Text, msg


def _misses_the_unplaced(scope: Scope) -> Text | None:
    unplaced = [who.name for who in TARGET.among(scope.state, Command("", scope.args)) if who.at is None]
    return msg("{name} has no place on the field.", name=unplaced[0]) if unplaced else None


AIMED_AT = AT.but(rare=True, pointless=_misses_the_unplaced)


class OutOfReach(Forbidden):
    def __init__(self, cause: Text, brief: Text, excess: int) -> None:
        super().__init__(cause, brief)
        self.excess = excess


def distance_between(one: Combatant, other: Combatant) -> int | None:
    """Measure the distance between two combatants, or return None unless both have a place."""
    return None if one.at is None or other.at is None else distance(one.at, other.at)


def only_target(state: State, command: Command) -> Combatant:
    """The target of an action that takes one, and never the actor."""
    named = TARGET.among(state, command)
    return _not_the_actor(command, [only_one(named, ",".join(who.name for who in named))])[0]


def targets_of(
    state: State, command: Command, ability: Ability, *, around: Point | None = None, friendly: bool = False
) -> list[Combatant]:
    """Those named, or those within the radius of the one named, of `at=`, or in melee of `around`."""
    actor, named = state.who(command.actor), TARGET.among(state, command)
    if ability.has_shape and len(named) < 2:
        if (centre := centre_of(state, command, ability, around)) is not None:
            return caught(state, centre, ability, replace(actor, at=around) if around else actor)
    elif AT.given(command):
        raise Refusal(
            msg("at= is for a weapon or spell that has a radius or a cone, and takes no list of targets.")
        )
    if not named:
        raise Refusal(msg("That needs a target. Say whom it is aimed at."), msg("needs a target"))
    if len(named) > 1 and not ability.takes_several:
        names = some_of(who.name for who in named)
        raise Refusal(
            msg("That takes one target, not several: {names}. Only an “area” takes a list.", names=names),
            msg("one target only"),
        )
    taken = [who for who in named if not ability.spares(actor, who)]
    if not taken:
        names = some_of(who.name for who in named)
        problem = msg("“{label}” spares everyone named: {names}.", label=ability.label, names=names)
        raise Refusal(problem, msg("pick a target"))
    return taken if friendly else _not_the_actor(command, taken)


def centre_of(state: State, command: Command, ability: Ability, around: Point | None) -> Point | None:
    """The middle of a radius, or the point towards which a cone goes; None where there are no places."""
    named = TARGET.among(state, command)
    aimed_at = named[0].at if named and not AT.given(command) else AT.point(state, command)
    if ability.cone is None:
        return around if ability.is_melee and (aimed_at or not named) else aimed_at
    apex = around or state.who(command.actor).at
    if aimed_at and aimed_at == apex:
        raise Refusal(msg("A cone needs a direction. Aim it at another spot."), msg("pick a target"))
    return aimed_at if apex else None


def caught(state: State, centre: Point, ability: Ability, actor: Combatant) -> list[Combatant]:
    """Those whom a radius or a cone takes. The actor is among them only if a radius heals or shields."""
    radius, cone, apex = ability.radius or 0, ability.cone, actor.at or centre
    inside = [
        who
        for who in state.present
        if who.at
        and (distance(centre, who.at) <= radius if cone is None else is_in_cone(apex, centre, cone, who.at))
        and (who.id != actor.id or ability.only_helps)
        and not ability.spares(actor, who)
    ]
    return sorted(inside, key=lambda who: who.joined)


def aimed_distance(state: State, command: Command, start: Point | None) -> int | None:
    """How far from `start` the point or the farthest of those named is; None where there are no places."""
    if start is None:
        return None
    goals = (
        [AT.point(state, command)] if AT.given(command) else [who.at for who in TARGET.among(state, command)]
    )
    return max([distance(start, goal) for goal in goals if goal], default=None)


def points_a_cone(command: Command, ability: Ability) -> bool:
    """A cone goes towards a point at any distance, and takes whom it reaches."""
    return ability.cone is not None and AT.given(command)


def melee_reach(state: State, weapon: Ability | None = None) -> int:
    usual = system_of(state).scale.reach
    return (
        usual
        if weapon is None
        else max(usual if weapon.reach is None else weapon.reach, weapon.radius or 0, weapon.cone or 0)
    )


def require_within(state: State, command: Command, apart: int | None, limit: int | None) -> None:
    if apart is not None and limit is not None and apart > limit and not FORCE.of(command):
        length = system_of(state).scale.length
        problem = msg(
            "The target is {distance} away, which is {excess} too far.",
            distance=length(apart),
            excess=length(apart - limit),
        )
        raise OutOfReach(problem, msg("{excess} too far", excess=length(apart - limit)), apart - limit)


def _not_the_actor(command: Command, targets: list[Combatant]) -> list[Combatant]:
    for who in targets:
        if who.id == command.actor:
            problem = msg("{name} cannot be its own target. Pick another.", name=who.name)
            raise Refusal(problem, brief=msg("pick a target"))
    return targets
