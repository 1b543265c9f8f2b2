"""Whom the players know and see after a step, and what they call them."""

from collections import Counter
from collections.abc import Mapping, Sequence, Set

from attrs import field, frozen

from rules.core.mechanics.copy_names import without_number
from rules.core.model import events as ev
from rules.core.model.state import State
from rules.text import fold

# Only these change who is seen, or under what name.
_ROSTER_EVENTS = frozenset(
    {
        ev.Joined,
        ev.Replaced,
        ev.Left,
        ev.Renamed,
        ev.VisibilitySet,
        ev.Entered,
        ev.ArrivalSet,
        ev.SheetSet,
        ev.FightStarted,
    }
)


@frozen
class Sight:
    """Whom the players know and see. Steps that change nothing of it share one object."""

    # Those who have been in a fight, acted, been a target or been revealed, even if they have left since.
    known: frozenset[int] = frozenset()
    # Those of them, and of the party, who are neither hidden nor in reserve. The dead are seen too.
    seen: frozenset[int] = frozenset()
    # The name that each of either kind bore when last seen.
    names: Mapping[int, str] = field(factory=dict)

    def after(self, events: Sequence[ev.Event], state: State, hidden: Set[int]) -> "Sight":
        """The sight once `events` have led to `state`."""
        here = {who.id: who for who in state.combatants.values() if not who.reserve and who.id not in hidden}
        fighting = {who.id for who in here.values() if who.present and state.fight.round}
        known = self.known | fighting | (_met(events) & here.keys())
        seen = {who.id: who.name for who in here.values() if who.id in known or who.in_party}
        names = {who: name for who, name in self.names.items() if who in known} | seen
        sight = Sight(frozenset(known), frozenset(seen), names)
        return self if sight == self else sight


def may_change_sight(events: Sequence[ev.Event], state: State) -> bool:
    """Whether a step could change the sight. An action in a fight cannot, as all in view are known."""
    kinds = set(map(type, events))
    return bool(kinds & _ROSTER_EVENTS) or (ev.Acted in kinds and not state.fight.round)


def _met(events: Sequence[ev.Event]) -> set[int]:
    met: set[int] = set()
    for event in events:
        match event:
            case ev.Acted(trigger=""):
                met |= {event.who, *event.targets}
            case ev.VisibilitySet(hidden=False):
                met.add(event.who)
    return met


def public_names(names: Mapping[int, str], state: State) -> dict[int, str]:
    """Give the names that the players use. A lone copy loses its number, which would betray the others."""
    copies = Counter(fold(without_number(name)) for name in names.values())
    return {
        who: name
        if copies[fold(without_number(name))] > 1 or _is_own_name(who, name, state)
        else without_number(name)
        for who, name in names.items()
    }


def _is_own_name(who: int, name: str, state: State) -> bool:
    """Whether this is a hero such as Agent 47, whose number counts no copies."""
    hero, stem = state.combatants.get(who), fold(without_number(name))
    if hero is None or not hero.in_party or stem == fold(name):
        return False
    return not any(other != name and fold(without_number(other)) == stem for other in state.names)
