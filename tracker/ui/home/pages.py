"""The rows of the home screen: its front page, and the page of a campaign."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from attrs import frozen

from rules.text import Composed, Text, dotted, listing, msg
from tracker.campaign.campaign import Campaign, Whereabouts
from tracker.campaign.outdated import Sources, outdated
from tracker.campaign.summary import Summary
from tracker.i18n import language_named
from tracker.session.examples import example_ids, example_system, example_title
from tracker.storage.folder import Folder, SaveInfo, save_info
from tracker.ui.app import TrackerApp
from tracker.ui.home import descriptions as words
from tracker.ui.home.background import BackgroundReader
from tracker.ui.home.descriptions import Fact
from tracker.ui.home.entrances import Entrances
from tracker.ui.widgets.row_list import ListRow

HomeRow = ListRow[Callable[[], object]]


@frozen
class Subject:
    """What a row stands for: something to rename or delete, and the facts for the panel."""

    thing: SaveInfo | Folder | None
    facts: Callable[[], Iterable[Fact]]


@frozen
class HomePages:
    """Makes the rows of the front page and of a campaign's page."""

    app: TrackerApp
    entrances: Entrances
    reader: BackgroundReader
    # Shows a campaign's page.
    turn_to: Callable[[Folder], None]

    def front(self, more: Iterable[HomeRow]) -> Iterator[HomeRow]:
        """Yield the rows of the front page, with the screen's own commands, `more`, among them."""
        folder = self.app.folder
        loose, campaigns = folder.encounters(), {one: _changes(one) for one in folder.campaigns()}
        by_time = sorted(campaigns, key=lambda one: max(campaigns[one], default=(0,))[0], reverse=True)
        newest = [save_info(Path(path)) for one in by_time[:1] for _, path in sorted(campaigns[one])[-1:]]
        if last := max(filter(None, (*loose[:1], *newest)), key=lambda one: one.changed, default=None):
            campaign = folder.campaign_of(last.path)
            name = listing([campaign.title if campaign else "", last.title], " › ")
            yield ListRow(
                msg("Resume"), partial(self.entrances.open, last.path), name, subject=self._of(last)
            )
        about = msg("One fight on its own: choose the rules, add whoever takes part, and start.")
        yield ListRow(msg("New encounter…"), self.entrances.new_encounter, about=about)
        about = msg("Prepare fights ahead, and take one party through them with its wounds and its gear.")
        yield ListRow(msg("New campaign…"), self.entrances.new_campaign, about=about)
        about = msg("Open a save that is kept somewhere else.")
        yield ListRow(msg("Open a file…"), self.entrances.open_file, about=about)
        yield from more
        yield from _section(
            msg("Campaigns"), [self._campaign_row(one, len(campaigns[one])) for one in by_time]
        )
        yield from _section(msg("Saved encounters"), [self._loose_row(one) for one in loose])
        yield from _section(
            msg("Examples, which open as copies"), list(map(self._example_row, example_ids()))
        )

    def of_campaign(self, campaign: Campaign) -> Iterator[HomeRow]:
        shown: list[Whereabouts] = []
        for place in campaign.places:
            if place not in shown:
                shown += (rivals := campaign.rivals(place))
                yield self._place_row(campaign, rivals)
        about = msg("Prepare another fight. The party can be brought to it when its time comes.")
        yield ListRow(msg("New encounter…"), partial(self.entrances.new_encounter, campaign), about=about)
        sources = Sources(self.app.folder, campaign.folder)
        rows = [self._encounter_row(campaign, one, sources) for one in campaign.encounters]
        yield from _section(msg("Encounters, in the order of play"), rows)
        rows = [
            ListRow(
                one.save.title,
                partial(self.entrances.open, one.save.path),
                one.save.path.name,
                subject=Subject(one.save, partial(words.encounter_facts, one.save, one)),
            )
            for one in campaign.unreadable
        ]
        yield from _section(msg("Left out of the campaign"), rows)

    def _of(self, save: SaveInfo) -> Subject:
        return Subject(save, lambda: words.encounter_facts(save, self.reader.summary(save)))

    def _loose_row(self, save: SaveInfo) -> HomeRow:
        detail = _when_shown(lambda: words.encounter_line(save, self.reader.summary(save)))
        opens = partial(self.entrances.open, save.path)
        return ListRow(save.title, opens, detail, words.last_played(save), self._of(save))

    def _campaign_row(self, folder: Folder, size: int) -> HomeRow:
        return ListRow(
            folder.title,
            partial(self.turn_to, folder),
            _when_shown(lambda: words.campaign_line(self.reader.campaign(folder))),
            words.encounter_count(size),
            Subject(folder, lambda: words.campaign_facts(self.reader.campaign(folder))),
        )

    def _example_row(self, example: str) -> HomeRow:
        return ListRow(
            example_title(example, self.app.language),
            partial(self.entrances.open_example, example),
            words.system_title(example_system(example)),
            about=msg("A fight that is ready to play. You get a copy, so try anything."),
        )

    def _place_row(self, campaign: Campaign, places: Sequence[Whereabouts]) -> HomeRow:
        facts = list(words.place_facts(places))
        is_party = campaign.places[0] in places
        label = msg("The party") if is_party else listing(who.name for who in places[0].heroes)
        if len(places) == 1:
            opens = partial(self.entrances.open, places[0].encounter.save.path)
            where = msg("now in {title}", title=words.titles_of(places))
            return ListRow(label, opens, where, subject=Subject(None, lambda: facts))
        facts.insert(0, (msg("The same heroes are in several encounters. Choose the true ones."), "warning"))
        where = msg("which of {titles}?", titles=words.titles_of(places))
        settles = partial(self.entrances.settle_tie, campaign, places)
        return ListRow(label, settles, where, subject=Subject(None, lambda: facts))

    def _encounter_row(self, campaign: Campaign, encounter: Summary, sources: Sources) -> HomeRow:
        save, stale = encounter.save, outdated(encounter, sources)
        facts = list(words.encounter_facts(save, encounter))
        if stale:
            facts.append((stale.warning, "warning"))
        has_party = any(place.encounter is encounter for place in campaign.party)
        return ListRow(
            f"{'▶' if has_party else ' '} {save.title}",
            partial(self.entrances.open, save.path),
            dotted(
                msg("party out of date") if stale else "",
                words.round_of(encounter),
                words.who_is_met(encounter),
            ),
            words.last_played(save),
            Subject(save, lambda: facts),
            figure=words.STAGES[encounter.stage],
        )


def _section(heading: Text, rows: Sequence[HomeRow]) -> Sequence[HomeRow]:
    return [ListRow(""), ListRow(heading), *rows] if rows else ()


def _when_shown(text: Callable[[], Text]) -> Text:
    """Put off making a text until its row is drawn, so that no save is read for rows out of view."""
    return Composed(lambda code: language_named(code).tr(text()))


def _changes(campaign: Folder) -> list[tuple[float, str]]:
    """List when each of a campaign's saves was last changed, to order the campaigns by."""
    found = []
    for file in campaign.files():
        with suppress(OSError):
            found.append((file.stat().st_mtime, file.path))
    return found
