"""The whole board, as the fight and the replay both show it."""

from collections.abc import Callable

from textual.geometry import NULL_OFFSET, NULL_SPACING, Region, Size
from textual.layout import ArrangeResult, Layout, WidgetPlacement
from textual.widget import Widget

from rules.core.protocol.system import system_of
from rules.text import Text, dotted, msg, spaced
from tracker.ui.app import InTracker
from tracker.ui.battlefield.panel import BattlefieldPanel
from tracker.ui.board.lane import Lane
from tracker.ui.board.log import Log
from tracker.ui.board.model import BoardModel
from tracker.ui.board.reactions import reaction_line
from tracker.ui.board.roster import RosterPanel
from tracker.ui.board.space import Claim, PanelColumn, regions
from tracker.ui.board.status import Status
from tracker.ui.board.turn import TurnPanel
from tracker.ui.lines import apart
from tracker.ui.styles import Spans
from tracker.ui.widgets.panel import ROOMY_HEIGHT, Drawing, Panel

# From this width on, the log has a column of its own.
_THREE_COLUMNS = 170
_STATUS_ROWS = 10


class Board(InTracker, Widget):
    """The header, the lane, and under those the panels that share the room by need."""

    # The panels cover it, so it need not be painted beneath them.
    BLANK = True

    def __init__(self, model: BoardModel, mode: Callable[[], Text]) -> None:
        """`mode` gives the words with which the header ends."""
        self.model = model
        self._title, self._lane = Drawing(lambda width, _: [self._header(mode(), width)]), Lane(model)
        self._turn, self._roster = TurnPanel(model), RosterPanel(model)
        self._log, self._status = Log(model), Status(model)
        self._field = BattlefieldPanel(model)
        self._offered = Drawing(self._reaction)
        self._placed: dict[Panel, Region] = {}
        # The most that each has wanted with this many combatants. Panels that shrank again would jump about
        # from turn to turn, and each jump costs a repaint of the whole screen.
        self._wanted: dict[Panel, int] = {}
        self._headcount = 0
        self._by_need = _ByNeed(self._place)
        head = self._title, self._lane, self._offered
        super().__init__(*head, self._turn, self._roster, self._log, self._status, self._field)

    @property
    def layout(self) -> Layout:
        return self._by_need

    def refit(self) -> None:
        """Lay the panels out again, if their needs have changed."""
        if self._placed and self._regions(self.region.size) != self._placed:
            # A widget's own arrangement is kept until one of its children asks for a layout.
            self._turn.refresh(layout=True)

    def _place(self, size: Size) -> dict[Panel, Region]:
        self._placed = self._regions(size)
        return self._placed

    def _regions(self, size: Size) -> dict[Panel, Region]:
        is_roomy = self.app.size.height >= ROOMY_HEIGHT
        has_offer = bool(self.model.state.reactions) and self.model.pinned is None
        head = {self._title: 1, self._lane: 5 if is_roomy else 3, self._offered: int(has_offer)}
        return regions(head, self._columns(size, 2 if is_roomy else 1), *size)

    def _columns(self, size: Size, frame: int) -> list[PanelColumn[Panel]]:
        if self._headcount != len(self.model.everyone):
            self._headcount, self._wanted = len(self.model.everyone), {}

        def claim(panel: Panel, least: int, wanted: int, weight: int) -> dict[Panel, Claim]:
            self._wanted[panel] = max(wanted, self._wanted.get(panel, 0))
            return {panel: Claim(least + frame, self._wanted[panel] + frame, weight)}

        turn = claim(self._turn, 4, self._turn.rows_wanted, 3)
        log = claim(self._log, 4, size.height, 2)
        roster = claim(self._roster, 3, self._roster.rows_wanted, 4)
        status = claim(self._status, 2, _STATUS_ROWS, 1)
        field: dict[Panel, Claim] = {}
        if self.model.has_field:
            field = claim(self._field, 4, self._field.rows_wanted - frame, 3)
        # Rules with no attacks have no columns of odds, so the roster's names can have that room.
        spare = 0 if system_of(self.model.state).tactic else 4
        if size.width < _THREE_COLUMNS:
            return [PanelColumn(27 - spare, turn | log), PanelColumn(23 + spare, roster | field | status)]
        return [
            PanelColumn(25 - spare, turn | status),
            PanelColumn(25, log),
            PanelColumn(25 + spare, roster | field),
        ]

    def _reaction(self, width: int, height: int) -> list[Spans]:
        model = self.model
        if model.reaction is None:
            return []
        keys = [self.tracker.keymap.hint("fight", name) for name in ("react", "next_reaction")]
        return [reaction_line(self.tr, model.state, model.reaction, model.reaction_index, keys, width)]

    def _header(self, mode: Text, width: int) -> Spans:
        history, state = self.model.history, self.model.state
        # Any step after an undo starts a branch, which matters only to someone who is looking back.
        looks_back = self.model.pinned is not None and len(history.branches) > 1
        branch = msg("branch {number}", number=history.branch.number) if looks_back else ""
        when = msg("Round {round}", round=state.fight.round) if state.fight.round else ""
        hours = msg("hour {hours}", hours=state.hours) if state.hours else ""
        where = dotted(when, hours, branch, msg("step {step}", step=self.model.at), mode)
        title: Spans = (
            (f"{self.tr(history.title)} ", "strong"),
            (self.tr(spaced("·", state.book_name or system_of(state).title)), "muted"),
        )
        return apart(title, ((self.tr(where), "plain"),), width)


class _ByNeed(Layout):
    """Puts each panel where `place` says. Textual's grid cannot give columns different row heights."""

    name = "by need"

    def __init__(self, place: Callable[[Size], dict[Panel, Region]]) -> None:
        self._place = place

    def arrange(
        self, parent: Widget, children: list[Widget], size: Size, greedy: bool = True
    ) -> ArrangeResult:
        return [
            WidgetPlacement(region, NULL_OFFSET, NULL_SPACING, panel)
            for panel, region in self._place(size).items()
        ]
