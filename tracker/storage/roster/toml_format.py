"""Rosters as TOML: a `[[combatant]]` table for each, whose weapons and skills are written as in commands."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from math import log10
from typing import Any

from rules import limits
from rules.core.commands.conditions import COND, DOSE, looks_like_a_dose
from rules.core.commands.roster import NAME
from rules.core.model.command import Command
from rules.core.model.state import State
from rules.core.protocol.system import system_of
from rules.core.syntax.param import Param, Signature
from rules.core.syntax.suggestions import by_spelling, with_advice
from rules.text import Refusal, Text, Word, fold, listing, msg
from tracker.i18n import LANGUAGES, Language
from tracker.storage.files import load_toml, located
from tracker.storage.roster.cells import (
    ENGLISH,
    YES,
    cell_params,
    part_signatures,
    read_cell,
    read_part,
    sheet_command,
    write_cell,
    write_part,
)
from tracker.storage.roster.headings import CURRENT_HP, Headings, headings_of
from tracker.storage.roster.model import Fault, Roster, RosterRow

_RULES = Word("rules", "правила", ("system", "система"))
_COMBATANT = Word("combatant", "участник", ("combatants", "участники"))

TomlTable = Mapping[str, Any]


def split_roster(document: TomlTable) -> tuple[str | None, list[TomlTable]]:
    """Give a roster's system and its combatants. A file of one needs no `[[combatant]]` line."""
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


def read_toml(state: State, text: str, language: Language) -> Roster:
    rules, tables = split_roster(load_toml(text))
    if rules not in (None, system_of(state).id):
        problem = msg("These sheets are for {other}, and this encounter is {own}.")
        raise Refusal(problem.fill(other=str(rules), own=system_of(state).title))
    rows, faults = [], []
    for number, table in enumerate(tables, 1):
        try:
            rows.append(RosterRow(number, read_sheet(state, table, number, language)))
        except Refusal as refusal:
            faults.append(Fault(number, next(iter(names_of(table, language)), ""), refusal.reason))
    return Roster(tuple(rows), tuple(faults))


def names_of(table: TomlTable, language: Language) -> list[str]:
    """List a combatant's names, with the one in the reader's language first."""
    versions = (table.get(language.code), table, *map(table.get, LANGUAGES))
    pairs = (pair for one in versions if isinstance(one, dict) for pair in one.items())
    return list(dict.fromkeys(str(value) for key, value in pairs if fold(key) in NAME.word.spellings))


def read_sheet(state: State, table: TomlTable, number: int, language: Language) -> Command:
    place: Text = next(iter(names_of(table, language)), None) or msg("combatant {number}", number=number)
    own = {key: value for key, value in table.items() if key not in LANGUAGES}
    translated = table.get(language.code)
    headings, verbs = headings_of(system_of(state)), _part_verbs(state)
    args: dict[str, object] = {}
    parts: dict[str, list[Command]] = {verb.word.id: [] for verb in verbs.values()}

    def meaning(key: str) -> Word:
        return (verbs.get(fold(key)) or _param(headings, key)).word

    with located(place):
        values = _by_meaning(own, meaning) | _by_meaning(
            translated if isinstance(translated, dict) else {}, meaning
        )
        for word, value in values.items():
            if word.id in parts:
                parts[word.id] = list(_parts(state, verbs[word.id], value))
            else:
                items = _as_list(value) if word.id == "about" else [value]
                text = "\n".join(_scalar(word.id, item) for item in items)
                args |= read_cell(state, headings.params[word.id], text)
        # Only an export lists every field, and an older one wrote a foe's dose as a plain condition.
        if args.keys() >= system_of(state).default_fields.keys():
            parts[COND.id] = [
                one.with_args(DOSE.to(YES.id)) if looks_like_a_dose(state, one.args) else one
                for one in parts[COND.id]
            ]
        return sheet_command(args, tuple(part for group in parts.values() for part in group))


def write_toml(state: State, sheets: Sequence[Command]) -> bytes:
    import tomlkit  # Slow to import, and only an export needs it.

    tables = []
    for sheet in sheets:
        params = (param for param in cell_params(system_of(state)) if param.id in sheet.args)
        table: dict[str, Any] = {param.id: write_cell(state, sheet, param, ENGLISH) for param in params}
        for part in sheet.parts:
            table.setdefault(part.verb, []).append(write_part(state, part))
        tables.append(table)
    text = tomlkit.dumps({_RULES.id: state.system_id, _COMBATANT.id: tables})
    # tomlkit writes the escape character as \e, which is newer TOML than Python reads.
    text = re.sub(r"\\.", lambda found: r"\u001b" if found[0] == r"\e" else found[0], text)
    return text.encode("utf-8", "replace")


def _by_meaning(table: TomlTable, meaning: Callable[[str], Word]) -> dict[Word, Any]:
    """Key a table by what its keys mean, refusing two spellings of one key."""
    values: dict[Word, Any] = {}
    for key, value in table.items():
        if (word := meaning(key)) in values:
            raise Refusal(msg("“{typed}” is given twice.", typed=key))
        values[word] = value
    return values


def _param(headings: Headings, key: str) -> Param[Any]:
    if (param := headings.param(key)) and not headings.is_hp(key, CURRENT_HP):
        return param
    words = [param.word for param in headings.params.values()]
    problem = msg("A sheet has no “{typed}”.", typed=key)
    raise Refusal(
        with_advice(problem, key, by_spelling(words), msg("It has: {options}.", options=listing(words)))
    )


def _part_verbs(state: State) -> dict[str, Signature]:
    """Map each spelling of a part's verb, and its plural, to that verb."""
    singular = {fold(spelling): row for row in part_signatures(state) for spelling in row.word.spellings}
    return singular | {spelling + ending: row for spelling, row in singular.items() for ending in "sи"}


def _parts(state: State, signature: Signature, value: object) -> Iterator[Command]:
    for item in _as_list(value):
        line = _scalar(signature.word.id, item)
        with located(f"{signature.word.id} “{line[: limits.NAME_LENGTH]}”"):
            limits.check_line(line)
            yield read_part(state, signature, line)


def _as_list(value: object) -> list[Any]:
    return list(value) if isinstance(value, list) else [value]


def _scalar(key: str, value: object) -> str:
    if isinstance(value, list | dict):
        raise Refusal(msg('“{key}” needs plain values, such as 3 or "axe d6".', key=key))
    if isinstance(value, int) and value:
        # Python refuses to write out a number that is long enough, so its digits are counted another way.
        limits.check_digits(int(log10(abs(value))) + 1)
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
