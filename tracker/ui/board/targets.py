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
    deeds = (
        event
        for node in recent
        for event in node.summary.events
        if type(event) is Acted and event.who == actor.id and event.target not in (None, actor.id)
    )
    last = next((deed.target for deed in deeds), None)
    others = [who for who in (state.combatants.get(selected or 0), *everyone) if who and who is not actor]
    # Where nobody has been given a side, anyone else will do.
    seen = [who for who in list(filter(actor.is_foe, others)) or others if who.stands and not who.hidden]
    here = actor.at
    return next((who for who in seen if who.id == last), None) or min(
        seen, key=lambda who: distance(here, who.at) if here and who.at else inf, default=None
    )
