"""What decides whose turn it is."""

from collections.abc import Iterator
from typing import Protocol

from rules.core.model.state import State
from rules.core.protocol.transaction import Transaction
from rules.core.protocol.views import LaneEntry


class Scheduler(Protocol):
    # Whether each action passes the turn by itself. Then no turn can be held, or moved by hand.
    keeps_time: bool

    def start(self, tx: Transaction) -> None: ...

    def end_turn(self, tx: Transaction) -> None:
        """The active combatant is done: pass the turn on."""

    def pass_on(self, tx: Transaction) -> None:
        """Give the turn to whoever is next, with no end to the last one."""

    def admit(self, tx: Transaction, who: int) -> None:
        """Someone has joined a fight that is under way."""

    def dismiss(self, tx: Transaction, who: int) -> None:
        """Someone is about to leave."""

    def order(self, state: State) -> list[int]: ...

    def lane(self, state: State) -> Iterator[LaneEntry]:
        """The turns of this round and the next, in order."""
