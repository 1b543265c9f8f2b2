"""Deciding which word of a line belongs to which parameter."""

import re
from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import Any

from attrs import evolve

from rules.core.model.command import Args
from rules.core.model.state import State
from rules.core.syntax.common import COPIES
from rules.core.syntax.names import declines
from rules.core.syntax.numbers import Faces
from rules.core.syntax.param import Extent, Param, Signature
from rules.core.syntax.suggestions import ambiguous, by_spelling, matches, with_advice
from rules.core.syntax.tokens import Token, quote
from rules.core.syntax.usage import usage
from rules.core.syntax.words import Flag, Listed, Name
from rules.text import Refusal, Word, fold, listing, msg, spaced

_COPIES = re.compile(r"[xх×]([0-9]+)", re.IGNORECASE)
_SEVERAL_WORDS = (Extent.UP_TO_AN_OPTION, Extent.UP_TO_THE_LAST_OPTIONS)
_LONGEST_NAME_IN_WORDS = 6

Bound = dict[str, Token]


class Incomplete(Refusal):
    """The refusal of a line that is right so far, but not finished."""


def check_together(signature: Signature, given: Args) -> None:
    """Refuse arguments that lack a required one, or that do not go together."""
    for param in signature.params:
        if param.is_missing(given):
            missing = msg("Missing: {hint}.", hint=param.hint)
            later = signature.params[signature.params.index(param) + 1 :]
            then = [msg("Then: {hint}.", hint=one.hint) for one in later if one.positional]
            raise Incomplete(
                missing, spaced(missing, *then[:1]), msg("Usage: {usage}", usage=usage(signature))
            )
        if param.id in given and param.needs and not any(other.id in given for other in param.needs):
            others = listing((other.word for other in param.needs), " / ")
            raise Incomplete(msg("“{one}” does nothing without “{other}”.", one=param.word, other=others))
        for other in param.excludes if param.id in given else ():
            if other.id in given:
                raise Refusal(
                    msg("“{one}” and “{other}” do not go together.", one=param.word, other=other.word)
                )


def verb_in(verbs: Mapping[str, Word], tokens: Sequence[Token]) -> tuple[Word | None, int]:
    """Find the verb that a line begins with, and count its words: “define field” has two."""
    for count in (2, 1):
        typed = " ".join(
            token.text.replace(" ", "-") if token.key is None else "=" for token in tokens[:count]
        )
        if len(tokens) >= count and (word := verbs.get(fold(typed))):
            return word, count
    return None, 0


def bind(state: State, signature: Signature, line: str, tokens: Sequence[Token]) -> Bound:
    """Give each parameter the token that was typed for it."""
    binder = _Binder(state, signature, line)
    while tokens:
        param_id, value, taken = binder.next_argument(tokens)
        if param_id in binder.bound:
            raise Refusal(msg("“{typed}” is given twice.", typed=value.key or value.text))
        binder.bound[param_id] = value
        tokens = tokens[taken:]
    return binder.bound


class _Binder:
    def __init__(self, state: State, signature: Signature, line: str) -> None:
        self.state, self.signature, self.line = state, signature, line
        self.flags = by_spelling(param.word for param in signature.params if param.stands_alone)
        self.bound: Bound = {}

    def next_argument(self, tokens: Sequence[Token]) -> tuple[str, Token, int]:
        """Find the parameter that the first token belongs to, its value, and how many tokens that takes."""
        token, pending = tokens[0], next_positional(self.signature, self.bound, tokens[0])
        if pending and pending.extent is Extent.REST:
            return pending.id, Token(self.line[token.start :].strip(), start=token.start), len(tokens)
        if pending and pending.extent in _SEVERAL_WORDS and (words := self._run_of_words(pending, tokens)):
            return pending.id, Token(" ".join(word.typed for word in words), start=token.start), len(words)
        if token.key is not None:
            return keyed_param(self.signature, token.key).id, token, 1
        if fold(token.raw) in self.flags and not (pending and self._is_needed_as_a_name(pending, tokens)):
            return self.flags[fold(token.raw)].id, token, 1
        if self.bound and self.signature.param(COPIES.id) and (copies := _COPIES.fullmatch(token.raw)):
            return COPIES.id, evolve(token, raw=copies[1]), 1
        if pending is None:
            raise _stray(self.signature, token)
        if pending.extent is Extent.NAME:
            return pending.id, *_whole_name(self.state, tokens, self._words_to_spare(pending, tokens))
        return pending.id, token, 1

    def _is_option(self, token: Token) -> bool:
        return token.key is not None or fold(token.raw) in self.flags

    def _is_needed_as_a_name(self, pending: Param[Any], tokens: Sequence[Token]) -> bool:
        """Whether a flag's word is a name, because the line would lack one, as in `add Mob x3`."""
        words = [token for token in tokens if not _COPIES.fullmatch(token.raw)]
        if not pending.required or self._words_to_spare(pending, words) > 0:
            return False
        if pending.extent is Extent.NAME:
            return any(fold(who.name) == fold(tokens[0].raw) for who in self.state.combatants.values())
        return isinstance(pending, Name) or (isinstance(pending, Listed) and pending.open)

    def _run_of_words(self, pending: Param[Any], tokens: Sequence[Token]) -> Sequence[Token]:
        if pending.extent is Extent.UP_TO_AN_OPTION or tokens[0].key is not None:
            return list(takewhile(lambda token: not self._is_option(token), tokens))
        # Free text runs on up to the options at the end of the line, so its own words are never flags.
        return tokens[: len(tokens) - len(list(takewhile(self._is_option, reversed(tokens))))]

    def _words_to_spare(self, pending: Param[Any], tokens: Sequence[Token]) -> int:
        """How many words `pending` can take and still leave one for each required argument after it."""
        unbound = (
            param for param in self.signature.params if param.positional and param.id not in self.bound
        )
        needed = sum(param.required for param in unbound if param is not pending)
        return sum(not self._is_option(token) for token in tokens) - needed


