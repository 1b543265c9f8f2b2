"""The players' screen. It draws the players' view and has no other way to the encounter."""

from collections.abc import Sequence
from pathlib import Path

from rich.cells import cell_len
from textual.app import ComposeResult

from rules.text import Refusal, listing, msg
from tracker.players.knowledge import Knowledge
from tracker.players.view import CombatantView, PlayersView, players_view
from tracker.storage.reader import SaveReader
from tracker.ui.board.pieces import health_bar
from tracker.ui.keys.table import bindings
from tracker.ui.lines import Translate, apart, fit, fit_name, paragraph
from tracker.ui.styles import Role, Spans
from tracker.ui.view import View
from tracker.ui.widgets.panel import Drawing

POLL_SECONDS = 0.2
_BAR = 10


class WatchScreen(View[None]):
    PLACE = "watch"
    BINDINGS = bindings(PLACE)

    def __init__(self, path: Path) -> None:
        super().__init__()
        self._reader = SaveReader(path)
        self._knowledge = Knowledge(self._reader.history)
        self._view = players_view(self._knowledge)
        self._lost = False

    def compose(self) -> ComposeResult:
        yield Drawing(lambda width, height: _frame(self.tr, self._view, self._lost, width, height))

    def on_mount(self) -> None:
        self.set_interval(POLL_SECONDS, self._poll)

    def _poll(self) -> None:
        was_lost = self._lost
        try:
            changed, self._lost = self._reader.refresh(), False
            if changed:
                if self._knowledge.history is not self._reader.history:
                    self._knowledge = Knowledge(self._reader.history)
                self._view = players_view(self._knowledge)
        except Refusal:
            # The reason names the game master's files, and is not the players' business.
            changed, self._lost = False, True
        if changed or was_lost != self._lost:
            self.redraw()


def _frame(tr: Translate, view: PlayersView, lost: bool, width: int, height: int) -> Sequence[Spans]:
    whose = msg("{name}'s turn", name=view.active.name) if view.active else ""
    turn = listing([msg("Round {round}", round=view.round), whose], " · ")
    now = msg("Waiting for the save…") if lost else turn if view.round else ""
    rule: Spans = (("─" * width, "frame"),)
    room = max(1, (height - 3) * 2 // 3)
    shown = view.combatants if len(view.combatants) <= room else _foremost(view.combatants, room - 1)
    left_out = len(view.combatants) - len(shown)
    more: list[Spans] = [((tr(msg("… and {count} more", count=left_out)), "muted"),)] if left_out else []
    names = min(width // 3, max((cell_len(who.name) for who in shown), default=0))
    log = [
        line
        for index, told in enumerate(view.log, 1)
        for line in paragraph(tr(told), width, "strong" if index == len(view.log) else "muted", indent=2)
    ]
    header = apart((), ((tr(now), "active"),), width)
    lines = [header, rule, *(_row(tr, who, names) for who in shown), *more, rule]
    return lines + log[max(0, len(log) - (height - len(lines))) :]


def _foremost(shown: Sequence[CombatantView], room: int) -> list[CombatantView]:
    """As many as fit, in their order: the active one, the party, then the foes who are up and act soonest."""
    active = next((index for index, who in enumerate(shown) if who.active), 0)

    def precedence(index: int) -> tuple[bool, bool, bool, int]:
        who = shown[index]
        return not who.active, not who.in_party, who.down, (index - active) % len(shown)

    return [shown[index] for index in sorted(sorted(range(len(shown)), key=precedence)[:room])]


def _row(tr: Translate, who: CombatantView, names: int) -> Spans:
    role: Role = "active" if who.active else "muted" if who.down else "party" if who.in_party else "foe"
    if who.share is None:
        health: Spans = ((fit(tr(who.health), _BAR + 11), "muted" if who.down else "plain"),)
    else:
        health = (*health_bar(who.share, _BAR), (fit(tr(who.health), 10), "plain"))
    name = f"{'▶' if who.active else ' '} {fit_name(tr(who.name), names)}  "
    marks = listing([*who.conditions, *(badge.text for badge in who.badges)])
    return ((name, role), *health, (tr(marks), "warning"))
