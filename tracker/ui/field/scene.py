"""The field as the game master sees it."""

from collections.abc import Container

from rules.core.model.combatant import DEAD, Combatant
from rules.core.model.entries import Landmark
from rules.core.model.state import State
from rules.core.protocol.system import system_of, views_of
from tracker.ui.field.drawing import Marker, Scene


def on_field(state: State) -> list[Combatant]:
    """The dead lie where they fell. A reserve is not there yet, and the others who are out have left."""
    return [
        who for who in state.combatants.values() if who.at and not who.reserve and who.out in (None, DEAD.id)
    ]


def scene_of(state: State, selected: Container[int] = (), caught: Container[int] = ()) -> Scene:
    active = state.active
    markers = [
        Marker(
            who.name,
            who.at,
            who.in_party,
            who is active,
            not who.stands,
            who.id in selected,
            who.id in caught,
        )
        for who in on_field(state)
        if who.at
    ]
    movement = views_of(state).movement(state, active) if active and active.at else 0
    return Scene(system_of(state).scale, markers, state.stocked(Landmark), movement or 0)
