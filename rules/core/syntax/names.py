"""Finding the combatants that a name, an abbreviation, a list, a `g*` or a side stands for."""

import re

from rules.core.model.state import SIDES, Combatant, State
from rules.core.syntax.suggestions import ambiguous, by_spelling, some_of, with_advice
from rules.core.syntax.tokens import Token
from rules.text import Refusal, Word, fold, msg, word_for

ALL = Word("all", "все")
_ABBREVIATION = re.compile(r"(.*[^0-9\s])\s*([0-9]+)")


def find_group(state: State, token: Token) -> list[Combatant]:
    exact = _exactly(state, token.text)
    if exact:
        return [exact]
    items = dict.fromkeys(token.items or [token])
    found = {who.id: who for item in items for who in _find_item(state, item)}
    return list(found.values())


def find_one(state: State, token: Token) -> Combatant:
    group = find_group(state, token)
    if len(group) > 1:
        names = some_of(who.name for who in group)
        raise Refusal(
            msg("That takes one combatant, and “{typed}” is several: {names}.", typed=token.text, names=names)
        )
    return group[0]


def candidates(state: State, typed: str) -> list[Combatant]:
    """Those whose name starts so, or whom it abbreviates as `g2` does Goblin 2."""
    start = fold(typed)
    short = _ABBREVIATION.fullmatch(start)
    return [
        who
        for who in state.combatants.values()
        if (name := fold(who.name)).startswith(start)
        or (short and name.startswith(short[1]) and name.endswith(f" {short[2]}"))
    ]


def _exactly(state: State, typed: str) -> Combatant | None:
    wanted = fold(" ".join(typed.split()))
    return next((who for who in state.combatants.values() if fold(who.name) == wanted), None)


def _find_item(state: State, item: Token) -> list[Combatant]:
    typed = item.text
    if exact := _exactly(state, typed):
        return [exact]
    if item.raw.startswith("@"):
        return _side(state, typed[1:])
    starred = item.raw.endswith("*")
    found = candidates(state, typed.removesuffix("*") if starred else typed) if typed else []
    names = some_of(who.name for who in found)
    if not found:
        raise _nobody(state, typed)
    if starred and len({who.side for who in found}) > 1:
        raise Refusal(
            msg("“{typed}” spans sides: {names}. List them, or use @all.", typed=typed, names=names)
        )
    if not starred and len(found) > 1:
        raise ambiguous(typed, (who.name for who in found))
    return found


def _side(state: State, typed: str) -> list[Combatant]:
    word = by_spelling((*SIDES, ALL)).get(fold(typed))
    side = fold(word.id if word else typed)
    group = [who for who in state.combatants.values() if word is ALL or fold(who.side) == side]
    if not group:
        sides = some_of(
            word_for(side, SIDES) for side in dict.fromkeys(who.side for who in state.combatants.values())
        )
        if not state.combatants:
            raise _nobody(state, f"@{typed}")
        raise Refusal(
            msg("Nobody is on the side “{typed}”. The sides are: {sides}.", typed=typed, sides=sides)
        )
    return group


def _nobody(state: State, typed: str) -> Refusal:
    names = [who.name for who in state.combatants.values()]
    here = msg("Here are: {names}.", names=some_of(names)) if names else msg("“add” a combatant first.")
    return Refusal(with_advice(msg("Nobody is called “{typed}”.", typed=typed), typed, names, here))
