"""The few letters that stand for a combatant on the map and beside its name."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import count

from rules.text import fold
from tracker.players.view import CombatantView


def tokens_of(everyone: Sequence[CombatantView]) -> dict[str, str]:
    """Map each name to its token: letters of its kind, and a copy's number. No two are the same."""
    numbers: dict[str, dict[str, str]] = defaultdict(dict)
    # In an order that play does not change.
    for who in sorted(everyone, key=lambda who: (not who.in_party, who.name)):
        numbers[who.kind][who.name] = who.name.removeprefix(who.kind).strip()
    usual = {kind: _usual_letters(kind, any(own.values())) for kind, own in numbers.items()}
    claims = Counter(one for letters in usual.values() for one in set(map(fold, letters)))
    tokens: dict[str, str] = {}
    taken: set[str] = set()
    for kind, own in numbers.items():
        # Letters that would suit another kind as well are a last resort.
        for letters in _then_any([one for one in usual[kind] if claims[fold(one)] == 1], kind):
            wanted = {name: letters + number for name, number in own.items()}
            if taken.isdisjoint(folded := {fold(letters), *map(fold, wanted.values())}):
                tokens |= wanted
                taken |= folded
                break
    return tokens


def _usual_letters(kind: str, is_numbered: bool) -> list[str]:
    first, *others = kind.split()
    initials = [first[0] + word[0].upper() for word in others]
    return [kind[:1], first[:2], *initials] if is_numbered else [first[:2], *initials, first[:3]]


def _then_any(letters: list[str], kind: str) -> Iterator[str]:
    yield from letters
    yield from (kind[0] + later for later in kind[1:] if later.isalpha())
    yield from (f"{number}{kind[0]}" for number in count(2))
