"""The server's life in the app. It follows the game master from screen to screen, and brings requests in."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from textual.screen import Screen
from textual.worker import Worker

from rules.core.model.command import Command
from rules.core.protocol.system import system_of
from rules.core.syntax.common import BY
from rules.dice.typed_faces import Throw
from rules.text import Refusal, dotted, msg
from tracker.session.answers import DieRequest
from tracker.storage.settings import ACCEPT
from tracker.ui.app import TrackerApp
from tracker.ui.command_runner import CommandRunner
from tracker.ui.dialogs.dialog import Dialog
from tracker.ui.forms.form import CommandForm, open_form
from tracker.ui.phones.repaint import after_the_repaint
from tracker.ui.phones.request_bar import RequestBar
from tracker.web import pages
from tracker.web.addresses import port_for_phones, reachable_as
from tracker.web.listener import listen
from tracker.web.request import Request
from tracker.web.server import Server
from tracker.web.site import Site

_GONE = msg("That request has been taken back, or the fight has moved on.")


class _RequestRunner(CommandRunner):
    """The runner of a form in which a request is being changed. It refuses once that has been taken back."""

    def __init__(self, runner: CommandRunner, request: Request) -> None:
        super().__init__(runner.screen, runner.session, runner.model)
        self.request = request

    def carry_out(
        self, command: Command, accepted: Callable[[], None] = lambda: None, throws: Sequence[Throw] = ()
    ) -> None:
        if not self.request.is_open:
            raise Refusal(_GONE)
        super().carry_out(command, accepted, throws)
        self.request.is_under_way = self.request.is_open


class Hosting:
    """Runs the server for the players' pages. Until `stop`, it is the app's `phones`."""

    def __init__(self, app: TrackerApp, host: str) -> None:
        self.app = app
        self._fight: tuple[CommandRunner, RequestBar] | None = None
        self._is_update_due = False
        self.site = Site(self._update_soon)
        try:
            self._follow_fight()
            # Without a key to give out, there would be nothing to listen for.
            self.site.key_of(self.site.table)
            self._start(host)
        except Refusal:
            self._leave_fight()
            raise
        pages.compile_templates()
        app.phones = self
        app.screen_change_signal.subscribe(app, self._follow_screens)
        self._show_status()

    def move_to(self, host: str) -> None:
        """Move the server to another address. If it cannot listen there, it stays where it was."""
        earlier = self._worker
        self._start(host)
        earlier.cancel()

    def stop(self) -> None:
        self._worker.cancel()
        self.app.screen_change_signal.unsubscribe(self.app)
        self._leave_fight()
        self.app.phones, self.app.status = None, ""

    @property
    def shows_a_request(self) -> bool:
        return self._fight is not None and self._is_on_top and self._fight[1].display

    def decide(self, verdict: str) -> None:
        """Accept, change or decline the request that is shown.

        Unless declined, it stays until its step is made, since a dialog on the way can be cancelled."""
        assert self._fight
        assert self.site.inbox
        runner, bar = self._fight
        if bar.strays:
            if verdict != "change":
                self.server.let_in(bar.strays, may=verdict == "accept")
            return
        if (request := bar.request) is None or request not in self.site.inbox.waiting():
            raise Refusal(_GONE)
        state, command, runner = runner.session.state, request.command, _RequestRunner(runner, request)
        if verdict == "accept":
            runner.carry_out(command, throws=request.throws)
        elif verdict == "decline":
            self.site.inbox.decline(request)
        else:
            takes_by = system_of(state).actions[command.verb].param(BY.id)
            is_aside = takes_by and state.fight.turn != request.hero
            open_form(runner, command.with_args(BY.naming([request.hero])) if is_aside else command)
        bar.show(self.site.inbox, self.server.strays)

    def share_die(self, request: DieRequest, dialog: Dialog[Any]) -> None:
        """Ask a hero's phone for the die that `dialog` asks for. Whichever answers first counts."""
        if self._fight is None or self.site.inbox is None:
            return
        session = self._fight[0].session

        def reply(command: Command, throws: Sequence[Throw]) -> None:
            self.app.in_turn(partial(_answer_for_the_game_master, dialog), session.propose(command, throws))

        heroes = self.site.heroes
        is_asked = self.site.inbox.ask(request, lambda: dialog in self.app.screen_stack, reply)
        if is_asked and any(
            seat in heroes and heroes[seat].id == request.need.who for seat in self.server.visitors
        ):
            dialog.heading = dotted(dialog.heading, msg("the phone is asking too"))

    def _start(self, host: str) -> None:
        listener = listen(host, port_for_phones())
        self.server = Server(self.site, listener, reachable_as(host), partial(after_the_repaint, self.app))
        self._worker: Worker[None] = self.app.run_worker(self._serve(), group="phones")

    async def _serve(self) -> None:
        try:
            await self.server.run()
        except Exception as error:
            # The fight matters more than its pages, and goes on without them.
            problem = msg("The players' pages have failed and are off ({error}).", error=repr(error))
            self.app.in_turn(self._give_up, Refusal(problem))

    def _give_up(self, refusal: Refusal) -> None:
        self.stop()
        raise refusal

    @property
    def _is_on_top(self) -> bool:
        return self._fight is not None and self.app.screen is self._fight[0].screen

    def _follow_screens(self, top: Screen[Any]) -> None:
        try:
            self._follow_fight()
        except Refusal as refusal:
            self.app.in_turn(self._give_up, refusal)

    def _follow_fight(self) -> None:
        """Serve the fight that is open now, if any."""
        # Importing the fight's screen would make a circle, so it is known by its runner.
        runner = self.app.screen_stack[1:] and getattr(self.app.screen_stack[1], "runner", None)
        if not self._fight or self._fight[0] is not runner:
            self._leave_fight()
            if isinstance(runner, CommandRunner):
                self._fight = runner, RequestBar(runner.session)
                runner.screen.mount(self._fight[1])
                self.site.play(runner.session)
        elif self.site.inbox:
            # A dialog that has closed may have been asking for a die, or holding a request back.
            self.site.inbox.drop_closed_questions()
            self._update_soon()

    def _leave_fight(self) -> None:
        if self._fight:
            self._fight[1].remove()
            self._fight = None
            self.site.leave()

    def _update_soon(self) -> None:
        if not self._is_update_due:
            self._is_update_due = True
            self.app.run_worker(self._update(), group="phones")

    async def _update(self) -> None:
        # Checking a request draws its hero's page.
        await after_the_repaint(self.app)
        self._is_update_due = False
        if self.app.phones is not self:
            return
        fight, inbox = self._fight, self.site.inbox
        has_requests = fight and inbox and (fight[1].display or inbox.waiting() or self.server.strays)
        if self._show_status() or has_requests:
            self.app.in_turn(self._take_requests)

    def _take_requests(self) -> None:
        if self._fight and self.site.inbox:
            try:
                # A dialog was opened for the encounter as it stood, so nothing changes beneath one.
                if self.app.settings.requests == ACCEPT and self._is_on_top:
                    self.site.inbox.let_through()
            finally:
                self._fight[1].show(self.site.inbox, self.server.strays)
            form = self.app.screen
            if isinstance(form, CommandForm) and isinstance(form.runner, _RequestRunner):
                form.problem = form.problem if form.runner.request.is_open else _GONE
                form.redraw()

    def _show_status(self) -> bool:
        """Put the number of open pages in the header, and say whether that changed it."""
        was, self.app.status = self.app.status, msg("☎ on, {count} open", count=len(self.server.visitors))
        return was != self.app.status


def _answer_for_the_game_master(dialog: Dialog[Any], answer: object) -> None:
    """Close a die's dialog with a phone's answer, unless the game master was quicker."""
    if dialog.is_active:
        dialog.dismiss(answer)
