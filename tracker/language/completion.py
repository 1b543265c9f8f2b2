"""What could come next in a half-typed line."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from attrs import evolve

from rules import limits
from rules.core.definitions import defining, keys
from rules.core.definitions.recipes import flag_word
from rules.core.definitions.wording import in_a_formula, name_in
from rules.core.mechanics import values
from rules.core.model.combatant import SIDES
from rules.core.model.entries import Item
from rules.core.model.state import State
from rules.core.protocol.action import Actor
from rules.core.protocol.system import system_of
from rules.core.syntax.binder import Bound, bind, keyed_param, next_positional
from rules.core.syntax.combatants import Naming
from rules.core.syntax.formulas import FormulaText, NamedFormulas
from rules.core.syntax.names import ALL, candidates, declined, find_exactly
from rules.core.syntax.numbers import Copies
from rules.core.syntax.param import Extent, Param, Scope, Signature
from rules.core.syntax.suggestions import ambiguous, by_spelling
from rules.core.syntax.tokens import Token, quote_if_needed, tokenize
from rules.core.syntax.words import THEN, Choice, Flag, InnerCommand, InnerCommands, Reference
from rules.text import Refusal, Text, Word, fold
from tracker.i18n import Language
from tracker.language.grammar import signatures
from tracker.language.parser import bind_line, find_signature, split_at_then, subject_of

# The name that a formula ends in. It is empty where one could begin.
_LAST_NAME = re.compile(r"(?<![\w.)])(?:[^\W\d][\w.]*)?$")


class Completion(NamedTuple):
    """One way to go on with a line: `word` replaces it from `start` on."""

    start: int
    word: str
    hint: Text = ""

    def applied_to(self, line: str) -> str:
        return line[: self.start] + self.word + ("" if self.word.endswith(("=", ".")) else " ")


def complete(state: State, line: str, language: Language) -> list[Completion]:
    if len(line) > limits.LINE_LENGTH:
        return []
    return _complete(state, line, signatures(system_of(state)), language)


def scope_of(state: State, signature: Signature, bound: Bound) -> Scope:
    """Read what the tokens so far say, leaving out any that cannot be read yet."""
    args: dict[str, Any] = {}
    subject = None
    with suppress(Refusal):
        subject = subject_of(state, signature, bound)
    for param in signature.params:
        if param.id in bound:
            with suppress(Refusal):
                args[param.id] = param.settled(args).parse(bound[param.id], Scope(state, subject, args))
    return Scope(state, subject, args)


def values_for(scope: Scope, param: Param[Any], typed: str, language: Language) -> list[str]:
    """List the values of one parameter that start as typed."""
    if isinstance(param, Naming):
        if typed.startswith("@"):
            return [f"@{side}" for side in _spellings(typed[1:], (*SIDES, ALL), language)]
        return [who.name for who in candidates(param.likely(scope), typed, unfinished=True)]
    options = list(param.settled(scope.args).options(evolve(scope, language=language.code)))
    if isinstance(param, Reference | NamedFormulas):
        options = [name_in(scope.state, param, str(one)) for one in options]
    labels = (one if isinstance(one, str | Word) else language.tr(one) for one in options)
    words = (one if isinstance(one, Word) else Word(one, one) for one in labels)
    return list(dict.fromkeys(_spellings(typed, words, language)))


def names_in_formula(
    scope: Scope, signature: Signature, param: Param[Any], typed: str, language: Language
) -> list[Completion]:
    """List the names that could stand for the last one in a half-typed formula."""
    if (last := _LAST_NAME.search(typed)) is None:
        return []
    state, system = scope.state, system_of(scope.state)
    is_of_an_action = signature.param(keys.ATTACK.id) is keys.ATTACK
    whose, own = values.prefix_of(f"{fold(last[0])} ", [keys.TARGET] if is_of_an_action else [])
    labels: dict[Word, Iterable[Word]] = {
        **({values.SKILL: system.vocabulary.skills} if system.hooks.skills else {}),
        values.HAS: system.vocabulary.conditions,
        values.ITEM: [
            Word(item.label, item.label) for who in state.combatants.values() for item in who.every(Item)
        ],
    }
    kind, begun = values.prefix_of(own, labels)
    words = [name.word for name in values.sheet_names(state).values()]
    prefixes = [*labels]
    if is_of_an_action and not whose:
        words += [*keys.ACTION_NAMES, *map(flag_word, scope.args.get(keys.FLAGS.id, ()))]
        prefixes.insert(0, keys.TARGET)
    elif signature.id == defining.RULE.id:
        words[:0] = system.house_rules[param.id].names
    words += [Word(f"{one.id}.", f"{one.russian}.") for one in prefixes]
    found = _spellings(begun.strip(), map(in_a_formula, labels[kind] if kind else words), language)
    return [Completion(len(typed) - len(begun.strip()), word, param.hint) for word in dict.fromkeys(found)]


def known_label(
    scope: Scope, signature: Signature, param: Param[Any], typed: str, language: Language
) -> str | None:
    """Find the known label that was only begun, for a parameter that would take a new one too.

    Quotes keep the letters as they are, and so does the command that puts such a label on a sheet.
    """
    makes_it = (
        any(kind.tag == signature.id for kind in system_of(scope.state).entry_kinds) and param.positional
    )
    if not isinstance(param, Choice) or not param.open or makes_it or not typed or '"' in typed:
        return None
    known = values_for(scope, param, typed, language)
    is_whole = fold(typed) in (*map(fold, known), *by_spelling(param.words(scope.state)))
    return known[0] if known and not is_whole else None


def with_labels_finished(state: State, line: str, language: Language) -> str:
    """Spell out each `known_label` in a line from the app. A script is always read as it stands."""
    with suppress(Refusal):
        signature, bound = bind_line(state, line[: limits.LINE_LENGTH])
        scope = scope_of(state, signature, bound)
        for key, token in reversed(bound.items()):
            param, end = signature.param(key), token.start + len(token.typed)
            if param and (label := known_label(scope, signature, param, token.raw, language)):
                line = line[: end - len(token.raw)] + quote_if_needed(label) + line[end:]
    return line


def require_sure_names(state: State, signature: Signature, bound: Bound) -> None:
    """Refuse «Оле» in the app, as it begins «Олег» but declines «Оля». In a script it is only a start."""
    everyone = state.combatants.values()
    for key, token in bound.items():
        if isinstance(param := signature.param(key), InnerCommands):
            for _, piece in split_at_then(token.raw):
                require_sure_names(state, *bind_line(state, piece))
        for name in (item.text for item in token.items if isinstance(param, Naming)):
            others = declined(everyone, name) if not find_exactly(state, name) else []
            if others and (begun := candidates(everyone, name)) != others:
                raise ambiguous(name, dict.fromkeys(who.name for who in (*begun, *others)))


def _complete(state: State, line: str, rows: Mapping[str, Signature], language: Language) -> list[Completion]:
    tokens = tokenize(line)
    fresh_word = not tokens or (line[-1].isspace() and not tokens[-1].unclosed)
    current = Token("", start=len(line)) if fresh_word else tokens.pop()
    if len(tokens) < 2:
        # A verb may have two words, as “define field” has.
        start, typed = (tokens or [current])[0].start, " ".join(one.typed for one in (*tokens, current))
        found = [
            Completion(start, spelling, row.summary)
            for row in rows.values()
            if not row.is_unlisted
            for spelling in _spellings(typed, [row.word], language)
        ]
        if found or not tokens:
            return found
    try:
        signature, rest = find_signature(state, tokens)
        if signature.id not in rows:
            return []
        bound = bind(state, signature, line[: current.start], rest)
        inner = next((one for one in signature.params if isinstance(one, InnerCommand | InnerCommands)), None)
        if inner and (inner.id in bound or next_positional(signature, bound, current) is inner):
            return _inside(state, line, bound.get(inner.id, current).start, inner, language)
        return list(_arguments(state, signature, bound, current, language))
    except Refusal:
        return []


def _inside(state: State, line: str, start: int, inner: Param[Any], language: Language) -> list[Completion]:
    """Complete a command inside another. That can only be a step, or in `each` an action, so nesting ends."""
    rows = actions = system_of(state).actions
    joins: list[Completion] = []
    if isinstance(inner, InnerCommands):
        rows = {verb: row for verb, row in actions.items() if row.actor in (Actor.ACTS, Actor.ASIDE)}
        start += split_at_then(line[start:])[-1][0]
        if len(words := tokenize(line[start:])) > 1 and not line[-1].isspace():
            joins = [
                Completion(words[-1].start, word) for word in _spellings(words[-1].typed, [THEN], language)
            ]
    found = (*_complete(state, line[start:], rows, language), *joins)
    return [Completion(start + one.start, one.word, one.hint) for one in found]


def _arguments(
    state: State, signature: Signature, bound: Bound, current: Token, language: Language
) -> Iterator[Completion]:
    param = next_positional(signature, bound, current)
    if current.key is not None:
        param = keyed_param(signature, current.key)
    elif param is None:
        # A value of several words goes on until an option ends it.
        long = (Extent.UP_TO_AN_OPTION, Extent.REST)
        param = next((one for one in signature.params if one.positional and one.extent in long), None)
    if param is not None:
        scope = scope_of(state, signature, bound)
        if isinstance(formula := param.settled(scope.args), FormulaText):
            for one in names_in_formula(scope, signature, formula, current.typed, language):
                yield Completion(current.start + one.start, one.word, one.hint)
        elif param.extent is not Extent.REST or param.id not in bound:
            yield from _values(scope, param, current, language)
    if current.key is None and not (param and param.is_missing(bound) and not param.unless):
        for option in sorted(signature.params, key=lambda one: one.rare):
            # A rare option waits for its first letter.
            is_wanted = option.id not in bound and (current.raw or not option.rare)
            if is_wanted and not option.positional and not isinstance(option, Copies):
                for spelling in _spellings(current.raw, [option.word], language):
                    yield Completion(
                        current.start, spelling + ("" if isinstance(option, Flag) else "="), option.hint
                    )


def _values(scope: Scope, param: Param[Any], current: Token, language: Language) -> Iterator[Completion]:
    last = current
    if param.is_list and current.items:
        last = Token("") if current.raw.endswith(",") else current.items[-1]
    start = current.start + len(current.typed) - len(last.raw)
    for value in values_for(scope, param, last.text, language):
        word = value if last.raw.startswith("@") else quote_if_needed(value)
        yield Completion(start, word, param.settled(scope.args).hint)


def _spellings(typed: str, words: Iterable[Word], language: Language) -> Iterator[str]:
    """Give each word's spelling that starts as typed, in the reader's language if that one does."""
    for word in words:
        fitting = (
            one for one in (word.spelt(language.code), *word.spellings) if fold(one).startswith(fold(typed))
        )
        if spelling := next(fitting, None):
            yield spelling
