"""Finding the combatants that a name, an abbreviation, a list, a `g*` or a side stands for."""

import re
from collections.abc import Collection

from rules.core.model.combatant import SIDES, Combatant, side_id
from rules.core.model.state import State
from rules.core.syntax.suggestions import ambiguous, by_spelling, from_later_words, some_of, with_advice
from rules.core.syntax.tokens import Token
from rules.text import Refusal, Word, fold, msg, word_for

ALL = Word("all", "все")
_ABBREVIATION = re.compile(r"(.*[^0-9\s])\s*([0-9]+)")
_NOUN_ENDINGS = "[аяуюеыи]|[ое][йюм]|ью"
# Kinds of Russian word: how one looks in a name, its stem, and its endings in the other cases.
_DECLENSIONS = (
    ("(.*?[а-я]{2})[аяоеьй]?", r"\1", _NOUN_ENDINGS),
    ("(.*[а-я]{2})(?:[иыо]й|ая|яя|[ое]е)", r"\1", "[ое](?:го|му|й|м)|[ыи]м|ую|юю"),
    # These drop their last vowel, as Павел, Лев and Боец do in Павлу, Льву and Бойцу.
    *(("(.*[а-я])[ео]([вклнрсц])ь?", rf"\1{left}\2", _NOUN_ENDINGS) for left in ("", "ь", "й")),
)


def find_group(state: State, token: Token, includes_out: bool = False) -> list[Combatant]:
    if exact := find_exactly(state, token.text):
        return [exact]
    items = dict.fromkeys(token.items or [token])
    found = {who.id: who for item in items for who in _find_item(state, item, includes_out)}
    return list(found.values())


def find_one(state: State, token: Token) -> Combatant:
    return only_one(find_group(state, token), token.text)


def only_one(group: list[Combatant], typed: str) -> Combatant:
    if len(group) > 1:
        names = some_of(who.name for who in group)
        raise Refusal(
            msg("That takes one combatant, and “{typed}” is several: {names}.", typed=typed, names=names)
        )
    return group[0]


def find_exactly(state: State, typed: str) -> Combatant | None:
    wanted = fold(" ".join(typed.split()))
    return next((who for who in state.combatants.values() if fold(who.name) == wanted), None)


def candidates(everyone: Collection[Combatant], typed: str, *, unfinished: bool = False) -> list[Combatant]:
    """Find those whose name starts so, or else those who have a later word that does.

    Failing those, find the names that it declines.
    A number is matched whole, so Goblin 1 is never Goblin 10, unless the word is `unfinished`.
    """

    def fits(name: str) -> bool:
        return _starts(name, fold(typed), unfinished)

    begun = [who for who in everyone if fits(fold(who.name))]
    begun = begun or [who for who in everyone if any(map(fits, from_later_words(fold(who.name))))]
    return begun or declined(everyone, typed)


def declined(everyone: Collection[Combatant], typed: str) -> list[Combatant]:
    """Find those whose name, or a word of it, is this in another Russian case, as «Милане» is «Милана»."""
    return [who for who in everyone if any(declines(typed, one) for one in (who.name, *who.name.split()))]


def declines(typed: str, name: str) -> bool:
    words, own = fold(typed).split(), fold(name).split()
    if words == own or len(words) != len(own):
        return False
    return all(word == plain or _is_a_case(word, plain) for word, plain in zip(words, own, strict=True))


def _is_a_case(word: str, plain: str) -> bool:
    stems = (
        (found.expand(stem), endings)
        for whole, stem, endings in _DECLENSIONS
        if (found := re.fullmatch(whole, plain))
    )
    return any(word.startswith(stem) and re.fullmatch(endings, word[len(stem) :]) for stem, endings in stems)


def _starts(name: str, start: str, unfinished: bool) -> bool:
    """Whether a name starts so, or is abbreviated so, as Goblin 2 is by `g2`."""
    cuts_a_number = not unfinished and start[-1:].isdigit() and name[len(start) :][:1].isdigit()
    if name.startswith(start) and not cuts_a_number:
        return True
    short = _ABBREVIATION.fullmatch(start)
    return bool(short and name.startswith(short[1]) and name.endswith(f" {short[2]}"))


def is_pattern(state: State, item: Token) -> bool:
    return (item.raw.startswith("@") or item.raw.endswith("*")) and not find_exactly(state, item.text)


def find_pattern(state: State, pattern: str, includes_out: bool) -> list[Combatant]:
    """Find the combatants that a `g*` or an `@side` matches."""
    if pattern.startswith("@"):
        found = _side(state, pattern[1:])
    else:
        # Only by the first word, since a stored pattern is matched again in an amendment.
        start = fold(pattern.removesuffix("*"))
        found = [who for who in state.combatants.values() if _starts(fold(who.name), start, True)]
        if not found:
            raise _nobody(state, pattern)
    if not includes_out and not (found := [who for who in found if who.out is None]):
        raise Refusal(msg("All of “{typed}” are out of the fight. Name them one by one.", typed=pattern))
    if not pattern.startswith("@") and len({who.side for who in found}) > 1:
        names = some_of(who.name for who in found)
        raise Refusal(
            msg("“{typed}” spans sides: {names}. List them, or use @all.", typed=pattern, names=names)
        )
    return found


def _find_item(state: State, item: Token, includes_out: bool) -> list[Combatant]:
    typed = item.text
    if exact := find_exactly(state, typed):
        return [exact]
    if is_pattern(state, item):
        return find_pattern(state, typed, includes_out)
    found = candidates(state.combatants.values(), typed) if typed else []
    if not found:
        raise _nobody(state, typed)
    if len(found) > 1:
        raise ambiguous(typed, (who.name for who in found))
    return found


def _side(state: State, typed: str) -> list[Combatant]:
    word = by_spelling((*SIDES, ALL)).get(fold(typed))
    side = fold(word.id if word else typed)
    group = [who for who in state.combatants.values() if word is ALL or fold(side_id(who.side)) == side]
    if not state.combatants:
        raise _nobody(state, f"@{typed}")
    if not group:
        in_use = dict.fromkeys(who.side for who in state.combatants.values())
        sides = some_of(word_for(side, SIDES) for side in in_use)
        raise Refusal(
            msg("Nobody is on the side “{typed}”. The sides are: {sides}.", typed=typed, sides=sides)
        )
    return group


def _nobody(state: State, typed: str) -> Refusal:
    names = [who.name for who in state.combatants.values()]
    here = msg("Here are: {names}.", names=some_of(names)) if names else msg("“add” a combatant first.")
    return Refusal(with_advice(msg("Nobody is called “{typed}”.", typed=typed), typed, names, here))
