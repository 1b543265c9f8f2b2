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
    """On its own it is a statement, which changes nothing."""

    lines: Sequence[Text]
    # What `run --json` prints.
    result: Mapping[str, Any] = field(factory=dict)
    # How many commits the session had made when it gave this answer.
    version: int = field(default=0, kw_only=True)


@frozen(eq=False, kw_only=True)
class StepAnswer(Answer):
    """The first line is the log's, and any others are remarks that are not stored."""

    record: Step
    before: State
    after: State


@frozen(eq=False, kw_only=True)
class MoveAnswer(Answer):
    # None if the cursor is already there.
    record: Move | None


@frozen(eq=False, kw_only=True)
class AmendmentAnswer(Answer):
    """Its lines are all that would change, to be read before it is accepted."""

    revision: Revision

    @property
    def record(self) -> Amendment:
        return self.revision.record


@frozen(eq=False, kw_only=True)
class OddsAnswer(Answer):
    odds: Odds


class BranchesAnswer(Answer):
    """A line for each branch."""


@frozen(eq=False, kw_only=True)
class ExportAnswer(Answer):
    write: Callable[[], None]


@frozen(eq=False)
class DieRequest:
    """The command cannot be decided without a real die. Propose it again with `throws_with` the reply."""

    command: Command
    need: DieNeeded
    # Those already given for it.
    throws: Sequence[Throw]

    def throws_with(self, state: State, typed: str) -> tuple[Throw, ...]:
        """`typed` is the total, or the faces with commas or spaces, or nothing to have it rolled."""
        param = Faces(self.need.slot, "")
        faces = param.parse(param.token_in_field(typed.strip() or "?"), Scope(state))
        known = tuple(face for face in faces if face is not None)
        return (*self.throws, known if len(known) > 1 else next(iter(known), None))
