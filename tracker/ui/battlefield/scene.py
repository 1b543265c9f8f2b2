"""The field as the game master sees it."""

from collections.abc import Container
from heapq import nsmallest
from math import dist

from attrs import evolve

from rules.core.model.combatant import DEAD, PARTY, Combatant
from rules.core.model.entries import Landmark
from rules.core.model.geometry import Point, distance
from rules.core.model.state import State
from rules.core.protocol.system import system_of, views_of
from rules.text import Text, listing, spaced
from tracker.ui.battlefield.drawing import ALLY, FOE, HERO, NEUTRAL, MapScene, Marker
from tracker.ui.board.model import BoardModel

_MOST_NEIGHBOURS = 5


def on_field(state: State) -> list[Combatant]:
    """List those to draw: everyone with a place, including the dead, but no reserve and none who left."""
    return [
        who for who in state.combatants.values() if who.at and not who.reserve and who.out in (None, DEAD.id)
    ]


def _glyph(who: Combatant) -> str:
    if who.team == PARTY.id:
        return HERO if who.in_party else ALLY
    return NEUTRAL if who.is_neutral else FOE


def scene_of(state: State, selected: Container[int] = (), caught: Container[int] = ()) -> MapScene:
    active = state.active
    drawn = on_field(state)
    glyphs = {side: _glyph(who) for side, who in {who.side: who for who in drawn}.items()}
    markers = [
        Marker(
            who.name,
            who.at,
            glyphs[who.side],
            who is active,
            not who.stands,
            who.id in selected,
            who.id in caught,
        )
        for who in drawn
        if who.at
    ]
    movement = views_of(state).movement(state, active) if active and active.at else 0
    return MapScene(system_of(state).scale, markers, state.stocked(Landmark), movement or 0)


def with_hidden_marked(scene: MapScene, model: BoardModel) -> MapScene:
    return evolve(scene, landmarks=[model.as_hidden(one) for one in scene.landmarks])


def nearest_in_words(state: State, point: Point, besides: Container[int]) -> Text:
    """Tell how far a point is from the nearest few landmarks and standing combatants."""
    things = [
        (who.name, who.at) for who in on_field(state) if who.at and who.stands and who.id not in besides
    ]
    things += [(landmark.label, landmark.at) for landmark in state.stocked(Landmark)]
    nearest = nsmallest(_MOST_NEIGHBOURS, things, key=lambda thing: dist(point, thing[1]))
    length = system_of(state).scale.length
    return listing([spaced(name, "—", length(distance(point, at))) for name, at in nearest])
