"""The rows above the board that show what a player has asked for."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.widget import Widget

from rules.text import msg
from tracker.language.formatter import write
from tracker.session.preview import Preview, preview
from tracker.session.session import Session
from tracker.ui.app import InTracker
from tracker.ui.keymap import Hint
from tracker.ui.keys.table import shortcuts
from tracker.ui.lines import apart, highlighted
from tracker.ui.styles import Spans
from tracker.ui.widgets.hints import HintBar
from tracker.ui.widgets.panel import Drawing
from tracker.web.inbox import Request


class RequestBar(InTracker, Widget):
    """It never takes the focus, so the game master can go on typing."""

    DEFAULT_CSS = "RequestBar { dock: top; height: 3; display: none; }"

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        # The one that the keys act on.
        self.request: Request | None = None
        self._asker, self._behind, self._preview = "", 0, Preview("")
        # The command is written against the state that it was weighed in, which may name someone since gone.
        self._state = session.state

    def compose(self) -> ComposeResult:
        yield from (Drawing(self._lines), HintBar(self._hints))

    def show(self, waiting: Sequence[Request]) -> None:
        self.request, self._behind, self._state = (
            next(iter(waiting), None),
            len(waiting) - 1,
            self._session.state,
        )
        if self.request:
            self._asker = self._state.who(self.request.hero).name
            self._preview = preview(self._session, self.request.command)
        self.display = self.request is not None

    def _lines(self, width: int, height: int) -> list[Spans]:
        if self.request is None:
            return []
        line = write(self._state, self.request.command, self.tracker.language)
        asks = self.tr(msg("{name} asks: {command}", name=self._asker, command=line))
        more = self.tr(msg("and {count} more", count=self._behind)) if self._behind else ""
        heading = apart(((f"☎ {asks}", "plain"),), ((more, "plain"),), width)
        return [highlighted(heading, width), ((self.tr(self._preview.text), self._preview.tone),)]

    def _hints(self) -> list[Hint]:
        return [self.tracker.keymap.hint("request", one.name) for one in shortcuts("request")]
