"""A sheet in a file is an `add` command spelt as cells. This reads and writes one cell, in any format."""

from collections.abc import Mapping

from attrs import evolve

from rules.core.model.command import Command
from rules.core.model.state import State
from rules.core.protocol.action import Kind, Param, Signature
from rules.core.protocol.system import System, system_of
from rules.core.syntax.suggestions import by_spelling
from rules.core.syntax.tokens import Token, quote, tokenize
from rules.text import Refusal, Word, fold, msg, word_for
from tracker.language.binder import bind
from tracker.language.formatter import looks_like_a_slip, write_arguments, write_value
from tracker.language.parser import read_command
from tracker.language.values import ValueReader

YES = Word("yes", "да", ("true", "истина", "1", "y", "x", "х", "+"))
_NO = Word("no", "нет", ("false", "ложь", "0", "n", "-"))
# Besides those of a system's entries, these verbs put something on a sheet.
_OTHER_PART_VERBS = ("cond", "item", "award")


def sheet_params(system: System) -> list[Param]:
    """What a column or a key can give."""
    return [param for param in system.actions["add"].params if param.id not in ("from", "roll")]


def part_signatures(state: State) -> list[Signature]:
    """The verbs of a sheet's parts, in the order that they must run, and without their WHO."""
    system = system_of(state)
    verbs = dict.fromkeys([*(kind.tag for kind in system.entry_kinds if kind.on_sheet), *_OTHER_PART_VERBS])
    return [evolve(row, params=row.params[1:]) for verb in verbs if (row := system.actions.get(verb))]


def read_part(state: State, signature: Signature, line: str) -> Command:
    return read_command(state, signature, bind(state, signature, line, tokenize(line)))


def write_part(state: State, part: Command) -> str:
    return " ".join(write_arguments(state, part, "en"))


def read_cell(state: State, param: Param, text: str) -> Mapping[str, object]:
    """The argument that a cell gives; none if it is empty or says no."""
    if not text.strip():
        return {}
    if param.kind is Kind.FLAG:
        answer = by_spelling([YES, _NO]).get(fold(text))
        if answer is None:
            raise Refusal(msg("“{key}” needs yes or no, not “{typed}”.", key=param.word, typed=text))
        return {param.id: True} if answer == YES else {}
    # A side reads as it does in a command: a slip such as partu is caught, unless it is in quotes.
    token = Token(quote(text) if param.kind in (Kind.NAME, Kind.TEXT) else text)
    return {param.id: ValueReader(state).read(param, token)}


def write_cell(state: State, sheet: Command, param: Param, language_code: str) -> str | int:
    """A sheet's argument as `read_cell` takes it back. A flag is `True`."""
    value = sheet.args[param.id]
    if param.kind in (Kind.FLAG, Kind.NAME, Kind.TEXT):
        return value if value is True else str(value)
    if param.kind is Kind.WORD:
        word = word_for(value, param.choices)
        if isinstance(word, Word):
            return word.spelt(language_code)
        return quote(value) if '"' in value or looks_like_a_slip(param, value) else str(value)
    text = write_value(state, sheet, param, language_code)
    return int(text) if text.removeprefix("-").isdecimal() else text


def sheet_command(args: Mapping[str, object], parts: tuple[Command, ...] = ()) -> Command:
    if "name" not in args:
        raise Refusal(msg("The name is missing."))
    return Command("add", args, parts=parts)
