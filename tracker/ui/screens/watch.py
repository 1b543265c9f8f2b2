"""The players' screen. It draws the players' view and has no other way to the encounter."""

from collections.abc import Sequence
from pathlib import Path

from rich.cells import cell_len
from textual.app import ComposeResult

from rules.text import Refusal, listing, msg
from tracker.i18n import tr
from tracker.present.players import Figure, PlayersView, players_view
from tracker.storage.reader import SaveReader
from tracker.ui import keys
from tracker.ui.board.pieces import health_bar
from tracker.ui.lines import apart, fit, fit_name, paragraph, span
from tracker.ui.screens.base import View
from tracker.ui.styles import Role, Spans
from tracker.ui.widgets.panel import Drawing

POLL_SECONDS = 0.2
_BAR = 10


class WatchScreen(View):
    SHORTCUTS = keys.WATCH

    def __init__(self, path: Path) -> None:
        super().__init__()
        self._reader = SaveReader(path)
        self._view = players_view(self._reader.history)
        self._lost = False

    def compose(self) -> ComposeResult:
        yield Drawing(lambda width, height: _frame(self._view, self._lost, width, height))

    def on_mount(self) -> None:
        self.set_interval(POLL_SECONDS, self._poll)

    def _poll(self) -> None:
        was_lost = self._lost
        try:
            changed, self._lost = self._reader.refresh(), False
            if changed:
                self._view = players_view(self._reader.history)
        except Refusal:
            # The reason names the game master's files, and is not the players' business.
            changed, self._lost = False, True
        if changed or was_lost != self._lost:
            self.redraw()


def _frame(view: PlayersView, lost: bool, width: int, height: int) -> Sequence[Spans]:
    turn = listing([msg("Round {round}", round=view.round), msg("{name}'s turn", name=view.turn)], " · ")
    now = msg("Waiting for the save…") if lost else turn if view.round else ""
    rule: Spans = (("─" * width, "frame"),)
    room = max(1, (height - 3) * 2 // 3)
    figures = view.figures if len(view.figures) <= room else _foremost(view.figures, room - 1)
    left_out = len(view.figures) - len(figures)
    more: list[Spans] = [(span(msg("… and {count} more", count=left_out), "muted"),)] if left_out else []
    names = min(width // 3, max((cell_len(figure.name) for figure in figures), default=0))
    log = [
        line
        for index, told in enumerate(view.log, 1)
        for line in paragraph(told, width, "strong" if index == len(view.log) else "muted", indent=2)
    ]
    header = apart((span(view.title, "strong"),), (span(now, "active"),), width)
    lines = [header, rule, *(_row(figure, names) for figure in figures), *more, rule]
    return lines + log[max(0, len(log) - (height - len(lines))) :]


def _foremost(figures: Sequence[Figure], room: int) -> list[Figure]:
    """As many as fit, in their order: the active one, the party, then the foes who are up and act soonest."""
    active = next((index for index, figure in enumerate(figures) if figure.active), 0)

    def precedence(index: int) -> tuple[bool, bool, bool, int]:
        figure = figures[index]
        return not figure.active, not figure.in_party, figure.down, (index - active) % len(figures)

    return [figures[index] for index in sorted(sorted(range(len(figures)), key=precedence)[:room])]


def _row(figure: Figure, names: int) -> Spans:
    role: Role = (
        "active" if figure.active else "muted" if figure.down else "party" if figure.in_party else "foe"
    )
    if figure.share is None:
        health: Spans = ((fit(tr(figure.health), _BAR + 11), "muted" if figure.down else "plain"),)
    else:
        health = (*health_bar(figure.share, _BAR), (fit(tr(figure.health), 10), "plain"))
    name = f"{'▶' if figure.active else ' '} {fit_name(tr(figure.name), names)}  "
    return ((name, role), *health, span(figure.conditions, "warning"))
