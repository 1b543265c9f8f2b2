"""What the players know of landmarks and zones."""

from collections.abc import Set

from attrs import evolve

from rules.core.mechanics.conditions import condition_named
from rules.core.mechanics.copy_names import without_number
from rules.core.mechanics.zones import conditions_at, free_label, zones_of
from rules.core.model.entries import Landmark
from rules.core.model.state import State
from rules.text import fold
from tracker.players.late_secrets import with_secrets


def known_landmarks(state: State) -> dict[str, Landmark]:
    """Give each as the players have it, by its real label.

    Zones that are named after their condition are numbered anew, or `smoke 2` would tell of a hidden `smoke`.
    """
    known, numbered = {}, []
    for landmark in (one for one in state.stocked(Landmark) if not one.hidden):
        is_secret = landmark.gives and condition_named(state, landmark.gives).secret
        if not stem_of(landmark):
            # A zone whose condition is secret is a mere point.
            point = Landmark(landmark.label, landmark.at)
            known[landmark.label] = point if is_secret else evolve(landmark, until_round=None)
        elif not is_secret:
            numbered.append(landmark)
    for zone in numbered:
        known[zone.label] = evolve(zone, label=free_label(stem_of(zone), known.values()), until_round=None)
    return known


def stem_of(landmark: Landmark) -> str:
    """The label without its number, for a zone that is named after its condition. Else it is empty."""
    stems = (landmark.label, without_number(landmark.label))
    return next((one for one in stems if fold(one) == fold(landmark.gives or "")), "")


def with_hidden(state: State, labels: Set[str]) -> State:
    """The state as if the landmarks with these folded labels had been hidden all along."""
    exposed = [one for one in state.stocked(Landmark) if not one.hidden and fold(one.label) in labels]
    if not exposed:
        return state
    stock = (
        evolve(one, hidden=True) if isinstance(one, Landmark) and one in exposed else one
        for one in state.stock
    )
    state = evolve(state, stock=tuple(stock))
    secrets = {
        (who.id, label)
        for who in state.combatants.values()
        for label, given in (conditions_at(state, zones_of(state), who.at).items() if who.conditions else ())
        if given.secret and (borne := who.condition(label)) and borne.from_zone
    }
    return with_secrets(state, secrets)
