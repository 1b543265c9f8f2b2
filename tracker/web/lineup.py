"""How a page lists the combatants: in the order of play, and by kind."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from rules.text import Text, listing, msg
from tracker.players.view import CombatantView, PlayersView
from tracker.present.sums import grouped

WORDS = {
    "party": msg("The party"),
    "others": msg("Others"),
    "folded": msg("Without details:"),
    "left_out": msg("Not shown:"),
    "words_left_out": msg("Words not shown:"),
}


def lane_of(view: PlayersView) -> Iterator[tuple[list[CombatantView], int]]:
    """Give each entry of the turn order as its combatants, who are several for a mob, and its round."""
    everyone = {who.name: who for who in view.combatants}
    turns = [(everyone[turn.name], turn.round) for turn in view.lane]
    for (*_, number), run in groupby(
        turns, key=lambda turn: (turn[0].mob, turn[0].mob or turn[0].name, turn[1])
    ):
        yield [who for who, _ in run], number


def kinds_of(everyone: Sequence[CombatantView]) -> list[list[CombatantView]]:
    """Group those outside the party, with copies together and the beaten last."""
    in_order = sorted(everyone, key=lambda who: (who.kind, len(who.name), who.name))
    kinds = grouped((who for who in in_order if not who.in_party), lambda who: who.kind)
    return sorted(kinds, key=lambda kind: all(who.down or who.out for who in kind))


def by_health(kind: Sequence[CombatantView]) -> list[tuple[Text, list[CombatantView]]]:
    """Group copies by what is said of their health and conditions."""
    said = {who.name: listing([who.out or who.health, *who.conditions]) for who in kind}
    return [(said[alike[0].name], alike) for alike in grouped(kind, lambda who: repr(said[who.name]))]


def tally(kind: Sequence[CombatantView]) -> list[tuple[Text, int]]:
    """Count how many of some copies each word of health, and each condition, is said of."""
    said = [who.out or who.health for who in kind] + [one for who in kind for one in who.conditions]
    return [(same[0], len(same)) for same in grouped(said, repr)]
