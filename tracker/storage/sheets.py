"""A sheet in a file is an `add` command spelt as cells. This reads those cells, whatever file held them."""

from collections.abc import Mapping

from rules.core.model.command import Command
from rules.core.model.state import State
from rules.core.protocol.action import Kind, Param
from rules.core.protocol.system import system_of
from rules.core.syntax.suggestions import ambiguous, by_spelling, with_advice
from rules.core.syntax.tokens import Token, quote
from rules.text import Refusal, Word, fold, listing, msg, word_for
from tracker.language.binder import lookup_key
from tracker.language.formatter import looks_like_a_slip, spell
from tracker.language.values import ValueReader

_YES = by_spelling([Word("yes", "да", ("true", "истина", "1", "y", "x", "х", "+"))])
_NO = by_spelling([Word("no", "нет", ("false", "ложь", "0", "n", "-"))])


def columns(state: State) -> list[Param]:
    return [param for param in system_of(state).actions["add"].params if param.id not in ("from", "roll")]


def column(state: State, heading: str) -> Param:
    params = columns(state)
    found = lookup_key(params, heading)
    if len(found) == 1:
        return found[0]
    if found:
        raise ambiguous(heading, (one.word for one in found))
    words = [param.word for param in params]
    problem = msg("A sheet has no “{typed}”.", typed=heading)
    raise Refusal(
        with_advice(problem, heading, by_spelling(words), msg("It has: {options}.", options=listing(words)))
    )


def read_cell(state: State, param: Param, text: str) -> Mapping[str, object]:
    """The argument that a cell gives; none if it is empty or says no."""
    if not text.strip():
        return {}
    if param.kind is Kind.FLAG:
        if fold(text) not in _YES and fold(text) not in _NO:
            raise Refusal(msg("“{key}” needs yes or no, not “{typed}”.", key=param.word, typed=text))
        return {param.id: True} if fold(text) in _YES else {}
    # A side reads as it does in a command: a slip such as partu is caught, unless it is in quotes.
    return {param.id: ValueReader(state).read(param, Token(text if param.kind is Kind.WORD else quote(text)))}


def word_cell(param: Param, label: str, spoken: str | None = None) -> str:
    """A side as `read_cell` takes it back."""
    word = word_for(label, param.choices)
    if isinstance(word, Word):
        return spell(word, spoken)
    return quote(label) if '"' in label or looks_like_a_slip(param, label) else label


def sheet_command(args: Mapping[str, object], parts: tuple[Command, ...] = ()) -> Command:
    if "name" not in args:
        raise Refusal(msg("The name is missing."))
    return Command("add", args, parts=parts)
