"""What a session says to a command. Nothing has happened until an answer is committed."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from attrs import field, frozen

from rules.core.analysis.odds import Odds
from rules.core.model.command import Command
from rules.core.model.state import State
from rules.core.syntax.numbers import Faces
from rules.core.syntax.param import Scope
from rules.dice.roller import DieNeeded
from rules.dice.typed_faces import Throw
from rules.text import Text
from tracker.history.amend import Revision
from tracker.history.records import Amendment, Move, Step


@frozen(eq=False)
class Answer:
    """The reply to a command. This base class only says something, and changes nothing."""

    lines: Sequence[Text]
    # What `run --json` prints.
    result: Mapping[str, Any] = field(factory=dict)
    # How many commits the session had made when it gave this answer.
    version: int = field(default=0, kw_only=True)


@frozen(eq=False, kw_only=True)
class StepAnswer(Answer):
    """A step that is ready to commit. Its first line is the log's, and the rest are unstored remarks."""

    record: Step
    before: State
    after: State


@frozen(eq=False, kw_only=True)
class MoveAnswer(Answer):
    # None if the cursor is already there.
    record: Move | None


@frozen(eq=False, kw_only=True)
class AmendmentAnswer(Answer):
    """An amendment that is ready to commit. Its lines say all that would change."""

    revision: Revision

    @property
    def record(self) -> Amendment:
        return self.revision.record


@frozen(eq=False, kw_only=True)
class OddsAnswer(Answer):
    odds: Odds


class BranchesAnswer(Answer):
    """The list of branches, with a line for each."""


@frozen(eq=False, kw_only=True)
class ExportAnswer(Answer):
    write: Callable[[], None]


@frozen(eq=False)
class DieRequest:
    """A request for a real die. Propose the command again with the `throws_with` of the reply."""

    command: Command
    need: DieNeeded
    # Those already given for it.
    throws: Sequence[Throw]

    def throws_with(self, state: State, typed: str) -> tuple[Throw, ...]:
        """Add a reply to the throws. It is a total, the faces, or nothing to have the tracker roll."""
        param = Faces(self.need.slot, "")
        faces = param.parse(param.token_in_field(typed.strip() or "?"), Scope(state))
        known = tuple(face for face in faces if face is not None)
        return (*self.throws, known if len(known) > 1 else next(iter(known), None))
