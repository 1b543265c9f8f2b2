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
        """End the active combatant's turn, and pass it on."""

    def pass_on(self, tx: Transaction) -> None:
        """Give the turn to whoever is next, with no end to the last one."""

    def admit(self, tx: Transaction, who: int) -> None:
        """Give a place in the order to someone who has joined a fight that is under way."""

    def dismiss(self, tx: Transaction, who: int) -> None:
        """Tidy up for someone who is about to leave."""

    def order(self, state: State) -> list[int]: ...

    def lane(self, state: State) -> Iterator[LaneEntry]:
        """The turns of this round and the next, in order."""
