"""What the players know of conditions, and of the landmarks that may give them."""

from attrs import evolve

from rules.core.mechanics.conditions import condition_named
from rules.core.mechanics.copy_names import without_number
from rules.core.model.combatant import Combatant
from rules.core.model.entries import Condition, Landmark, Preparation
from rules.core.model.state import State
from rules.core.protocol.system import system_of
from rules.text import Text, fold, msg
from tracker.present.terms import condition_name

_POISON, _POTION = msg("poison"), msg("potion")


def condition_label(state: State, condition: Condition) -> Text:
    """Give the players' name for a condition, or nothing if they do not know of it."""
    if condition.secret:
        return ""
    if not state.is_strange_poison(condition):
        return condition_name(system_of(state), condition.label)
    brew = state.find(Preparation, condition.label)
    return _POTION if brew and brew.is_potion else _POISON


def without_secrets(who: Combatant) -> Combatant:
    return evolve(who, conditions=tuple(one for one in who.conditions if not one.secret))


def known_landmark(state: State, landmark: Landmark) -> Landmark | None:
    """A zone whose condition is secret is a mere point to the players, unless its name would tell."""
    if landmark.hidden:
        return None
    if landmark.gives and condition_named(state, landmark.gives).secret:
        is_telling = fold(without_number(landmark.label)) == fold(landmark.gives)
        return None if is_telling else Landmark(landmark.label, landmark.at)
    return evolve(landmark, until_round=None)


def known_landmarks(state: State) -> tuple[Landmark, ...]:
    return tuple(filter(None, (known_landmark(state, one) for one in state.stocked(Landmark))))
