"""What the fallen carry, and dealing it out among the heroes."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from attrs import evolve, frozen

from rules import limits
from rules.core.commands.items import move_gear
from rules.core.model.abilities import Ability
from rules.core.model.combatant import DEAD, FLED, PARTY, Combatant
from rules.core.model.command import Command
from rules.core.model.entries import Entry, Item
from rules.core.model.events import Looted
from rules.core.model.state import State
from rules.core.protocol.action import Action
from rules.core.protocol.plan import Plan
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import SHEET
from rules.core.syntax.names import find_one
from rules.core.syntax.numbers import read_whole, require_within
from rules.core.syntax.param import Extent, Param, Scope
from rules.core.syntax.tokens import Token, quote, quote_if_needed
from rules.core.syntax.words import Choice
from rules.text import Refusal, Word, fold, msg

NO_LOOT = msg("The fallen carry nothing to take.")
_COLON_OUTSIDE_QUOTES = re.compile(r':(?=(?:[^"]*"[^"]*")*[^"]*$)')

# Who takes, from which pile, and how many. No name is every pile, and 0 is all that is left.
Share = tuple[int, str, int]


@frozen
class Pile:
    """Like things that the fallen carry."""

    # One of them.
    thing: Entry
    # Each bearer's id, and its own entry.
    sources: tuple[tuple[int, Entry], ...]
    # Its label with a bearer's name, which tells it from any other pile of that label.
    full_name: str

    @property
    def count(self) -> int:
        return sum(_count(entry) for _, entry in self.sources)

    def is_meant_by(self, name: str) -> bool:
        return fold(name) in ("", fold(self.thing.label), fold(self.full_name))


def _count(thing: Entry) -> int:
    return thing.left if isinstance(thing, Item) else 1


def _has_fallen(who: Combatant) -> bool:
    """The party's own keep their things until they die. One that is hidden has not been found yet."""
    if who.hidden or who.reserve or who.out == FLED.id:
        return False
    return who.out == DEAD.id or (who.team != PARTY.id and not who.stands)


def _is_loot(thing: Entry) -> bool:
    is_a_counter = isinstance(thing, Item) and thing.refill
    return thing.can_be_given and not is_a_counter and _count(thing) > 0


def _one_of(thing: Entry) -> Entry:
    if isinstance(thing, Item):
        return evolve(thing, count=1, used=0)
    return evolve(thing, ready=None) if isinstance(thing, Ability) else thing


def piles(state: State) -> dict[str, Pile]:
    """Gather all that the fallen carry, by the shortest name that means each pile alone."""
    alike: dict[Entry, list[tuple[int, Entry]]] = {}
    for who in filter(_has_fallen, state.combatants.values()):
        for thing in filter(_is_loot, who.entries):
            alike.setdefault(evolve(_one_of(thing), label=fold(thing.label)), []).append((who.id, thing))
    found, labels, taken = {}, Counter(thing.label for thing in alike), Counter[str]()
    for kind, sources in alike.items():
        bearer, thing = sources[0]
        name = f"{thing.label} ({state.who(bearer).name})"
        taken[fold(name)] += 1
        name += f" {taken[fold(name)]}" if taken[fold(name)] > 1 else ""
        found[name if labels[kind.label] > 1 else thing.label] = Pile(_one_of(thing), tuple(sources), name)
    return found


def takers(state: State) -> list[Combatant]:
    return [who for who in state.combatants.values() if who.in_party and who.out is None]


def _deal(state: State, shares: Iterable[Share]) -> Iterator[list[tuple[int, Entry, int]]]:
    """Give for each share what it takes: from whom, which entry, and how many."""
    every_pile = piles(state).values()
    left = {source: _count(source[1]) for pile in every_pile for source in pile.sources}
    for taker, name, count in shares:
        taken: list[tuple[int, Entry, int]] = []
        for source in (one for pile in every_pile if pile.is_meant_by(name) for one in pile.sources):
            some = min(left[source], count - sum(one[2] for one in taken)) if count else left[source]
            if some and source[0] != taker:
                left[source] -= some
                taken.append((*source, some))
        yield taken


