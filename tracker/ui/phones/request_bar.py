"""The rows above the board that show what a player has asked for."""

from textual.app import ComposeResult
from textual.widget import Widget

from rules.core.model.command import Command
from rules.dice.typed_faces import SLOT_IDS
from rules.text import Text, dotted, fold, listing, msg
from tracker.language.formatter import write
from tracker.present.terms import names_in_brief
from tracker.session.preview import Preview, preview
from tracker.session.session import Session
from tracker.ui.app import InTracker
from tracker.ui.keymap import Hint
from tracker.ui.keys.table import shortcuts
from tracker.ui.lines import apart, highlighted
from tracker.ui.styles import Spans
from tracker.ui.widgets.hints import HintBar
from tracker.ui.widgets.panel import Drawing
from tracker.web.inbox import Inbox
from tracker.web.request import Request
from tracker.web.site import PageOwner


class RequestBar(InTracker, Widget):
    """Shows the first waiting request. It never takes the focus, so the game master can go on typing."""

    DEFAULT_CSS = "RequestBar { dock: top; height: 3; display: none; }"

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        # The request that the keys act on.
        self.request: Request | None = None
        # With no request, they act on the pages of another campaign that are waiting for these seats.
        self.strays: list[PageOwner] = []
        self._heading: tuple[Text, Text] = "", ""
        self._preview = Preview("")

    def compose(self) -> ComposeResult:
        yield from (Drawing(self._lines), HintBar(self._hints))

    def show(self, inbox: Inbox, strays: list[PageOwner]) -> None:
        """Show what is waiting. It is worded now, since the next step may remove someone whom it names."""
        waiting, state = inbox.waiting(), self._session.state
        self.request, self.display = next(iter(waiting), None), bool(waiting or strays)
        self.strays = [] if waiting else strays
        if self.request is None:
            names = {fold(who.name): who.name for who in state.combatants.values()}
            whose = listing(names.get(seat.name, msg("The table")) for seat in dict.fromkeys(strays))
            self._heading = msg("☎ Pages of another fight are waiting: {names}", names=whose), ""
            self._preview = Preview(msg("Accept to bring them into this one."))
            return
        hero, command = state.who(self.request.hero), _as_shown(self.request.command)
        line = write(state, command, self.tracker.language)
        self._preview = preview(self._session, command)
        caught = [state.who(who).name for who in self._preview.caught]
        aside = [
            msg("It reaches: {names}", names=names_in_brief(caught)) if caught[1:] else "",
            msg("rolling…") if inbox.question_of(hero.id) else "",
            msg("and {count} more", count=len(waiting) - 1) if waiting[1:] else "",
        ]
        self._heading = msg("☎ {name} asks: {command}", name=hero.name, command=line), dotted(*aside)

    def _lines(self, width: int, height: int) -> list[Spans]:
        asks, aside = map(self.tr, self._heading)
        heading = apart(((asks, "plain"),), ((aside, "plain"),), width)
        return [highlighted(heading, width), ((self.tr(self._preview.text), self._preview.tone),)]

    def _hints(self) -> list[Hint]:
        accept, change, decline = (
            self.tracker.keymap.hint("request", one.name) for one in shortcuts("request")
        )
        return [accept, decline] if self.strays else [accept, change, decline]


def _as_shown(command: Command) -> Command:
    """Leave out the `roll=?` that stands for “Roll for me”, since it says nothing and hides the odds."""
    return command.without(*(slot for slot in SLOT_IDS if set(command.args.get(slot, ())) == {None}))
