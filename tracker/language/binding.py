"""Deciding which word of a line belongs to which parameter."""

import re
from collections.abc import Sequence

from attrs import evolve

from rules.core.state import State
from rules.core.table import Kind, Param, Signature
from rules.text import Refusal, fold, listing, msg
from tracker.language.spelling import ambiguous, by_spelling, matches, with_advice
from tracker.language.tokens import Token, quote
from tracker.language.writing import usage

COPIES = re.compile(r"[xх×]([0-9]+)", re.IGNORECASE)
TAKES_THE_REST = (Kind.LINE, Kind.COMMAND)
TAKES_MANY = (Kind.TEXT, Kind.LAYERS)
_LONGEST_NAME_IN_WORDS = 6

Bound = dict[str, Token]


def bind(state: State, signature: Signature, line: str, tokens: Sequence[Token]) -> Bound:
    bound: Bound = {}
    flags = by_spelling(param.word for param in signature.params if param.kind is Kind.FLAG)

    def is_option(token: Token) -> bool:
        return token.key is not None or fold(token.raw) in flags

    position = 0
    while position < len(tokens):
        token, taken = tokens[position], 1
        pending = next_positional(signature, bound)
        if pending and pending.kind in TAKES_THE_REST:
            return {**bound, pending.id: Token(line[token.start :].strip(), start=token.start)}
        if pending and pending.kind in TAKES_MANY and not all(map(is_option, tokens[position:])):
            # Free text runs on up to the options at the end of the line, so its own words are never flags.
            taken = max(index for index, later in enumerate(tokens[position:], 1) if not is_option(later))
            words = list(tokens[position : position + taken])
            if pending.kind is Kind.LAYERS or token.key is not None:
                words = words[: next((index for index, word in enumerate(words) if is_option(word)), taken)]
            if words:
                bound[pending.id] = Token(" ".join(word.typed for word in words), start=token.start)
                position += len(words)
                continue
            taken = 1
        if token.key is not None:
            param_id = keyed_param(signature, token.key).id
        elif fold(token.raw) in flags:
            param_id = flags[fold(token.raw)].id
        elif bound and signature.param("copies") and (copies := COPIES.fullmatch(token.raw)):
            param_id, token = "copies", evolve(token, raw=copies[1])
        elif pending is None:
            raise _stray(signature, token)
        else:
            param_id = pending.id
            if pending.kind in (Kind.WHO, Kind.GROUP):
                still_needed = sum(
                    one.positional and one.required and one.id not in bound for one in signature.params
                )
                bare = [later for later in tokens[position:] if not is_option(later)]
                token, taken = _whole_name(
                    state, tokens[position:], len(bare) - still_needed + pending.required
                )
        if param_id in bound:
            raise Refusal(msg("“{typed}” is given twice.", typed=token.key or token.text))
        bound[param_id] = token
        position += taken
    return bound


def next_positional(signature: Signature, bound: Bound) -> Param | None:
    return next((param for param in signature.params if param.positional and param.id not in bound), None)


def keyed_param(signature: Signature, key: str) -> Param:
    keyed = [param for param in signature.params if param.kind is not Kind.FLAG]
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


def lookup_key(params: Sequence[Param], key: str) -> list[Param]:
    """The parameter spelt so, or else the sheet's fields that start so."""
    by_word = {param.word: param for param in params}
    if word := by_spelling(by_word).get(fold(key)):
        return [by_word[word]]
    return [by_word[word] for word in matches(key, by_spelling(one.word for one in params if one.is_field))]


def _whole_name(state: State, tokens: Sequence[Token], most: int) -> tuple[Token, int]:
    """A name typed in several words with no quotes, as in `damage Goblin 2 5`, and how many words it took."""
    if min(most, len(tokens)) > 1:
        names = {fold(who.name) for who in state.combatants.values()}
        for count in range(min(most, len(tokens), _LONGEST_NAME_IN_WORDS), 1, -1):
            name = " ".join(token.typed for token in tokens[:count])
            if fold(name) in names:
                return Token(quote(name), start=tokens[0].start), count
    return tokens[0], 1


def _stray(signature: Signature, token: Token) -> Refusal:
    spellings = [
        spelling + ("" if param.kind is Kind.FLAG else "=")
        for param in signature.params
        if not param.positional
        for spelling in param.word.spellings
    ]
    otherwise = msg("Put quotes around words that belong together. Usage: {usage}", usage=usage(signature))
    problem = msg("“{typed}” is one word too many.", typed=token.text)
    return Refusal(with_advice(problem, token.text, spellings, otherwise))
