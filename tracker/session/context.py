"""What answering a command may draw on, and the reading of the files that a command names."""

from collections.abc import Sequence
from pathlib import Path

from attrs import evolve, frozen

from rules.core.commands import party, roster
from rules.core.commands.departure import departure
from rules.core.commands.sheet import SIDE
from rules.core.definitions.defining import BOOK, BOOK_FILE
from rules.core.model.command import Command
from rules.core.model.events import Event
from rules.core.model.state import State
from rules.core.protocol.system import system_of
from rules.dice.typed_faces import Throw
from rules.text import Refusal, Text, msg
from tracker.history.tree import History
from tracker.i18n import Language
from tracker.language.parser import parse
from tracker.storage.files import typed_path
from tracker.storage.folder import Folder
from tracker.storage.reader import SaveReader


@frozen(eq=False)
class Context:
    history: History
    folder: Folder
    language: Language
    # The open save's file.
    path: Path
    # The real dice given so far; None in a script, where an amendment rolls what it lacks.
    throws: Sequence[Throw] | None = None

    def parse_action(self, state: State, line: str) -> Command:
        """Parse the command inside an `amend` or an `odds`, which must be one that makes a step."""
        command = parse(state, line)
        if command.verb not in system_of(state).actions:
            raise Refusal(msg("Only a command that makes a step can go here."))
        return self.with_contents(state, command)[0]

    def with_contents(self, state: State, command: Command) -> tuple[Command, Sequence[Text]]:
        """Read the file that a command names into the command, and give remarks on how it was read."""
        # These are imported when they are needed, so that a start does not wait for the roster formats.
        if command.verb == roster.IMPORT.id and roster.FILE.given(command):
            from tracker.storage.rosters import read_roster

            found = read_roster(state, typed_path(roster.FILE.of(command)), self.language)
            read = command.without(roster.FILE.id, SIDE.id, roster.ONLY.id, roster.BARE.id)
            return evolve(read, parts=found.parts(command)), found.remarks()
        if command.verb == roster.ADD.id and roster.FROM.given(command):
            from tracker.storage.library import Library

            return Library(state, self.folder.library, self.language).fill(command), ()
        if command.verb == BOOK.id and not command.parts:
            from tracker.storage.books import find_book, read_book_for

            path = find_book(self.folder, BOOK_FILE.of(command))
            return evolve(command, parts=read_book_for(state, path, self.language)), ()
        if command.verb == party.BRING.id and not command.party:
            return self._with_party(state, command), ()
        return command, ()

    def _with_party(self, state: State, command: Command) -> Command:
        ids: list[str] = []
        events: list[Event] = []
        for name, heroes in party.sources_of(command):
            source = self._source(state, name)
            ids.append(source.id)
            events += departure(source.state, heroes, source.concealment.hidden)
        return evolve(command.with_args(party.SOURCE_ID.to("\n".join(ids))), party=tuple(events))

    def _source(self, state: State, name: str) -> History:
        path = self.folder.existing(name, near=self.path)
        if path.samefile(self.path):
            raise Refusal(msg("“{name}” is this encounter. Name the one that the party is in.", name=name))
        source = SaveReader(path).history
        require_rules(state.system_id, source.header.rules, name)
        return source


def require_rules(asked: str | None, actual: str, name: str) -> None:
    if asked not in (None, actual):
        problem = msg("“{name}” is played by the rules {actual}, not {asked}.")
        raise Refusal(problem.fill(name=name, actual=actual, asked=str(asked)))
