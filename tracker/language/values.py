"""Reading one argument, by its kind."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from attrs import frozen

from rules import limits
from rules.core.model.state import Combatant, State
from rules.core.protocol.action import Kind, Param
from rules.core.syntax.names import find_group, find_one
from rules.core.syntax.suggestions import (
    ambiguous,
    by_spelling,
    matches,
    one_letter_apart,
    some_of,
    with_advice,
)
from rules.core.syntax.tokens import Token, tokenize
from rules.dice.notation import parse_dice
from rules.text import Refusal, Text, fold, listing, msg

LEFT_TO_THE_TRACKER = "?"
_WHOLE = re.compile(r"[-+−]?[0-9]+")
_HALVES = re.compile(r"([0-9]*)(?:[.,]0*|([.,]50*|½))?")


@frozen
class ValueReader:
    """`subject` is the combatant whose skills, weapons and conditions a label may name."""

    state: State
    subject: Combatant | None = None

    def read(self, param: Param, token: Token) -> Any:
        if token.unclosed and param.kind not in (Kind.LINE, Kind.COMMAND):
            raise Refusal(msg("A quote is opened and never closed: {typed}", typed=token.typed))
        if not token.text.strip() and param.kind not in (Kind.FLAG, Kind.LINE):
            raise _empty(param)
        return _READ[param.kind](self, param, token)

    def labels(self, param: Param) -> list[str]:
        return list(param.known(self.state, self.subject)) if param.known else []

    def word(self, param: Param, token: Token) -> str:
        typed, labels = _name(token), self.labels(param)
        words = by_spelling(param.choices)
        options = {
            **{spelling: word.id for spelling, word in words.items()},
            **{fold(one): one for one in labels},
        }
        if fold(typed) in options:
            return options[fold(typed)]
        if param.open:
            if not token.quoted:
                _refuse_a_slip(typed, [*words, *(labels if param.guards_known else ())])
            return typed
        found = matches(typed, options)
        if len(found) == 1:
            return found[0]
        told = {word.id: word for word in param.choices}
        if found:
            raise ambiguous(typed, (told.get(option, option) for option in found))
        valid = some_of(told.get(option, option) for option in dict.fromkeys(options.values()))
        choices = msg("It can be: {options}.", options=valid) if options else msg("There is none yet.")
        problem = msg("“{typed}” will not do for “{key}”.", typed=typed, key=param.word)
        raise Refusal(with_advice(problem, typed, options, choices))

    def words(self, param: Param, token: Token) -> tuple[str, ...]:
        return tuple(self.word(param, item) for item in _items(param, token))

    def number(self, param: Param, token: Token) -> int | str:
        if param.choices and not _WHOLE.fullmatch(token.text):
            return self.word(param, token)
        return _within(param, _whole(param.word, token.text), param.low, param.high)

    def halves(self, param: Param, token: Token) -> float:
        found = _HALVES.fullmatch(token.text)
        if not found or not (found[1] or found[2]):
            raise Refusal(
                msg(
                    "“{key}” needs a whole number or a half, not “{typed}”.", key=param.word, typed=token.text
                )
            )
        value = _whole(param.word, found[1] or "0") + (0.5 if found[2] else 0)
        _within(param, value, param.low, param.high)
        return value

    def faces(self, param: Param, token: Token) -> tuple[int | None, ...]:
        items = _items(param, token)
        limits.check_dice(len(items))
        return tuple(
            None if item.text == LEFT_TO_THE_TRACKER else _whole(param.word, item.text) for item in items
        )

    def layers(self, param: Param, token: Token) -> tuple[tuple[str | int, ...], ...]:
        layers: list[tuple[str | int, ...]] = []
        for layer in tokenize(token.raw.replace(",", " ")):
            material, colon, figures = layer.text.partition(":")
            numbers = [
                _within(param, _whole(param.word, one), 0, limits.FIGURE)
                for one in figures.split("/")
                if colon
            ]
            if len(numbers) not in (0, 2, 3):
                raise Refusal(
                    msg("“{typed}” will not do. It needs {hint}.", typed=layer.text, hint=param.hint)
                )
            layers.append((self.word(param, Token(material)), *numbers))
        if not layers:
            raise _empty(param)
        if len(layers) > limits.LAYERS:
            raise Refusal(msg("The most layers in one piece is {limit}.", limit=limits.LAYERS))
        return tuple(layers)


def _name(token: Token) -> str:
    name = " ".join(token.text.split())
    limits.check_name(name)
    return name


def _empty(param: Param) -> Refusal:
    return Refusal(msg("“{key}” is empty. It needs {hint}.", key=param.word, hint=param.hint))


def _items(param: Param, token: Token) -> list[Token]:
    if not token.items:
        raise _empty(param)
    return token.items


def _whole(key: Text, typed: str) -> int:
    if not _WHOLE.fullmatch(typed):
        raise Refusal(msg("“{key}” needs a whole number, not “{typed}”.", key=key, typed=typed))
    limits.check_digits(len(typed.lstrip("-+−")))
    return int(typed.replace("−", "-"))


def _within(param: Param, value: float, low: int, high: int) -> int:
    if not low <= value <= high:
        raise Refusal(
            msg(
                "“{key}” goes from {low} to {high}, not {value}.",
                key=param.word,
                low=low,
                high=high,
                value=value,
            )
        )
    return int(value)


def _refuse_a_slip(typed: str, spellings: list[str]) -> None:
    for spelling in spellings:
        if one_letter_apart(fold(typed), fold(spelling)):
            advice = msg("Did you mean “{word}”?", word=spelling)
            raise Refusal(listing([advice, msg("To keep “{typed}”, put it in quotes.", typed=typed)], " "))


_READ: Mapping[Kind, Callable[[ValueReader, Param, Token], Any]] = {
    Kind.WHO: lambda reader, param, token: find_one(reader.state, token).id,
    Kind.GROUP: lambda reader, param, token: tuple(who.id for who in find_group(reader.state, token)),
    Kind.NAME: lambda reader, param, token: _name(token),
    Kind.TEXT: lambda reader, param, token: token.text,
    Kind.PATH: lambda reader, param, token: token.text,
    Kind.LINE: lambda reader, param, token: token.raw,
    Kind.COMMAND: lambda reader, param, token: token.raw,
    Kind.WORD: ValueReader.word,
    Kind.WORDS: ValueReader.words,
    Kind.NUMBER: ValueReader.number,
    Kind.COPIES: ValueReader.number,
    Kind.HALVES: ValueReader.halves,
    Kind.DICE: lambda reader, param, token: str(parse_dice(token.text)),
    Kind.FACES: ValueReader.faces,
    Kind.FLAG: lambda reader, param, token: True,
    Kind.LAYERS: ValueReader.layers,
}
