"""The home screen: campaigns, saved encounters and the examples, and the care of them."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from textual.app import ComposeResult

from rules.text import Refusal, Text, dotted, msg
from tracker.campaign import manage
from tracker.campaign.campaign import Campaign, read_campaign
from tracker.i18n import Language
from tracker.storage.folder import Folder, SaveInfo
from tracker.storage.manage import duplicate, rename
from tracker.ui.dialogs.ask import Ask
from tracker.ui.dialogs.help import HelpDialog
from tracker.ui.dialogs.picker import Picker
from tracker.ui.home.background import BackgroundReader
from tracker.ui.home.descriptions import encounter_count, last_played, rules_title
from tracker.ui.home.entrances import Entrances
from tracker.ui.home.pages import HomePages, HomeRow, Subject
from tracker.ui.home.panels import FactsPanel, Welcome
from tracker.ui.keymap import Hint
from tracker.ui.lines import apart, paragraph
from tracker.ui.screens.settings import SettingsDialog
from tracker.ui.styles import Spans
from tracker.ui.view import View
from tracker.ui.widgets.hints import HintBar
from tracker.ui.widgets.panel import Drawing
from tracker.ui.widgets.row_list import ListRow, RowList


class HomeScreen(View[None], keys="home"):
    def __init__(self, came_from: Path | None = None) -> None:
        """Open at the front page or, on coming from a campaign's encounter, at that campaign's page."""
        super().__init__()
        self.list = RowList[Callable[[], object]](can_focus=False)
        self._welcome = Welcome(rows=6)
        self._came_from = came_from
        self._said: Text = ""
        self._worded_in: Language | None = None
        # The campaign whose page is shown, or None on the front page.
        self._campaign: Campaign | None = None
        self._reader = BackgroundReader(self, self._reword)

    @property
    def _entrances(self) -> Entrances:
        return Entrances(self.tracker, partial(self._done, msg("Recovered.")))

    def compose(self) -> ComposeResult:
        yield Drawing(self._header, id="header")
        yield self._welcome
        yield self.list
        yield FactsPanel(lambda: self.list.current)
        yield Drawing(self._notice, id="notice")
        yield HintBar(self._hints)

    def on_mount(self) -> None:
        if self._came_from and (campaign := self.tracker.folder.campaign_of(self._came_from)):
            self._show(campaign, campaign.path / self._came_from.name)
        else:
            self._show(None)

    def on_option_list_option_selected(self) -> None:
        self.tracker.in_turn(self.action_open)

    def action_down(self) -> None:
        self.list.action_cursor_down()

    def action_up(self) -> None:
        self.list.action_cursor_up()

    def action_open(self) -> None:
        if self.is_active and self.list.current and self.list.current.value:
            self.list.current.value()

    def action_front_page(self) -> None:
        if self._campaign:
            self._said = ""
            self._show(None, self._campaign.folder.path)

    def action_new(self) -> None:
        self._entrances.new_encounter(self._campaign)

    def action_new_campaign(self) -> None:
        self._entrances.new_campaign()

    def action_carry(self) -> None:
        self._entrances.with_party_of(self._selected())

    def action_rename(self) -> None:
        def rename_campaign(campaign: Folder, name: str) -> Path:
            return manage.rename_campaign(self.tracker.folder, campaign, name).path

        if isinstance(thing := self._thing, Folder):
            ask = Ask(msg("The campaign's name"), partial(rename_campaign, thing), thing.title)
        else:
            ask = Ask(msg("Title"), partial(rename, self._selected().path), self._selected().title)
        self.tracker.open(ask, partial(self._done, ""))

    def action_duplicate(self) -> None:
        self._done(
            msg("The copy has dice of its own."), duplicate(self._selected().path, self.tracker.language)
        )

    def action_play_again(self) -> None:
        copy = manage.play_again(self._selected().path, self.tracker.language)
        self._done(msg("The copy is as it was prepared, with dice of its own."), copy)

    def action_to_campaign(self) -> None:
        save, folder = self._selected(), self.tracker.folder

        def move(target: Folder) -> None:
            self._done(msg("Moved."), manage.move(folder, save, target))

        own = folder.campaign_of(save.path)
        rows: list[HomeRow] = [
            ListRow(one.title, partial(move, one), encounter_count(len(one.files())))
            for one in folder.campaigns()
            if one != own
        ]
        rows.append(ListRow(msg("New campaign…"), partial(self._entrances.ask_campaign_name, move)))
        if own:
            rows.append(ListRow(msg("Out of the campaign"), partial(move, folder)))
        self.tracker.open(Picker(msg("Move “{title}” to", title=save.title), rows), lambda act: act())

    def action_delete(self) -> None:
        thing, folder = self._thing, self.tracker.folder
        if isinstance(thing, Folder):
            manage.move_campaign(thing, folder.campaign_bin)
        else:
            manage.delete(folder, (thing := self._selected()).path)
        self._done(
            msg("“{title}” is deleted. {key} restores it.", title=thing.title, key=self.hint("restore")[0])
        )

    def action_restore(self) -> None:
        folder = self.tracker.folder

        def restore_campaign(campaign: Folder) -> None:
            self._said = msg("Restored.")
            self._show(None, manage.move_campaign(campaign, folder).path)

        def restore_encounter(save: SaveInfo) -> None:
            self._done(msg("Restored."), manage.restore(folder, save))

        rows: list[HomeRow] = [
            ListRow(
                one.title,
                partial(restore_campaign, one),
                dotted(msg("a whole campaign"), encounter_count(len(one.files()))),
            )
            for one in folder.campaign_bin.campaigns()
        ]
        for save in folder.bin.all_encounters():
            campaign = folder.bin.campaign_of(save.path)
            detail = dotted(rules_title(save), campaign.title if campaign else "", save.path.stem)
            rows.append(ListRow(save.title, partial(restore_encounter, save), detail, last_played(save)))
        if not rows:
            raise Refusal(msg("Nothing has been deleted."))
        self.tracker.open(Picker(msg("Restore"), rows), lambda act: act())

    def action_settings(self) -> None:
        self.tracker.open(SettingsDialog())

    def action_help(self) -> None:
        self.tracker.open(HelpDialog(*self.PLACES))

    def redraw(self) -> None:
        if self.list.choices and self._worded_in != self.tracker.language:
            self._done(self._said)
        super().redraw()

    def _turn_to(self, campaign: Folder) -> None:
        self._said, self.list.highlighted = "", None
        self._show(campaign)

    def _done(self, said: Text, select: Path | None = None) -> None:
        """Show a message, and list the page that the save `select` is on, or else the same page again."""
        self._said = said
        shown = self._campaign.folder if self._campaign else None
        self._show(self.tracker.folder.campaign_of(select) if select else shown, select)

    def _show(self, campaign: Folder | None, select: Path | None = None) -> None:
        self._reader.forget_campaigns()
        self._worded_in = self.tracker.language
        self._campaign = read_campaign(campaign) if campaign and campaign.files() else None
        pages = HomePages(self.tracker, self._entrances, self._reader, self._turn_to)
        rows = list(pages.of_campaign(self._campaign) if self._campaign else pages.front(self._commands()))
        paths = {thing.path: index for index, row in enumerate(rows) if (thing := _thing_of(row))}
        self._welcome.display = not paths
        self.list.offer(rows, paths.get(select, self.list.highlighted) if select else self.list.highlighted)

    def _commands(self) -> Iterator[HomeRow]:
        folder = self.tracker.folder
        if folder.bin.files() or folder.bin.campaigns() or folder.campaign_bin.campaigns():
            about = msg("A deleted encounter or campaign is never erased, and goes back to where it was.")
            yield ListRow(msg("Restore what was deleted…"), self.action_restore, about=about)
        yield ListRow(msg("Settings…"), self.action_settings, about=msg("The language and the theme."))

    def _reword(self) -> None:
        # Replacing any one prompt has the list draw all its rows again, and it keeps its place.
        self.list.replace_option_prompt_at_index(0, self.list.get_option_at_index(0).prompt)
        self.redraw()

    @property
    def _thing(self) -> SaveInfo | Folder | None:
        return _thing_of(self.list.current) if self.list.current else None

    def _selected(self) -> SaveInfo:
        if not isinstance(self._thing, SaveInfo):
            raise Refusal(msg("Select a saved encounter first."))
        return self._thing

    def _header(self, width: int, height: int) -> list[Spans]:
        name = self.tr(msg("Encounter tracker"))
        status: Spans = ((self.tr(self.tracker.status), "plain"),)
        if self._campaign is None:
            return [apart(((name, "strong"),), status, width)]
        title, system = self.tr(self._campaign.folder.title), self.tr(rules_title(self._campaign))
        return [apart(((f"{name} › ", "muted"), (title, "strong"), (f" · {system}", "muted")), status, width)]

    def _notice(self, width: int, height: int) -> list[Spans]:
        if self.problem:
            return paragraph(self.tr(self.problem), width, "bad")
        if self._said:
            return paragraph(self.tr(self._said), width, "warning")
        folder = self._campaign.folder if self._campaign else self.tracker.folder
        return paragraph(self.tr(str(folder.path)), width, "muted")

    def _hints(self) -> list[Hint]:
        names = ["open", "front_page", "new"] if self._campaign else ["open"]
        if isinstance(self._thing, SaveInfo):
            care = ("play_again", "carry") if self._campaign else ("carry", "to_campaign")
            names += [*care, "rename", "duplicate", "delete"]
        elif self._thing:
            names += ["rename", "delete"]
        names += ["new", "new_campaign", "settings", "quit", "help"]
        return list(map(self.hint, dict.fromkeys(names)))


def _thing_of(row: HomeRow) -> SaveInfo | Folder | None:
    return row.subject.thing if isinstance(row.subject, Subject) else None
