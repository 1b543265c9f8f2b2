"""The dialog that starts the players' pages, and shows each one's address and QR code."""

from collections.abc import Iterable, Sequence

from textual.containers import Horizontal
from textual.widget import Widget

from rules.text import Text, msg
from tracker.storage.settings import ACCEPT, ASK
from tracker.ui.command_runner import CommandRunner
from tracker.ui.cycling import next_in
from tracker.ui.dialogs.dialog import Dialog
from tracker.ui.dialogs.text import TextDialog
from tracker.ui.keymap import Hint, paired
from tracker.ui.lines import apart, highlighted, paragraph, window
from tracker.ui.phones.hosting import Hosting
from tracker.ui.phones.qr_code import QrCode
from tracker.ui.styles import Spans
from tracker.ui.widgets.panel import Drawing
from tracker.web.addresses import hosts_for_phones, network_note
from tracker.web.site import PageOwner

_SEATS_SHOWN = 7
_ROWS = 21


def open_phones(runner: CommandRunner) -> None:
    app, hosts = runner.app, hosts_for_phones()
    hosting = app.phones if isinstance(app.phones, Hosting) else Hosting(app, hosts[0])
    app.open(PhonesDialog(hosting, hosts))


class PhonesDialog(Dialog[None], keys="phones"):
    """Shows each page's code. It hides the board and any unseen hero, so that the players may look at it."""

    DEFAULT_CSS = """
    PhonesDialog #page { height: 1fr; padding-left: 1; align-vertical: middle; }
    PhonesDialog #page > Panel { width: 1fr; margin-left: 1; }
    """

    def __init__(self, hosting: Hosting, hosts: Sequence[str]) -> None:
        super().__init__(msg("The players' pages"))
        self._hosting, self._hosts = hosting, hosts
        site = hosting.site
        heroes = {seat: name for seat, who in site.heroes.items() if (name := site.public_name(who))}
        self._names: dict[PageOwner, Text] = {site.table: msg("The table"), **heroes}
        self._seat, self._address, self._code = site.table, hosting.server.address(site.table), QrCode()

    def contents(self) -> Iterable[Widget]:
        yield Horizontal(self._code, Drawing(self._lines), id="page")

    def rows_wanted(self, width: int) -> int:
        return _ROWS

    def hints(self) -> list[Hint]:
        hosts = ["switch_host"] if len(self._hosts) > 1 else []
        names = ("replace_key", "switch_requests", "stop", *hosts, "close")
        return [paired(self.hint("select(-1)"), self.hint("select(1)")), *map(self.hint, names)]

    def on_mount(self) -> None:
        self.styles.background = self.app.get_css_variables()["background"]
        self._show(self._seat)

    def action_select(self, direction: int) -> None:
        self._show(next_in(list(self._names), self._seat, direction))

    def action_replace_key(self) -> None:
        def replace(_: object) -> None:
            self._hosting.site.replace_key(self._seat)
            self._show(self._seat)

        warning = msg("The old address will open nothing, and its open pages will close.")
        heading = msg("{name}: a new address?", name=self._names[self._seat])
        self.tracker.open(TextDialog(heading, [warning], accept=msg("replace")), replace)

    def action_switch_requests(self) -> None:
        self.tracker.change_setting("requests", ACCEPT if self.tracker.settings.requests == ASK else ASK)

    def action_switch_host(self) -> None:
        was = self._hosting.server.host
        if (following := next_in(self._hosts, was)) != was:
            self._hosting.move_to(following)
            self._show(self._seat)

    def action_stop(self) -> None:
        self._hosting.stop()
        self.action_close()

    def _show(self, seat: PageOwner) -> None:
        self._seat, self._address = seat, self._hosting.server.address(seat)
        self._code.show(self._address)

    def _lines(self, width: int, height: int) -> list[Spans]:
        seats = list(self._names)
        top = window(len(seats), seats.index(self._seat), _SEATS_SHOWN)
        host, slash, key = self._address.removeprefix("http://").partition("/")
        address = [host + slash + key, ""] if len(host + slash + key) <= width else [host + slash, key]
        if self.tracker.settings.requests == ACCEPT:
            requests = msg("A lawful action on a hero's own turn is done at once.")
        else:
            requests = msg("Every request waits for your key.")
        return [
            (),
            *(self._row(seat, width) for seat in seats[top : top + _SEATS_SHOWN]),
            (),
            *(((part, "key"),) for part in address),
            (),
            *paragraph(self.tr(requests), width),
            (),
            *self.note(network_note(self._hosting.server.host), width),
        ]

    def _row(self, seat: PageOwner, width: int) -> Spans:
        state = self.tr(msg("● open")) if seat in self._hosting.server.visitors else ""
        mark = "›" if seat == self._seat else " "
        row = apart(((f"{mark} {self.tr(self._names[seat])}", "plain"),), ((state, "good"),), width)
        return highlighted(row, width) if seat == self._seat else row
