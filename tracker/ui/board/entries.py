"""The roster's rows: a combatant each, or a whole mob that opens into its members."""

from collections.abc import Container, Iterable, Sequence

from attrs import frozen

from rules.core.mechanics.targets import distance_between
from rules.core.model.combatant import Combatant
from rules.core.model.state import State


@frozen
class RosterEntry:
    members: Sequence[Combatant]
    # It stands for a whole mob. Once that is open it is only a heading, and the members follow it.
    is_mob: bool = False
    is_heading: bool = False
    is_indented: bool = False

    @property
    def standing(self) -> Sequence[Combatant]:
        """Those who can go on, or all if none can."""
        return [who for who in self.members if who.stands] or self.members

    def nearest(self, state: State) -> Combatant:
        """The one whom selecting this row means: whoever has the turn, else the nearest to that one."""
        active = state.active
        if active is None:
            return self.standing[0]
        return min(self.standing, key=lambda who: (who is not active, distance_between(active, who) or 0))


def roster_entries(everyone: Iterable[Combatant], opened: Container[str]) -> list[RosterEntry]:
    groups: dict[str | int, list[Combatant]] = {}
    for who in everyone:
        groups.setdefault(who.mob or who.id, []).append(who)
    entries = []
    for key, members in groups.items():
        is_mob = len(members) > 1
        entries.append(RosterEntry(members, is_mob, is_mob and key in opened))
        if entries[-1].is_heading:
            in_line = sorted(members, key=lambda who: who.mob_place)
            entries += [RosterEntry([who], is_indented=True) for who in in_line]
    return entries


def mob_name(members: Sequence[Combatant]) -> str:
    """With the number of those who are left, while any are."""
    left = sum(not (who.down or who.out) for who in members)
    return f"{members[0].mob} ×{left or len(members)}"


def mob_health(members: Sequence[Combatant]) -> tuple[int, int]:
    """The hit points of those who are still in the fight, and what all had at most."""
    return sum(who.hp for who in members if not who.out), sum(who.max_hp for who in members)
