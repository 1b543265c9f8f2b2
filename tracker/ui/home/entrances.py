"""The ways from the home screen into an encounter, with the questions that each asks on the way."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from rules.core.model.state import State
from rules.registry import SYSTEM_IDS, load_system, title_and_summary
from rules.text import Text, msg
from tracker.campaign.campaign import Campaign, Whereabouts, read_campaign
from tracker.campaign.manage import new_campaign
from tracker.campaign.party import Pick, command_to_bring, party_from, picks_of, source_of_party
from tracker.campaign.summary import Stage
from tracker.history.tree import History
from tracker.session import start
from tracker.session.session import Session
from tracker.storage import manage
from tracker.storage.books import books_in, state_from_book
from tracker.storage.folder import Folder, SaveInfo
from tracker.storage.reader import DamagedSave
from tracker.ui.app import TrackerApp
from tracker.ui.dialogs.ask import Ask
from tracker.ui.dialogs.picker import Picker
from tracker.ui.dialogs.text import TextDialog
from tracker.ui.home.descriptions import STAGES, party_health, who_is_in
from tracker.ui.messages import OpenFight
from tracker.ui.widgets.row_list import ListRow

# Makes an empty encounter that has this title.
Maker = Callable[[str], History]


class Entrances:
    """Opens and creates encounters. `recovered` is told of the copy that is made of a damaged save."""

    def __init__(self, app: TrackerApp, recovered: Callable[[Path], None]) -> None:
        self._app, self._recovered = app, recovered

    def open(self, path: Path, enter: Callable[[Session], None] | None = None) -> None:
        app = self._app
        try:
            (enter or self._enter)(start.open_session(app.folder, path, app.language))
        except DamagedSave as damage:
            if not damage.sound:
                raise
            offer = msg("Copy what comes before that line to a new encounter? This file stays as it is.")
            consent = TextDialog(msg("Recover"), [damage.cause, "", offer], accept=msg("accept"))
            app.open(consent, lambda _: self._recovered(manage.recover(path, app.language)[0]))

    def open_file(self) -> None:
        def find(typed: str) -> Path:
            return self._app.folder.existing(os.path.expanduser(typed.strip().strip('"')))  # noqa: PTH111

        about = msg("a path, or an encounter's name in the saves folder")
        self._app.open(Ask(msg("Open a file"), find, about=about), self.open)

    def open_example(self, example: str) -> None:
        self._enter(start.open_example(self._app.folder, example, self._app.language))

    def new_encounter(self, campaign: Campaign | None = None) -> None:
        def ask_title(make: Maker) -> None:
            self._ask_title(make, campaign.folder if campaign else None, self._enter)

        if campaign and campaign.encounters:
            ask_title(partial(start.encounter_like, source=campaign.encounters[0].save.path))
        else:
            self._ask_rules(ask_title)

    def new_campaign(self) -> None:
        def begin(campaign: Folder, make: Maker) -> None:
            self._ask_title(make, campaign, self._enter, msg("The title of its first encounter"))

        self.ask_campaign_name(lambda campaign: self._ask_rules(partial(begin, campaign)))

    def ask_campaign_name(self, then: Callable[[Folder], None]) -> None:
        about = msg("A campaign is a folder of encounters that one party goes through.")
        create = partial(new_campaign, self._app.folder)
        self._app.open(Ask(msg("The campaign's name"), create, about=about), then)

    def with_party_of(self, source: SaveInfo, picks: Sequence[Pick] = ()) -> None:
        """Start a new encounter with another's party. In a campaign it comes by an amendable `bring`."""
        campaign = self._app.folder.campaign_of(source.path)
        if campaign is None:
            self._ask_title(partial(start.encounter_with_party, source=source.path), None, self._enter)
            return
        source_of_party(source)  # Any refusal must come before an empty encounter is made.
        make = partial(start.encounter_like, source=source.path)
        picks = picks or party_from(read_campaign(campaign), source)
        self._ask_title(make, campaign, partial(self._enter_with, picks))

    def settle_tie(self, campaign: Campaign, places: Sequence[Whereabouts]) -> None:
        """Ask which of several copies of the party is the true one, and bring that to another encounter."""

        def ask_where_to(place: Whereabouts) -> None:
            whole = campaign.party_with(place)
            source, picks = place.encounter.save, picks_of(whole)
            enter = partial(self._enter_with, picks)
            rows: list[ListRow[Callable[[], None]]] = [
                ListRow(one.save.title, partial(self.open, one.save.path, enter), who_is_in(one))
                for one in campaign.encounters
                if one.stage is Stage.PREPARED
                and all(one is not other.encounter for other in whole)
                and not campaign.was_left(one)
            ]
            rows.append(ListRow(msg("New encounter…"), partial(self.with_party_of, source, picks)))
            about = msg("It is brought there, and from then on that is the only place where it is.")
            self._app.open(Picker(msg("Where does it go next?"), rows, about), lambda act: act())

        rows = [
            ListRow(one.encounter.save.title, one, party_health(one.heroes), STAGES[one.encounter.stage])
            for one in places
        ]
        self._app.open(Picker(msg("Which is the true party?"), rows), ask_where_to)

    def _ask_rules(self, then: Callable[[Maker], None]) -> None:
        app = self._app
        rows = list(map(_system_row, SYSTEM_IDS))
        if books := books_in(app.folder):
            rows.append(ListRow(msg("Your books")))
            rows += [
                ListRow(one.stem, partial(state_from_book, one, app.language), about=str(one))
                for one in books
            ]
        picker = Picker(msg("Which rules?"), rows)
        app.open(picker, lambda like: then(partial(manage.new_history, like=like())))

    def _ask_title(
        self, make: Maker, campaign: Folder | None, then: Callable[[Session], None], heading: Text = ""
    ) -> None:
        app = self._app

        def create(title: str) -> Session:
            return start.create_session(app.folder, make(title), app.language, campaign=campaign)

        app.open(Ask(heading or msg("Title"), create, app.language.tr(msg("Encounter"))), then)

    def _enter(self, session: Session) -> None:
        self._app.post_message(OpenFight(session))

    def _enter_with(self, picks: Sequence[Pick], session: Session) -> None:
        bring = command_to_bring(session.folder, session.save.path, picks)
        self._app.post_message(OpenFight(session, bring))


def _system_row(system_id: str) -> ListRow[Callable[[], State]]:
    title, summary = title_and_summary(system_id)
    return ListRow(title, lambda: load_system(system_id).new_state(), summary)
