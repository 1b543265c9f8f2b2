"""The library: the creatures that ship with the tracker, and the game master's own rosters."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from pathlib import Path

from rules.core.commands.roster import FROM, NAME
from rules.core.model.command import Command
from rules.core.model.state import State
from rules.core.protocol.system import system_named, system_of
from rules.core.syntax.suggestions import ambiguous, matches, some_of, with_advice
from rules.frozen import frozen
from rules.text import Refusal, Text, fold, listing, msg
from tracker.i18n import Language
from tracker.storage.decoding import read_text
from tracker.storage.files import explained, load_toml, located
from tracker.storage.roster.toml_format import Table, names_of, read_sheet, split_roster
from tracker.storage.rosters import is_roster, read_roster

SHIPPED = Path(__file__).parent.parent / "library"


@frozen(eq=False)
class Creature:
    # The first is in the reader's language; any of them finds it.
    names: list[str]
    # A TOML table is read only when it is wanted, so that a mistake in one spoils no other.
    sheet: Callable[[State], Command]


class Library:
    """The game master's own entry takes the place of a shipped one with the same name."""

    def __init__(self, state: State, own_folder: Path, language: Language) -> None:
        self.state = state
        # Files that could not be read. They do not keep the others from being used.
        self.problems: list[Text] = []
        self.creatures: list[Creature] = []
        self._by_name: dict[str, Creature] = {}
        own = sorted(path for path in own_folder.rglob("*") if is_roster(path))
        for path in (*own, SHIPPED / f"{system_of(state).id}.toml"):
            try:
                for creature in _creatures_in(path, system_of(state).id, language):
                    if not any(fold(name) in self._by_name for name in creature.names):
                        self.creatures.append(creature)
                        self._by_name |= dict.fromkeys(map(fold, creature.names), creature)
            except Refusal as refusal:
                self.problems.append(refusal.reason)

    def search(self, typed: str) -> list[Creature]:
        """Those whose name starts as typed, and then those that have it anywhere."""
        wanted = fold(typed)
        found = [one for one in self.creatures if any(wanted in fold(name) for name in one.names)]
        return sorted(found, key=lambda one: not any(fold(name).startswith(wanted) for name in one.names))

    def fill(self, command: Command) -> Command:
        """An `add` with the sheet that its `from=` names. What was typed wins over the sheet."""
        typed = FROM.of(command)
        found = matches(typed, self._by_name)
        if len(found) > 1:
            raise ambiguous(typed, (one.names[0] for one in found))
        if not found:
            problem = msg("The library has no “{typed}”.", typed=typed)
            advice = msg("It has: {options}.", options=some_of(one.names[0] for one in self.creatures))
            names = (name for one in self.creatures for name in one.names)
            raise Refusal(listing([with_advice(problem, typed, names, advice), *self.problems], " "))
        sheet = found[0].sheet(self.state)
        return sheet.with_args(command.args)


def _creatures_in(path: Path, system_id: str, language: Language) -> Sequence[Creature]:
    with explained(path):
        status = path.stat()
    found = _cached_creatures(path, system_id, language, status.st_mtime_ns, status.st_size)
    if isinstance(found, Refusal):
        raise Refusal(found.reason)
    return found


@lru_cache(maxsize=1024)
def _cached_creatures(
    path: Path, system_id: str, language: Language, changed: int, size: int
) -> Sequence[Creature] | Refusal:
    """The time and size are here so that a file, even a faulty one, is read again only once it is edited."""
    try:
        if path.suffix.lower() == ".toml":
            return _toml_creatures(path, system_id, language)
        roster = read_roster(system_named(system_id).new_state(), path, language)
    except Refusal as refusal:
        return refusal
    sheets = roster.sheets(roster.select(bare="skip"))
    return [Creature([NAME.of(sheet)], partial(_ready_sheet, sheet)) for sheet in sheets]


def _toml_creatures(path: Path, system_id: str, language: Language) -> list[Creature]:
    text = read_text(path, language.code).text
    with located(path):
        rules, tables = split_roster(load_toml(text))
        creatures = [
            Creature(names_of(table, language), partial(_toml_sheet, path, table, language))
            for table in (tables if rules in (None, system_id) else ())
        ]
        if not all(creature.names for creature in creatures):
            raise Refusal(msg("The name is missing."))
    return creatures


def _toml_sheet(path: Path, table: Table, language: Language, state: State) -> Command:
    with located(path):
        return read_sheet(state, table, 1, language)


def _ready_sheet(sheet: Command, state: State) -> Command:
    return sheet
