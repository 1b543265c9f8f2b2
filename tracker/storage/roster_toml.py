"""Rosters as TOML: a `[[combatant]]` table for each, whose weapons and skills are written as in commands."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from math import log10
from typing import Any

from attrs import evolve

from rules import limits
from rules.core.model.command import Command
from rules.core.model.state import State
from rules.core.protocol.action import Signature
from rules.core.protocol.system import system_of
from rules.core.syntax.suggestions import by_spelling
from rules.core.syntax.tokens import tokenize
from rules.text import Refusal, Text, Word, fold, msg
from tracker.i18n import LANGUAGES, language
from tracker.language.binder import bind
from tracker.language.formatter import write_arguments
from tracker.language.parser import read_command, too_long
from tracker.storage.files import load_toml, located
from tracker.storage.sheets import column, read_cell, sheet_command, word_cell

_RULES = Word("rules", "правила", ("system", "система"))
_COMBATANT = Word("combatant", "участник", ("combatants", "участники"))

Table = Mapping[str, Any]


def split_roster(document: Table) -> tuple[str | None, list[Table]]:
    """The system that a roster names, and its combatants. A file of one needs no `[[combatant]]` line."""
    own_keys = by_spelling((_RULES, _COMBATANT))
    own = _by_meaning(
        {key: value for key, value in document.items() if fold(key) in own_keys},
        lambda key: own_keys[fold(key)],
    )
    rest = {key: value for key, value in document.items() if fold(key) not in own_keys}
    if rest and _COMBATANT in own:
        raise Refusal(msg("“{key}” is outside every [[combatant]].", key=next(iter(rest))))
    tables = _as_list(own.get(_COMBATANT, [rest] if rest else []))
    if not all(isinstance(table, dict) for table in tables):
        raise Refusal(msg("Each combatant is a table that starts with [[combatant]]."))
    limits.check_combatants(len(tables))
    return (fold(str(own[_RULES])) if _RULES in own else None), tables


def read_toml(state: State, text: str) -> list[Command]:
    rules, tables = split_roster(load_toml(text))
    if rules not in (None, system_of(state).id):
        raise Refusal(
            msg(
                "These sheets are for {other}, and this encounter is {own}.",
                other=str(rules),
                own=system_of(state).title,
            )
        )
    return [read_table(state, table, number) for number, table in enumerate(tables, 1)]


def names_of(table: Table) -> list[str]:
    """A combatant's name in the reader's language, then in the others."""
    versions = (table.get(language()), table, *map(table.get, LANGUAGES))
    named = (
        value
        for one in versions
        if isinstance(one, dict)
        for key, value in one.items()
        if fold(key) in ("name", "имя")
    )
    return list(dict.fromkeys(map(str, named)))


def read_table(state: State, table: Table, number: int) -> Command:
    place: Text = next(iter(names_of(table)), None) or msg("combatant {number}", number=number)
    own = {key: value for key, value in table.items() if key not in LANGUAGES}
    translated = table.get(language())
    verbs = _entry_verbs(state)
    args: dict[str, object] = {}
    entries: dict[str, list[Command]] = {verb.word.id: [] for verb in verbs.values()}

    def meaning(key: str) -> Word:
        return (verbs.get(fold(key)) or column(state, key)).word

    with located(place):
        values = _by_meaning(own, meaning) | _by_meaning(
            translated if isinstance(translated, dict) else {}, meaning
        )
        for word, value in values.items():
            if word.id in verbs:
                entries[word.id] = list(_entries(state, verbs[word.id], value))
            else:
                args |= read_cell(state, column(state, word.id), _scalar(word.id, value))
        return sheet_command(args, tuple(entry for group in entries.values() for entry in group))


def write_toml(state: State, sheets: Sequence[Command]) -> bytes:
    import tomlkit  # Slow to import, and only an export needs it.

    tables = []
    for sheet in sheets:
        table: dict[str, Any] = {
            key: int(value) if key == "init" else value for key, value in sheet.args.items()
        }
        table["side"] = word_cell(column(state, "side"), table["side"], "en")
        for part in sheet.parts:
            table.setdefault(part.verb, []).append(" ".join(write_arguments(state, part, "en")))
        tables.append(table)
    # tomlkit writes the escape character as \e, which is newer TOML than Python reads.
    text = re.sub(
        r"\\.",
        lambda found: r"\u001b" if found[0] == r"\e" else found[0],
        tomlkit.dumps({_RULES.id: system_of(state).id, _COMBATANT.id: tables}),
    )
    return text.encode("utf-8", "replace")


def _by_meaning(table: Table, meaning: Callable[[str], Word]) -> dict[Word, Any]:
    """TOML itself refuses a repeated key, but not two spellings of one."""
    values: dict[Word, Any] = {}
    for key, value in table.items():
        if (word := meaning(key)) in values:
            raise Refusal(msg("“{typed}” is given twice.", typed=key))
        values[word] = value
    return values


def _entry_verbs(state: State) -> dict[str, Signature]:
    """The verbs that put entries on a sheet, by spelling or plural, in the order that they must run."""
    rows = [system_of(state).actions[kind.tag] for kind in system_of(state).entry_kinds if kind.on_sheet]
    unowned = [evolve(row, params=row.params[1:]) for row in rows]
    singular = {fold(spelling): row for row in unowned for spelling in row.word.spellings}
    return singular | {spelling + ending: row for spelling, row in singular.items() for ending in "sи"}


def _entries(state: State, signature: Signature, value: object) -> Iterator[Command]:
    for item in _as_list(value):
        line = _scalar(signature.word.id, item)
        with located(f"{signature.word.id} “{line[: limits.NAME_LENGTH]}”"):
            if len(line) > limits.LINE_LENGTH:
                raise too_long()
            yield read_command(state, signature, bind(state, signature, line, tokenize(line)))


def _as_list(value: object) -> list[Any]:
    return list(value) if isinstance(value, list) else [value]


def _scalar(key: str, value: object) -> str:
    if isinstance(value, list | dict):
        raise Refusal(msg('“{key}” needs plain values, such as 3 or "axe d6".', key=key))
    if isinstance(value, int) and value:
        # Python refuses to write out a number that is long enough, so its digits are counted another way.
        limits.check_digits(int(log10(abs(value))) + 1)
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
