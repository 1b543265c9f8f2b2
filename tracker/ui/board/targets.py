"""Whom the selection goes to when the turn passes."""

from collections.abc import Sequence
from math import inf

from rules.core.model.combatant import Combatant
from rules.core.model.geometry import distance
from rules.core.model.state import State


def usual_target(state: State, everyone: Sequence[Combatant], selected: int | None) -> Combatant | None:
    """Find the visible foe that the actor last went for, else the nearest, else the selected one."""
    if (actor := state.active) is None:
        return None
    others = [who for who in (state.combatants.get(selected or 0), *everyone) if who and who is not actor]
    # Where nobody has been given a side, anyone else will do.
    seen = [who for who in list(filter(actor.is_foe, others)) or others if who.stands and not who.hidden]
    last, here = state.fight.opponents.get(actor.id), actor.at
    return next((who for who in seen if who.id == last), None) or min(
        seen, key=lambda who: distance(here, who.at) if here and who.at else inf, default=None
    )
