"""The library: the creatures that ship with the tracker, and the game master's own rosters."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from attrs import frozen

from rules.core.commands.roster import FROM, NAME
from rules.core.model.command import Command
from rules.core.model.definitions import Definitions
from rules.core.model.state import State
from rules.core.syntax.suggestions import ambiguous, name_matches, some_of, with_advice
from rules.registry import load_system
from rules.text import Refusal, Text, fold, msg, spaced
from tracker.i18n import Language
from tracker.storage.decoding import decode
from tracker.storage.files import explained, load_toml, located, read_bytes
from tracker.storage.roster.model import Fault, left_out
from tracker.storage.roster.toml_format import TomlTable, names_of, read_sheet, split_roster
from tracker.storage.rosters import is_roster, read_roster

SHIPPED = Path(__file__).parent.parent / "library"


@frozen(eq=False)
class Creature:
    # The first is in the reader's language; any of them finds it.
    names: list[str]
    path: Path
    # A TOML table is read only when it is wanted, so that a mistake in one spoils no other.
    row: Command | Fault | TomlTable
    language: Language

    def sheet(self, state: State) -> Command:
        if isinstance(self.row, Command):
            return self.row
        with located(self.path):
            if isinstance(self.row, Fault):
                raise Refusal(self.row.reason)
            return read_sheet(state, self.row, 1, self.language)


_Contents = tuple[Sequence[Creature], Sequence[Fault]]


class _Rules(NamedTuple):
    """What decides the meaning of a spreadsheet's columns."""

    system_id: str
    definitions: Definitions


class _Shelf(NamedTuple):
    """The creatures of one file, and what is wrong with it."""

    creatures: Sequence[Creature] = ()
    # Rows with a mistake. They are not listed, but keep their names, so that no other is taken for one.
    left_out: Sequence[Creature] = ()
    problem: Text = ""


class Library:
    """All the creatures on offer. The game master's own replace shipped ones of the same name."""

    def __init__(self, state: State, own_folder: Path | None, language: Language) -> None:
        self.state, rules = state, _Rules(state.system_id, state.definitions)
        paths = sorted(path for path in own_folder.rglob("*") if is_roster(path)) if own_folder else []
        own = [_shelf_of(path, rules, language) for path in paths]
        shipped = _shelf_of(SHIPPED / f"{rules.system_id}.toml", rules, language)
        # Files and rows that could not be read. They do not keep the others from being used.
        self.problems = [shelf.problem for shelf in (*own, shipped) if shelf.problem]
        self._by_name: dict[str, Creature] = {}
        self.creatures = self._admit(one for shelf in own for one in shelf.creatures)
        self._admit(one for shelf in own for one in shelf.left_out)
        self.creatures += self._admit(shipped.creatures)

    def _admit(self, creatures: Iterable[Creature]) -> list[Creature]:
        """Add the creatures whose names are still free, and return them."""
        admitted = []
        for creature in creatures:
            if not any(fold(name) in self._by_name for name in creature.names):
                admitted.append(creature)
                self._by_name |= dict.fromkeys(map(fold, creature.names), creature)
        return admitted

    def search(self, typed: str) -> list[Creature]:
        """Find the creatures whose name starts as typed, and then those that have it anywhere."""
        wanted = fold(typed)
        found = [one for one in self.creatures if any(wanted in fold(name) for name in one.names)]
        return sorted(found, key=lambda one: not any(fold(name).startswith(wanted) for name in one.names))

    def fill(self, command: Command) -> Command:
        """Fill an `add` in from the sheet that its `from=` names. What was typed wins over the sheet."""
        typed = FROM.of(command)
        found = name_matches(typed, self._by_name)
        if len(found) > 1:
            raise ambiguous(typed, (one.names[0] for one in found))
        if not found:
            problem = msg("The library has no “{typed}”.", typed=typed)
            advice = msg("It has: {options}.", options=some_of(one.names[0] for one in self.creatures))
            names = (name for one in self.creatures for name in one.names)
            raise Refusal(spaced(with_advice(problem, typed, names, advice), *self.problems))
        return found[0].sheet(self.state).with_args(command.args)


def _shelf_of(path: Path, rules: _Rules, language: Language) -> _Shelf:
    try:
        with explained(path):
            status = path.stat()
    except Refusal as refusal:
        return _Shelf(problem=refusal.reason)
    return _cached_shelf(path, rules, language, status.st_mtime_ns, status.st_size)


@lru_cache(maxsize=1024)
def _cached_shelf(path: Path, rules: _Rules, language: Language, changed: int, size: int) -> _Shelf:
    """Read a library file. The time and size are passed so that an edited file is read again."""
    read = _toml_creatures if path.suffix.lower() == ".toml" else _spreadsheet_creatures
    try:
        creatures, faults = read(path, rules, language)
    except Refusal as refusal:
        return _Shelf(problem=refusal.reason)
    if not faults:
        return _Shelf(creatures)
    named = [Creature([one.name], path, one, language) for one in faults if one.name]
    first = msg("{place}: {reason}", place=path.name, reason=faults[0].reason)
    return _Shelf(creatures, named, spaced(left_out(faults), first))


def _spreadsheet_creatures(path: Path, rules: _Rules, language: Language) -> _Contents:
    roster = read_roster(
        load_system(rules.system_id).new_state(definitions=rules.definitions), path, language
    )
    sheets = roster.sheets(row for row in roster.rows if not row.bare)
    return [Creature([NAME.of(sheet)], path, sheet, language) for sheet in sheets], roster.faults


def _toml_creatures(path: Path, rules: _Rules, language: Language) -> _Contents:
    data = read_bytes(path)
    with located(path):
        named, tables = split_roster(load_toml(decode(data, language.code).text))
    creatures, faults = [], []
    for number, table in enumerate(tables if named in (None, rules.system_id) else (), 1):
        if names := names_of(table, language):
            creatures.append(Creature(names, path, table, language))
        else:
            faults.append(Fault(number, "", msg("Combatant {number} has no name.", number=number)))
    return creatures, faults
