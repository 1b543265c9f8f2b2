"""An open encounter. It answers commands, and writes an answer to the save once it is committed."""

from collections.abc import Callable, Sequence

from attrs import evolve

from rules.core.model.command import Command
from rules.core.model.state import State
from rules.dice.roller import DieNeeded
from rules.dice.typed_faces import Throw
from rules.text import Refusal, Text, msg
from tracker.history.tree import History
from tracker.i18n import Language
from tracker.language.parser import parse
from tracker.session.answers import AmendmentAnswer, Answer, DieRequest, ExportAnswer, MoveAnswer, StepAnswer
from tracker.session.context import Context
from tracker.session.verbs import answer_to
from tracker.storage.folder import Folder
from tracker.storage.writer import SaveWriter


class Session:
    def __init__(self, save: SaveWriter, folder: Folder, language: Language) -> None:
        self.save = save
        self.folder = folder
        # The language of library entries and exported files.
        self.language = language
        self.version = 0
        # Each is called with every answer that has changed the history.
        self.subscribers: list[Callable[[Answer], None]] = []

    @property
    def history(self) -> History:
        return self.save.history

    @property
    def state(self) -> State:
        return self.save.history.state

    @property
    def context(self) -> Context:
        return Context(self.history, self.folder, self.language, self.save.path)

    def notices(self) -> list[Text]:
        """What the user should be told on opening."""
        if self.save.torn_tail is None:
            return []
        path = str(self.save.torn_tail)
        return [msg("The last command had not been written whole. Its remains are in {path}.", path=path)]

    def close(self) -> None:
        self.save.close()

    def parse(self, line: str) -> Command:
        return parse(self.state, line)

    def execute(self, line: str) -> Answer:
        """Answer a line and commit it at once, as in a script, where nobody can be asked for a die."""
        return self.commit(evolve(answer_to(self.context, self.parse(line)), version=self.version))

    def propose(self, command: Command, throws: Sequence[Throw] = ()) -> Answer | DieRequest:
        """Answer a command without committing it. `throws` are the replies to its `DieRequest`s so far."""
        try:
            return evolve(answer_to(evolve(self.context, throws=throws), command), version=self.version)
        except DieNeeded as need:
            return DieRequest(command, need, throws)

    def commit(self, answer: Answer) -> Answer:
        if answer.version != self.version:
            raise Refusal(msg("The encounter has changed since that was worked out. Try it again."))
        if isinstance(answer, ExportAnswer):
            answer.write()
        elif isinstance(answer, StepAnswer | MoveAnswer | AmendmentAnswer) and answer.record:
            self.save.append(answer.record)
            self.version += 1
            if isinstance(answer, StepAnswer):
                self.history.remember(self.history.line[-1], answer.after)
            for subscriber in self.subscribers:
                subscriber(answer)
        return answer
