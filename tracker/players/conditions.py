"""What the players know of conditions."""

from rules.core.model.entries import Condition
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
        _POISON if state.is_strange_poison(condition) else condition_name(system_of(state), condition.label)
    )