def next_positional(signature: Signature, bound: Bound, token: Token) -> Param[Any] | None:
    """Find the parameter that a bare word is for, passing over optional ones that it cannot be."""
    unbound = [param for param in signature.params if param.positional and param.id not in bound]
    fitting = (param for param in unbound if param.required or param is unbound[-1] or param.could_be(token))
    return next(fitting, None)


def keyed_param(signature: Signature, key: str) -> Param[Any]:
    """Find the parameter that `key=` names, or refuse with the nearest that would work."""
    if (exact := signature.param(key)) and not isinstance(exact, Flag):
        return exact
    keyed = [param for param in signature.params if not isinstance(param, Flag)]
    found = lookup_key(keyed, key)
    if len(found) == 1:
        return found[0]
    if found:
        raise ambiguous(key, (one.word for one in found))
    if flag := next(iter(lookup_key(signature.params, key)), None):
        raise Refusal(msg("“{flag}” takes no value. Write it alone.", flag=flag.word))
    named = [param.word for param in keyed if not param.positional]
    takes = msg("It takes: {options}.", options=listing(named)) if named else ""
    problem = msg("“{verb}” has no {key}=.", verb=signature.word, key=key)
    raise Refusal(with_advice(problem, key, by_spelling(named), takes))


def lookup_key(params: Sequence[Param[Any]], key: str) -> list[Param[Any]]:
    """Find the parameter that is spelt so, or else the sheet's fields that start so."""
    by_word = {param.word: param for param in params}
    if word := by_spelling(by_word).get(fold(key)):
        return [by_word[word]]
    return [by_word[word] for word in matches(key, by_spelling(one.word for one in params if one.is_field))]


def _whole_name(state: State, tokens: Sequence[Token], most: int) -> tuple[Token, int]:
    """Read a name of several words with no quotes, as in `damage Goblin 2 5`, and count its words."""
    if min(most, len(tokens)) > 1:
        names = {fold(who.name) for who in state.combatants.values()}
        for count in range(min(most, len(tokens), _LONGEST_NAME_IN_WORDS), 1, -1):
            name = " ".join(token.typed for token in tokens[:count])
            if fold(name) in names or (not name.isascii() and any(declines(name, one) for one in names)):
                return Token(quote(name), start=tokens[0].start), count
    return tokens[0], 1


def _stray(signature: Signature, token: Token) -> Refusal:
    spellings = [
        spelling + ("" if isinstance(param, Flag) else "=")
        for param in signature.params
        if not param.positional
        for spelling in param.word.spellings
    ]
    otherwise = msg("Put quotes around words that belong together. Usage: {usage}", usage=usage(signature))
    if token.text.isdecimal() and (
        dice := [one for one in signature.params if type(one) is Faces and not one.rare]
    ):
        ways = listing(listing([one.word, "=", token.text], "") for one in dice)
        otherwise = msg("If it is a die, say which: {ways}.", ways=ways)
    problem = msg("“{typed}” is one word too many.", typed=token.text)
    return Refusal(with_advice(problem, token.text, spellings, otherwise))
