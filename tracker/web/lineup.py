"""How a page lists the combatants: in the order of play, and by kind."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from rules.text import Text, listing, msg
from tracker.players.view import CombatantView, PlayersView

WORDS = {
    "party": msg("The party"),
    "others": msg("Others"),
}


def lane_of(view: PlayersView) -> Iterator[tuple[list[CombatantView], int]]:
    """Each entry's combatants, who are several for a mob, and its round."""
    everyone = {who.name: who for who in view.combatants}
    turns = [(everyone[turn.name], turn.round) for turn in view.lane]
    for (*_, number), run in groupby(
        turns, key=lambda turn: (turn[0].mob, turn[0].mob or turn[0].name, turn[1])
    ):
        yield [who for who, _ in run], number


def kinds_of(everyone: Sequence[CombatantView]) -> list[list[CombatantView]]:
    """Those outside the party, with copies together."""
    kinds: dict[str, list[CombatantView]] = {}
    for who in sorted(everyone, key=lambda who: (who.kind, len(who.name), who.name)):
        if not who.in_party:
            kinds.setdefault(who.kind, []).append(who)
    return sorted(kinds.values(), key=lambda kind: all(who.down or who.out for who in kind))


def by_health(kind: Sequence[CombatantView]) -> Iterable[tuple[Text, list[CombatantView]]]:
    """Many copies, under what is said of each."""
    said = [listing([who.out or who.health, *who.conditions]) for who in kind]
    unlike = [one for index, one in enumerate(said) if said.index(one) == index]
    return [(one, [who for who, own in zip(kind, said, strict=True) if own == one]) for one in unlike]
