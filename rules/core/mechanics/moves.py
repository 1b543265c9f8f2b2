"""Where a move on the field ends."""

from math import inf

from rules.core.model.combatant import Combatant
from rules.core.model.command import Args, Command
from rules.core.model.geometry import Point, distance, towards
from rules.core.model.state import State
from rules.core.protocol.system import system_of
from rules.core.syntax.common import forbid
from rules.core.syntax.param import Scope
from rules.core.syntax.places import Place
from rules.text import Refusal, Text, Word, msg


def _lacks_a_place(scope: Scope) -> Text | None:
    goal = scope.args.get(TO.id, scope.args.get(AWAY.id))
    for who in (scope.subject, scope.state.who(goal) if isinstance(goal, int) else None):
        if who and who.at is None:
            return msg("{name} has no place on the field.", name=who.name)
    return None


AWAY: Place = Place(
    Word("away", "прочь-от", ("прочь",)),
    msg("someone, a landmark or a point to move away from"),
    title=msg("Away from"),
    pointless=_lacks_a_place,
    takes_combatants=True,
)
TO: Place = Place(
    Word("to", "к"),
    msg("someone, a landmark or a point to move to"),
    title=msg("Towards"),
    pointless=_lacks_a_place,
    takes_combatants=True,
    excludes=(AWAY,),
    for_players=True,
)
HEADING = (TO, AWAY)


def destination(state: State, command: Command, most: float = inf) -> Point | None:
    """Where the actor ends a move of at most `most`; None if it, or whom it moves by, has no place."""
    actor = state.who(command.actor)
    if actor.at is None:
        return None
    if AWAY.given(command):
        threat = AWAY.point(state, command)
        if threat == actor.at:
            raise Refusal(
                msg("{name} stands on that very spot, so no way leads away from it.", name=actor.name)
            )
        return threat and towards(actor.at, threat, -most)
    if not TO.given(command):
        problem = msg("{name} is on the field. Say where it moves, with to= or away=.", name=actor.name)
        forbid(command, problem, msg("needs a direction"))
    goal, is_someone = TO.point(state, command), isinstance(TO.get(command), int)
    return goal and towards(actor.at, goal, most, system_of(state).scale.reach if is_someone else 0)


def headings(state: State, actor: Combatant, target: Combatant) -> list[Args]:
    """The ways to move that the menu offers: on the field, to the selected one and away from it."""
    if actor.at is None:
        return [{}]
    if target.at is None or target is actor:
        return []
    is_beside = distance(actor.at, target.at) <= system_of(state).scale.reach
    return [*([] if is_beside else [TO.to(target.id)]), AWAY.to(target.id)]
