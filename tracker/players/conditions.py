"""What the players know of conditions."""

from attrs import evolve

from rules.core.model.combatant import Combatant
from rules.core.model.entries import Condition, Preparation
from rules.core.model.state import State
from rules.core.protocol.system import system_of
from rules.text import Text, msg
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
