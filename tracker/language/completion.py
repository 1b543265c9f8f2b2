"""What could come next in a half-typed line."""

from collections.abc import Iterable, Iterator, Mapping

from attrs import frozen

from rules import limits
from rules.core.model.state import SIDES, Combatant, State
from rules.core.protocol.action import Kind, Param, Signature
from rules.core.protocol.system import system_of
from rules.core.syntax.names import ALL, candidates
from rules.core.syntax.tokens import Token, quote_if_needed, tokenize
from rules.text import Refusal, Text, Word, fold
from tracker.i18n import tr
from tracker.language.binder import Bound, bind, keyed_param, next_positional
from tracker.language.formatter import spell
from tracker.language.grammar import settled, signatures
from tracker.language.parser import find_signature, subject_of
from tracker.language.values import ValueReader


@frozen
class Candidate:
    """`word` replaces the line from `start` on."""

    start: int
    word: str
    hint: Text = ""

    def applied_to(self, line: str) -> str:
        return line[: self.start] + self.word + ("" if self.word.endswith("=") else " ")


def complete(state: State, line: str) -> list[Candidate]:
    return _complete(state, line, signatures(system_of(state))) if len(line) <= limits.LINE_LENGTH else []


def _complete(state: State, line: str, rows: Mapping[str, Signature]) -> list[Candidate]:
    tokens = tokenize(line)
    fresh_word = not tokens or (line[-1].isspace() and not tokens[-1].unclosed)
    current = Token("", start=len(line)) if fresh_word else tokens.pop()
    if not tokens:
        return [
            Candidate(current.start, spelling, row.summary)
            for row in rows.values()
            for spelling in _spellings(current.typed, [row.word])
        ]
    try:
        signature = find_signature(state, tokens[0])
        if signature.word.id not in rows:
            return []
        bound = bind(state, signature, line[: current.start], tokens[1:])
        return list(_arguments(state, signature, bound, line, current))
    except Refusal:
        return []


def values_for(state: State, subject: Combatant | None, param: Param, typed: str) -> list[str]:
    """The values of one parameter that start as typed."""
    if param.kind in (Kind.WHO, Kind.GROUP):
        if typed.startswith("@"):
            return [f"@{side}" for side in _spellings(typed[1:], (*SIDES, ALL))]
        return [who.name for who in candidates(state, typed)]
    ids = {word.id: word for word in param.choices}
    in_use = ValueReader(state, subject).labels(param)
    known = [label for label in in_use if label not in ids]
    labels = [label for label in (*known, *map(tr, param.suggestions)) if fold(label).startswith(fold(typed))]
    words = [word for word in param.choices if word.id in in_use or not param.only_in_use]
    return list(dict.fromkeys([*labels, *_spellings(typed, words)]))


def _arguments(
    state: State, signature: Signature, bound: Bound, line: str, current: Token
) -> Iterator[Candidate]:
    param = next_positional(signature, bound)
    inner = next((one for one in signature.params if one.kind is Kind.COMMAND), None)
    if inner and (param is inner or inner.id in bound):
        start = bound.get(inner.id, current).start
        # Only a command that makes a step can go inside another, so nesting ends here.
        for one in _complete(state, line[start:], system_of(state).actions):
            yield Candidate(start + one.start, one.word, one.hint)
        return
    if current.key is not None:
        param = keyed_param(signature, current.key)
    elif param is None and signature.params:
        param = next((one for one in signature.params if one.kind is Kind.LAYERS), None)
    if param is not None:
        yield from _values(state, signature, bound, param, current)
    if current.key is None and not (param and param.required and param.id not in bound):
        for option in sorted(signature.params, key=lambda one: one.rare):
            if not option.positional and option.id not in bound and option.kind is not Kind.COPIES:
                for spelling in _spellings(current.raw, [option.word]):
                    yield Candidate(
                        current.start, spelling + ("" if option.kind is Kind.FLAG else "="), option.hint
                    )


def _values(
    state: State, signature: Signature, bound: Bound, param: Param, current: Token
) -> Iterator[Candidate]:
    if param.kind is Kind.SETTING and (name := signature.param("name")):
        param = settled(state, param, {"name": ValueReader(state).read(name, bound["name"])})
    last = current
    if param.kind in (Kind.GROUP, Kind.WORDS) and current.items:
        last = Token("") if current.raw.endswith(",") else current.items[-1]
    start = current.start + len(current.typed) - len(last.raw)
    for value in values_for(state, subject_of(state, signature, bound), param, last.text):
        yield Candidate(start, value if last.raw.startswith("@") else quote_if_needed(value), param.hint)


def _spellings(typed: str, words: Iterable[Word]) -> Iterator[str]:
    """For each word, its spelling that starts as typed, in the reader's language if that one does."""
    for word in words:
        fitting = (one for one in (spell(word), *word.spellings) if fold(one).startswith(fold(typed)))
        if spelling := next(fitting, None):
            yield spelling