class Shares(Param[tuple[Share, ...]]):
    """Who takes what, typed as `Ann:axe,Bob:gold:10,Cid`."""

    extent = Extent.UP_TO_AN_OPTION
    is_list = True

    def read(self, token: Token, scope: Scope) -> tuple[Share, ...]:
        if not (found := piles(scope.state)):
            raise Refusal(NO_LOOT)
        items = self.items(token)
        shares = tuple(self._share(item, found, scope) for item in items)
        for item, (_, _, count), taken in zip(items, shares, _deal(scope.state, shares), strict=True):
            if sum(some for _, _, some in taken) < max(count, 1):
                raise Refusal(msg("There is not enough left for “{typed}”.", typed=item.text))
        return shares

    def _share(self, item: Token, found: dict[str, Pile], scope: Scope) -> Share:
        who, *rest = (Token(part.strip()) for part in _COLON_OUTSIDE_QUOTES.split(item.raw, maxsplit=2))
        taker, name, count = find_one(scope.state, who).id, "", 0
        if rest:
            name = rest[0].text
            if not name or not any(pile.is_meant_by(name) for pile in found.values()):
                name = Choice(LOOT.word, self.hint, known=lambda state, who: found).parse(rest[0], scope)
        if rest[1:]:
            count = read_whole(self.word, rest[1].text)
            require_within(self.word, count, 1, limits.NUMBER)
        return taker, name, count

    def write(self, value: tuple[Share, ...], scope: Scope) -> str:
        here = scope.state.combatants
        shares = ((here[who].name, name, count) for who, name, count in value if who in here)
        return ",".join(":".join(_written(str(part)) for part in share if part) for share in shares)

    def options(self, scope: Scope) -> Iterable[str]:
        names = piles(scope.state)
        for who in takers(scope.state):
            yield from (who.name, *(f"{who.name}:{name}" for name in names))


def _written(part: str) -> str:
    return quote(part) if ":" in part else quote_if_needed(part)


SHARES = Shares(
    Word("shares", "доли"),
    msg("who takes what, as Ann:axe,Bob:gold:10; a name alone takes all the rest"),
    title=msg("Who takes what"),
).leading()


def with_piles_of(before: State, state: State, command: Command) -> Command:
    """Name a stored command's piles as they are in `state`. A bearer may be renamed, or still stand."""
    if command.verb != LOOT.id:
        return command
    now = {
        (who, entry.tag, fold(entry.label)): pile.full_name
        for pile in piles(state).values()
        for who, entry in pile.sources
    }
    names = {
        fold(pile.full_name): name
        for pile in piles(before).values()
        for who, entry in reversed(pile.sources)
        if (name := now.get((who, entry.tag, fold(entry.label))))
    }
    shares = tuple((who, names.get(fold(name), name), count) for who, name, count in SHARES.of(command))
    return command.with_args(SHARES.to(shares))


def loot(tx: Transaction, command: Command, plan: Plan) -> None:
    """Hand the shares over. After an amendment there may be less, and then they take what there is."""
    shares = [share for share in SHARES.of(command) if share[0] in tx.state.combatants]
    hauls: dict[int, Counter[str]] = {}
    for (taker, _, _), taken in zip(shares, list(_deal(tx.state, shares)), strict=True):
        for giver, thing, count in taken:
            move_gear(tx, giver, taker, tx.who(giver).require(type(thing), thing.label), count)
            hauls.setdefault(taker, Counter())[thing.label] += count
    if not hauls:
        raise Refusal(NO_LOOT)
    for taker, haul in hauls.items():
        tx.emit(Looted(taker, tuple(haul.items())))


LOOT = Action(
    Word("loot", "добыча", ("трофеи",)),
    SHEET,
    msg("Deal out what the fallen carry"),
    (SHARES,),
    title=msg("Loot"),
    handler=loot,
)
