"""When the game master's reminders fire."""

from rules.core.model.entries import Cue
from rules.core.model.events import CueFired, Unstocked
from rules.core.protocol.transaction import Transaction


def on_turn(tx: Transaction, who: int | None) -> None:
    """Fire the cues of someone's turn, or with None those of the round."""
    for cue in tx.state.stock:
        if (
            type(cue) is Cue
            and cue.who == who
            and cue.hp is None
            and cue.round in (None, tx.state.fight.round)
        ):
            tx.emit(CueFired(cue.text, who))


def on_hurt(tx: Transaction, who: int) -> None:
    for cue in tx.state.stock:
        if type(cue) is Cue and cue.who == who and cue.hp is not None and tx.who(who).hp <= cue.hp:
            tx.emit(CueFired(cue.text, who))
            tx.emit(Unstocked(cue, quiet=True))


def forget(tx: Transaction, who: int) -> None:
    for cue in tx.state.stocked(Cue):
        if cue.who == who:
            tx.emit(Unstocked(cue, quiet=True))
