"""The players' screen. It draws the players' view and has no other way to the encounter."""

from pathlib import Path

from textual.app import ComposeResult

from rules.text import Refusal, msg
from tracker.players.knowledge import Knowledge
from tracker.players.view import players_view
from tracker.storage.reader import SaveReader
from tracker.ui.styles import Spans
from tracker.ui.view import View
from tracker.ui.watch.frame import frame
from tracker.ui.widgets.panel import Drawing

POLL_SECONDS = 0.2


class WatchScreen(View[None], keys="watch"):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self._reader = SaveReader(path)
        self._knowledge = Knowledge(self._reader.history)
        self._view = players_view(self._knowledge)
        self._lost = False

    def compose(self) -> ComposeResult:
        yield Drawing(self._draw)

    def on_mount(self) -> None:
        self.set_interval(POLL_SECONDS, self._poll)

    def _draw(self, width: int, height: int) -> list[Spans]:
        return frame(self.tr, self._view, msg("Waiting for the save…") if self._lost else "", width, height)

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
