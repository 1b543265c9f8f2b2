"""Parameters whose values are flags, text, and words from a list."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from attrs import field, frozen

from rules import limits
from rules.core.model.command import Command
from rules.core.model.entries import Entry
from rules.core.model.state import State
from rules.core.syntax.numbers import WHOLE, read_whole, require_within
from rules.core.syntax.param import Extent, Labels, Param, Scope
from rules.core.syntax.suggestions import (
    ambiguous,
    by_spelling,
    matches,
    name_matches,
    one_letter_apart,
    some_of,
    with_advice,
)
from rules.core.syntax.tokens import Token, quote, quote_if_needed, tokenize
from rules.text import Message, Refusal, Text, Word, fold, keyword_for, msg, spaced

T = TypeVar("T")
_MOST_CHOICES_IN_USAGE = 5


def labels_where(fits: Callable[[Entry], bool]) -> Labels:
    """Make a parameter's `known`, which lists the entries of a sheet that fit."""
    return lambda state, who: [entry.label for entry in who.entries if fits(entry)] if who else []


def labels_of(*kinds: type[Entry]) -> Labels:
    return labels_where(lambda entry: isinstance(entry, kinds))


def read_name(token: Token) -> str:
    name = " ".join(token.text.split())
    limits.check_name(name)
    return name


@frozen(eq=False, repr=False, slots=False)
class Flag(Param[bool]):
    stands_alone = True

    # What a form calls the choice between this flag and those that it excludes.
    choice_title: Text = field(default="", kw_only=True)

    def of(self, command: Command) -> bool:
        return self.id in command.args

    def to(self, value: bool = True) -> dict[str, Any]:
        return {self.id: True} if value else {}

    def read(self, token: Token, scope: Scope) -> bool:
        return True

    def write(self, value: bool, scope: Scope) -> str:
        return self.word.spelt(scope.language)


class Name(Param[str]):
    """One word, or several in quotes."""

    is_literal = True

    def read(self, token: Token, scope: Scope) -> str:
        return read_name(token)


class Reference(Name):
    """A name that is looked up later, among all the definitions. An empty one undoes what `like=` gave."""

    def read_empty(self) -> str:
        return ""


class Names(Param[tuple[str, ...]]):
    """Names that are looked up elsewhere than in this encounter."""

    is_list = True

    def read(self, token: Token, scope: Scope) -> tuple[str, ...]:
        return tuple(map(read_name, self.items(token)))

    def write(self, value: tuple[str, ...], scope: Scope) -> str:
        return ",".join(map(quote_if_needed, value))


class FilePath(Param[str]):
    is_literal = True

    def read(self, token: Token, scope: Scope) -> str:
        return token.text


class FreeText(Param[str]):
    extent = Extent.UP_TO_THE_LAST_OPTIONS
    is_literal = True

    def read(self, token: Token, scope: Scope) -> str:
        return token.text


class Notes(FreeText):
    """Text that may be empty, to clear what was there."""

    def read_empty(self) -> str:
        return ""


class RestOfLine(Param[str]):
    """The rest of the line, as it is."""

    extent = Extent.REST

    def read(self, token: Token, scope: Scope) -> str:
        return token.raw

    def write(self, value: str, scope: Scope) -> str:
        return value


class Sentence(RestOfLine):
    """The rest of the line, without the quotes if all of it is in them."""

    def read(self, token: Token, scope: Scope) -> str:
        is_quoted = token.raw.startswith('"') and not token.unclosed and len(tokenize(token.raw)) == 1
        text = token.text if is_quoted else token.raw
        return text if text.strip() else self.read_empty()

    def write(self, value: str, scope: Scope) -> str:
        return quote(value) if value.startswith('"') else value


class InnerCommand(RestOfLine):
    """A command, kept as text since it is read against another moment of the encounter."""


class InnerCommands(RestOfLine):
    """Commands joined by “then”. The parser puts them in `Command.parts`."""


THEN = Word("then", "затем", ("потом",))


