"""Reads and writes one cell of a roster, in any format. A row of cells spells an `add` command."""

from collections.abc import Mapping
from typing import Any

from attrs import evolve

from rules.core.commands import roster
from rules.core.commands.conditions import COND
from rules.core.commands.sheet import SIDE
from rules.core.model.command import Command
from rules.core.model.state import State
from rules.core.protocol.system import System, system_of
from rules.core.syntax.binder import bind
from rules.core.syntax.common import ROLL
from rules.core.syntax.param import Param, Scope, Signature
from rules.core.syntax.suggestions import by_spelling
from rules.core.syntax.tokens import quote, tokenize
from rules.core.syntax.words import Choice, Flag
from rules.text import Refusal, Word, fold, keyword_for, msg
from tracker.i18n import LANGUAGES, Language, language_named
from tracker.language.formatter import write_arguments, write_value
from tracker.language.parser import read_command
from tracker.storage.roster.sides import side_synonym

YES = Word("yes", "да", ("true", "истина", "1", "y", "x", "х", "+"))
_NO = Word("no", "нет", ("false", "ложь", "0", "n", "-"))
# Files that the tracker writes for itself read the same in any language.
ENGLISH = language_named(LANGUAGES[0])


def cell_params(system: System) -> list[Param[Any]]:
    """List the parameters that a column or a key can give."""
    return [
        param for param in system.actions[roster.ADD.id].params if param.id not in (roster.FROM.id, ROLL.id)
    ]


def part_signatures(state: State) -> list[Signature]:
    """List the verbs of a sheet's parts, such as `weapon`, in the order that they must run, without WHO."""
    system = system_of(state)
    verbs = [*(kind.tag for kind in system.entry_kinds if kind.on_sheet), COND.id]
    return [evolve(row, params=row.params[1:]) for row in map(system.actions.__getitem__, verbs)]


def read_part(state: State, signature: Signature, line: str) -> Command:
    return read_command(state, signature, bind(state, signature, line, tokenize(line)))


def write_part(state: State, part: Command) -> str:
    return " ".join(write_arguments(state, part, ENGLISH))


def read_cell(state: State, param: Param[Any], text: str) -> Mapping[str, object]:
    """Read the argument that a cell gives. There is none if it is empty or says no."""
    if not text.strip():
        return {}
    if isinstance(param, Flag):
        answer = by_spelling([YES, _NO]).get(fold(text))
        if answer is None:
            raise Refusal(msg("“{key}” needs yes or no, not “{typed}”.", key=param.word, typed=text))
        return {param.id: True} if answer == YES else {}
    # Newcomers join a side of the encounter's own, even if it is called Monsters.
    if param.id == SIDE.id and fold(text) not in map(fold, SIDE.labels(Scope(state))):
        text = side_synonym(text) or text
    return {param.id: param.parse(param.token_in_field(text), Scope(state))}


def write_cell(state: State, sheet: Command, param: Param[Any], language: Language) -> str | int:
    """Write a sheet's argument so that `read_cell` takes it back. A flag is `True`."""
    value = sheet.args[param.id]
    if isinstance(param, Flag) or param.is_literal:
        return value if value is True else str(value)
    if isinstance(param, Choice):
        word = keyword_for(value, param.choices)
        if isinstance(word, Word):
            return word.spelt(language.code)
        is_unclear = '"' in value or param.looks_like_a_slip(value, state) or side_synonym(value)
        return quote(value) if is_unclear else str(value)
    text = write_value(state, sheet, param, language)
    return int(text) if text.removeprefix("-").isdecimal() else text


def sheet_command(args: Mapping[str, object], parts: tuple[Command, ...] = ()) -> Command:
    if roster.NAME.id not in args:
        raise Refusal(msg("The name is missing."))
    return Command(roster.ADD.id, args, parts=parts)
