"""The whole board, as the fight and the replay both show it."""

from collections.abc import Callable, Iterator

from textual.widget import Widget

from rules.core.protocol.system import system_of
from rules.text import Text, listing, msg, spaced
from tracker.ui.board.lane import Lane
from tracker.ui.board.log import Log
from tracker.ui.board.model import BoardModel
from tracker.ui.board.roster import Roster
from tracker.ui.board.status import Status
from tracker.ui.board.turn import TurnPanel
from tracker.ui.lines import Translate, apart
from tracker.ui.styles import Spans
from tracker.ui.widgets.panel import Drawing


class Board(Widget):
    """The grid of the four panels under the lane."""


def board(tr: Translate, model: BoardModel, mode: Callable[[], Text]) -> Iterator[Widget]:
    def header(width: int, height: int) -> list[Spans]:
        history, state = model.history, model.state
        branch = msg("branch {number}", number=history.branch.number) if len(history.branches) > 1 else ""
        when = msg("Round {round}", round=state.fight.round) if state.fight.round else ""
        hours = msg("hour {hours}", hours=state.hours) if state.hours else ""
        where = listing([when, hours, branch, msg("step {step}", step=model.at), mode()], " · ")
        title: Spans = (
            (f"{tr(history.title)} ", "strong"),
            (tr(spaced("·", system_of(state).title)), "muted"),
        )
        return [apart(title, ((tr(where), "plain"),), width)]

    yield Drawing(header, id="header")
    yield Lane(model)
    yield Board(TurnPanel(model), Roster(model), Log(model), Status(model))
