"""The tactic that plays `auto` and forecasts: it takes whichever offer is worth most for its effort."""

from rules.core.analysis.tactic.style import Style
from rules.core.protocol.system import Tactic


def new_chooser(style: Style) -> Tactic:
    """Make the tactic for a system's style. It is imported only now, so that a start need not wait for it."""
    from rules.core.analysis.tactic.chooser import Chooser

    return Chooser(style)
