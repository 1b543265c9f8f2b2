"""The offers of recent moments. Weighing them is the largest part of a key, and undo comes back to them."""

from collections import deque
from collections.abc import Sequence

from rules.core.analysis.offers import Offer, offers
from rules.core.model.combatant import Combatant
from rules.core.model.state import State

_KEPT = 64


class RecentOffers:
    """States are compared by value, so what was weighed ahead for a step serves once that step is made."""

    def __init__(self) -> None:
        self._known: deque[tuple[object, State, list[Offer]]] = deque(maxlen=_KEPT)

    def of(self, state: State, target: Combatant, marked: Sequence[Combatant]) -> list[Offer]:
        if state.active is None:
            return []
        aim = state.fight.turn, state.fight.round, target.id, [who.id for who in marked]
        for known_aim, known_state, known in self._known:
            if known_aim == aim and (known_state is state or known_state == state):
                return known
        found = offers(state, state.active, target, marked)
        self._known.appendleft((aim, state, found))
        return found
