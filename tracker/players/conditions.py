"""What the players know of conditions."""

from rules.core.model.entries import Condition, Preparation
from rules.core.model.state import State
from rules.core.protocol.system import system_of
from rules.text import Text, msg
from tracker.present.terms import condition_name

_POISON = msg("poison")


def condition_label(state: State, condition: Condition) -> Text:
    """What the players call a condition. It is empty for one that they do not know of."""
    if condition.secret:
        return ""
    return (
        _POISON if is_strange_poison(state, condition) else condition_name(system_of(state), condition.label)
    )


def is_strange_poison(state: State, condition: Condition) -> bool:
    """Whether it may be a brew that the party did not make. One can outlast the encounter that had it."""
    brew = state.find(Preparation, condition.label)
    return not brew.by_party if brew else condition.hours is not None
