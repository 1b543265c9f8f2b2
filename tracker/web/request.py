"""What a player has asked to do, from its sending to its end."""

from collections.abc import Sequence
from enum import Enum

from attrs import define

from rules.core.model.command import Command
from rules.core.syntax.common import FORCE, GROUP
from rules.dice.typed_faces import SLOT_IDS, Throw
from rules.text import Refusal, Text, msg
from tracker.players.outlook import Outlook
from tracker.web.snapshot import Snapshot


class RequestStatus(Enum):
    """How a request stands: it waits, and then comes to an end. The value is what its player reads."""

    WAITING = msg("With the game master")
    DONE = msg("Done")
    CHANGED = msg("Done, as the game master changed it")
    DECLINED = msg("The game master has declined that.")
    WITHDRAWN = msg("Taken back")
    TOO_LATE = msg("Too late to take back: it was done")
    LAPSED = msg("The fight has moved on, so that was not done. Choose again.")


@define(eq=False)
class Request:
    # The page's own name for it.
    id: str
    hero: int
    # As it is in the hero's world, and as it is to be played.
    asked: Command
    command: Command
    # The meaning and the summary of its `Outlook`, as its player saw them.
    meaning: str
    summary: Text
    # The stamp of the hero's view when the request was last found to mean the same.
    stamp: str
    status: RequestStatus = RequestStatus.WAITING
    # The end that a step gave it. It is shown once the view changes, or it would tell of an unseen turn.
    played: RequestStatus | None = None
    # The game master has accepted it, and is being asked for dice.
    is_under_way: bool = False
    # The real dice that phones have given for it.
    throws: Sequence[Throw] = ()
    # The session's version when `command` was worked out.
    version: int | None = None

    @property
    def is_open(self) -> bool:
        """Whether the game master has still to decide."""
        return self.status is RequestStatus.WAITING and not self.played

    def review(self, snapshot: Snapshot) -> None:
        """End the request if it was played or no longer means the same, but only once the view changes."""
        if not (self.played or self.is_open) or self.stamp == snapshot.stamp:
            return
        self.stamp = snapshot.stamp
        if self.played:
            self.status, self.played = self.played, None
            return
        try:
            outlook = Outlook(world, world.check(self.asked)) if (world := snapshot.world) else None
        except Refusal:
            outlook = None
        if outlook and outlook.meaning == self.meaning:
            self.asked = outlook.offer.command
        else:
            self.status = RequestStatus.LAPSED

    def withdraw(self) -> None:
        if self.status is RequestStatus.WAITING:
            self.status, self.played = RequestStatus.WITHDRAWN, None
        elif self.status in (RequestStatus.DONE, RequestStatus.CHANGED):
            self.status = RequestStatus.TOO_LATE

    def follow(self, step: Command | None) -> None:
        """Note a committed step, or None for a move through the history.

        Any step that does the same thing plays the request, however the game master came to make it.
        """
        own, was_under_way = self.command, self.is_under_way
        self.throws, self.is_under_way = (), False
        if step is None:
            # The history has been moved through, so a step that was never shown may be undone.
            self.played = None
        if step is None or (step.verb, step.actor) != (own.verb, own.actor):
            return
        if self.is_open and (own.actor or set(GROUP.ids(own)) <= set(GROUP.ids(step))):
            is_same = own.without(FORCE.id, *SLOT_IDS).args.items() <= step.args.items()
            self.played = RequestStatus.DONE if is_same else RequestStatus.CHANGED
        elif self.status is RequestStatus.WITHDRAWN and was_under_way:
            self.played = RequestStatus.TOO_LATE