@frozen(eq=False, repr=False, slots=False)
class Listed(Param[T]):
    """A parameter that takes one of `choices`, whose id is stored, or a label."""

    choices: tuple[Word, ...] = ()
    # Whether a label that is neither a choice nor known is a new one.
    open: bool = field(default=False, kw_only=True)
    # Whether a new label one letter away from a known one is taken for a slip.
    guards_known: bool = field(default=False, kw_only=True)
    # Whether a choice is worth offering only while it is among the labels in use.
    only_in_use: bool = field(default=False, kw_only=True)
    # Labels to offer while typing, in the reader's language.
    suggestions: tuple[Message, ...] = field(default=(), kw_only=True)

    # The kind of definition whose names are choices too.
    defined: Word | None = field(default=None, kw_only=True)

    def words(self, state: State) -> tuple[Word, ...]:
        return (*self.choices, *state.definitions.words(self.defined)) if self.defined else self.choices

    def options(self, scope: Scope) -> Iterable[Word | Message | str]:
        in_use, ids = self.labels(scope), {word.id for word in self.words(scope.state)}
        if self.only_in_use:
            return [keyword_for(label, self.words(scope.state)) for label in in_use]
        return [*(label for label in in_use if label not in ids), *self.suggestions, *self.words(scope.state)]

    def read_word(self, token: Token, scope: Scope) -> str:
        typed, labels, choices = read_name(token), self.labels(scope), self.words(scope.state)
        # A word that is copied from the screen must not become a new label that only looks the same.
        words = {**by_spelling(word.in_prose for word in choices), **by_spelling(choices)}
        options = {spelling: word.id for spelling, word in words.items()} | {fold(one): one for one in labels}
        if fold(typed) in options:
            return options[fold(typed)]
        if self.open:
            if not token.quoted:
                _refuse_a_slip(typed, [*words, *(labels if self.guards_known else ())])
            return typed
        found = matches(typed, options) or name_matches(typed, {fold(one): one for one in labels})
        if len(found) == 1:
            return found[0]
        if found:
            raise ambiguous(typed, (keyword_for(option, choices) for option in found))
        valid = some_of(keyword_for(option, choices) for option in dict.fromkeys(options.values()))
        advice = msg("It can be: {options}.", options=valid) if options else msg("There is none yet.")
        problem = msg("“{typed}” will not do for “{key}”.", typed=typed, key=self.word)
        raise Refusal(with_advice(problem, typed, options, advice))

    def write_word(self, label: str, scope: Scope) -> str:
        word = keyword_for(label, self.words(scope.state))
        if isinstance(word, Word):
            return word.spelt(scope.language)
        could_be_a_slip = self.guards_known or self.looks_like_a_slip(label, scope.state)
        return quote(label) if self.open and could_be_a_slip else quote_if_needed(label)

    def looks_like_a_slip(self, label: str, state: State) -> bool:
        return any(one_letter_apart(fold(label), one) for one in by_spelling(self.words(state)))


class Choice(Listed[str]):
    def read(self, token: Token, scope: Scope) -> str:
        return self.read_word(token, scope)

    def write(self, value: str, scope: Scope) -> str:
        return self.write_word(value, scope)

    def holds(self, command: Command, choice: Word) -> bool:
        return command.args.get(self.id) == choice.id

    def placeholder(self, language: str) -> str:
        if self.known is None and 1 < len(self.choices) <= _MOST_CHOICES_IN_USAGE:
            return "|".join(word.spelt(language) for word in self.choices)
        return super().placeholder(language)


class FlagOrChoice(Choice):
    """A choice whose key, typed alone as a flag is, means the first of its choices."""

    stands_alone = True

    def read(self, token: Token, scope: Scope) -> str:
        is_alone = token.key is None and fold(token.raw) in by_spelling([self.word])
        return self.choices[0].id if is_alone else super().read(token, scope)


class Choices(Listed[tuple[str, ...]]):
    is_list = True

    def read(self, token: Token, scope: Scope) -> tuple[str, ...]:
        return tuple(self.read_word(item, scope) for item in self.items(token))

    def write(self, value: tuple[str, ...], scope: Scope) -> str:
        return ",".join(self.write_word(label, scope) for label in value)


class ClearableChoices(Choices):
    """A list that may be empty, to clear what was there."""

    def read_empty(self) -> tuple[str, ...]:
        return ()

    def write(self, value: tuple[str, ...], scope: Scope) -> str:
        return super().write(value, scope) or quote("")


@frozen(eq=False, repr=False, slots=False)
class NumberOrChoice(Listed[int | str]):
    low: int = field(default=0, kw_only=True)

    def read(self, token: Token, scope: Scope) -> int | str:
        if not WHOLE.fullmatch(token.raw):
            return self.read_word(token, scope)
        number = read_whole(self.word, token.text)
        require_within(self.word, number, self.low, limits.NUMBER)
        return number

    def write(self, value: int | str, scope: Scope) -> str:
        if isinstance(value, int):
            return str(value)
        return quote(value) if WHOLE.fullmatch(value) else self.write_word(value, scope)

    def placeholder(self, language: str) -> str:
        return "|".join(["N", *(word.spelt(language) for word in self.choices)])


def _refuse_a_slip(typed: str, spellings: list[str]) -> None:
    for spelling in spellings:
        if one_letter_apart(fold(typed), fold(spelling)):
            advice = msg("Did you mean “{word}”?", word=spelling)
            raise Refusal(spaced(advice, msg("To keep “{typed}”, put it in quotes.", typed=typed)))
