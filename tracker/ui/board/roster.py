"""The roster: everyone's health and conditions, a row each."""

from collections.abc import Sequence

from rich.cells import cell_len

from rules.core.model.combatant import Combatant
from rules.text import msg, signed
from tracker.present.terms import hit_points
from tracker.ui.board.model import BoardModel
from tracker.ui.board.pieces import health_bar, name_role
from tracker.ui.lines import fit_name, window
from tracker.ui.styles import Spans
from tracker.ui.widgets.panel import Panel


class Roster(Panel):
    framed = True

    def __init__(self, model: BoardModel) -> None:
        super().__init__()
        self.model = model
        self._first = 0

    def draw(self, width: int, height: int) -> Sequence[Spans]:
        everyone, selected = self.model.everyone, self.model.selected
        self._first = window(len(everyone), self.model.selected_index, height, self._first)
        visible = everyone[self._first : self._first + height]
        self.heading = self.tr(msg("Roster"))
        self.aside = (
            f"{self._first + 1}–{self._first + len(visible)} / {len(everyone)}"
            if len(everyone) > height
            else ""
        )
        names = min(max((cell_len(who.name) for who in visible), default=0), width // 3)
        points = max((len(hit_points(who)) for who in visible), default=0)
        return [self._row(who, who is selected, names, points, 10 if width > 54 else 5) for who in visible]

    def clicked(self, x: int, y: int, times: int) -> object:
        if self._first + y >= len(self.model.everyone):
            return None
        self.model.select(self.model.everyone[self._first + y].id)
        self.tracker.view.redraw()
        return self.screen.run_action("act") if times > 1 and self.model.pinned is None else None

    def wheeled(self, direction: int) -> None:
        if 0 <= self.model.selected_index + direction < len(self.model.everyone):
            self.model.select_next(direction)
            self.tracker.view.redraw()

    def _row(self, who: Combatant, selected: bool, names: int, points: int, cells: int) -> Spans:
        model = self.model
        earlier = model.earlier(who)
        change = "" if earlier is None else signed(who.hp - earlier.hp) if who.hp != earlier.hp else "Δ"
        return (
            ("▶" if who.id == model.state.fight.turn else " ", "active"),
            ("●" if who.id in model.marked else "›" if selected else " ", "key"),
            (fit_name(self.tr(who.name), names), "chosen" if selected else name_role(who)),
            (" ", "plain"),
            *health_bar(who.hp / who.max_hp, cells),
            (" " * (points - len(hit_points(who))), "frame"),
            (f"{hit_points(who)} ", "plain"),
            (change, "chosen"),
            (" " * bool(change), "plain"),
            *model.marks(who, self.tracker.language),
        )
