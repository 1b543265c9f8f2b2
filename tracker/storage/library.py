"""The library: the creatures that ship with the tracker, and the game master's own TOML files."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from attrs import frozen

from rules.core.model.command import Command
from rules.core.model.state import State
from rules.core.protocol.system import system_of
from rules.core.syntax.suggestions import ambiguous, matches, some_of, with_advice
from rules.text import Refusal, Text, fold, listing, msg
from tracker.storage.files import explained, load_toml, located, read_text
from tracker.storage.roster_toml import Table, names_of, read_table, split_roster

SHIPPED = Path(__file__).parent.parent / "library"


@frozen(eq=False)
class Creature:
    # The first is in the reader's language; any of them finds it.
    names: list[str]
    path: Path
    table: Table

    def sheet(self, state: State) -> Command:
        with located(self.path):
            return read_table(state, self.table, 1)


class Library:
    """The game master's own entry takes the place of a shipped one with the same name."""

    def __init__(self, state: State, own_folder: Path) -> None:
        self.state = state
        # Files that could not be read. They do not keep the others from being used.
        self.problems: list[Text] = []
        self.creatures: list[Creature] = []
        self._by_name: dict[str, Creature] = {}
        own = sorted(path for path in own_folder.rglob("*") if path.suffix.lower() == ".toml")
        for path in (*own, SHIPPED / f"{system_of(state).id}.toml"):
            try:
                for creature in self._creatures_in(path):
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
        typed = command.args["from"]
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

    def _creatures_in(self, path: Path) -> Iterator[Creature]:
        with explained(path):
            status = path.stat()
        rules, tables = _roster_in(path, status.st_mtime_ns, status.st_size)
        if rules in (None, system_of(self.state).id):
            for table in tables:
                with located(path):
                    if not (names := names_of(table)):
                        raise Refusal(msg("The name is missing."))
                yield Creature(names, path, table)


@lru_cache(maxsize=1024)
def _roster_in(path: Path, changed: int, size: int) -> tuple[str | None, list[Table]]:
    """The time and size are here so that an edited file is read again."""
    text = read_text(path)
    with located(path):
        return split_roster(load_toml(text))
