"""The roster's rows: a combatant each, or a whole mob that opens into its members."""

from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from rules.core.mechanics.targets import distance_between
from rules.core.model.combatant import Combatant
from rules.core.model.state import State
from tracker.present.sums import grouped


class RosterEntry(NamedTuple):
    members: Sequence[Combatant]
    # Whether the row stands for a whole mob. An open mob's row is a heading, and its members follow.
    is_mob: bool = False
    is_heading: bool = False
    is_indented: bool = False

    @property
    def standing(self) -> Sequence[Combatant]:
        """The members who can still fight, or all of them if none can."""
        return [who for who in self.members if who.stands] or self.members

    def nearest(self, state: State) -> Combatant:
        """Return the member that selecting this row selects: the active one, or else the nearest to it."""
        active = state.active
        if active is None:
            return self.standing[0]
        return min(self.standing, key=lambda who: (who is not active, distance_between(active, who) or 0))


def roster_entries(everyone: Iterable[Combatant], opened: Container[str]) -> list[RosterEntry]:
    entries = []
    for members in grouped(everyone, lambda who: who.mob or who.id):
        is_mob = len(members) > 1
        entries.append(RosterEntry(members, is_mob, is_mob and members[0].mob in opened))
        if entries[-1].is_heading:
            in_line = sorted(members, key=lambda who: who.mob_place)
            entries += [RosterEntry([who], is_indented=True) for who in in_line]
    return entries


def mob_name(members: Sequence[Combatant]) -> str:
    """Return a mob's name with the number of its members who are left, or of all once none is."""
    left = sum(not (who.down or who.out) for who in members)
    return f"{members[0].mob} ×{left or len(members)}"


def mob_health(members: Sequence[Combatant]) -> tuple[int, int]:
    """Return the hit points of a mob's members who are still in the fight, and the whole mob's maximum."""
    return sum(who.hp for who in members if not who.out), sum(who.max_hp for who in members)
