"""Whom the selection goes to when the turn passes."""

from collections.abc import Sequence
from math import inf

from rules.core.model.combatant import Combatant
from rules.core.model.events import Acted
from rules.core.model.geometry import distance
from tracker.history.tree import History

_STEPS_RECALLED = 200


def usual_target(
    history: History, at: int, everyone: Sequence[Combatant], selected: int | None
) -> Combatant | None:
    """The visible foe that the actor last went for before step `at`, else the nearest, else the selected."""
    state = history.state_at(at)
    if (actor := state.active) is None:
        return None
    recent = reversed(history.line[max(0, at - _STEPS_RECALLED) : at])
    events = (event for node in recent for event in node.summary.events)
    deeds = (event for event in events if isinstance(event, Acted) and event.who == actor.id)
    last = next((deed.target for deed in deeds if deed.target not in (None, actor.id)), None)
    candidates = [who for who in (state.combatants.get(selected or 0), *everyone) if who]
    if here := actor.at:
        candidates.sort(key=lambda who: distance(here, who.at) if who.at else inf)
    seen = [
        who for who in (state.combatants.get(last or 0), *candidates) if who and who.stands and not who.hidden
    ]
    # Where nobody has been given a side, anyone else will do.
    has_sides = any(map(actor.is_foe, candidates))
    return next((who for who in seen if (actor.is_foe(who) if has_sides else who is not actor)), None)
