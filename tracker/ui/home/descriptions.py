"""Encounters and campaigns in words: a line for a list, and a few for the panel under it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import date

from rules.core.mechanics.copy_names import without_number
from rules.core.model.combatant import Combatant
from rules.registry import SYSTEM_IDS, title_and_summary
from rules.text import Text, captioned, counted, dotted, listing, msg, spaced
from tracker.campaign.campaign import Campaign, Whereabouts
from tracker.campaign.summary import Stage, Summary, Unreadable
from tracker.present.summaries import moment
from tracker.present.sums import grouped
from tracker.present.terms import hit_points
from tracker.storage.folder import SaveInfo
from tracker.ui.styles import Role

# A line of the panel.
Fact = tuple[Text, Role]

STAGES = {Stage.PREPARED: msg("prepared"), Stage.UNDER_WAY: msg("under way"), Stage.DONE: msg("played")}


def rules_title(of: SaveInfo | Campaign) -> Text:
    """Name the book from which an encounter or campaign was started, or else its system."""
    first = of if isinstance(of, SaveInfo) else next((one.save for one in of.encounters), None)
    return (first and first.book_name) or system_title(of.rules)


def system_title(rules: str) -> Text:
    return title_and_summary(rules)[0] if rules in SYSTEM_IDS else "?"


def last_played(save: SaveInfo) -> str:
    return f"{save.changed:%H:%M}" if save.changed.date() == date.today() else f"{save.changed:%Y-%m-%d}"


def party_health(heroes: Iterable[Combatant]) -> Text:
    return listing(spaced(who.name, hit_points(who)) for who in heroes)


def titles_of(places: Iterable[Whereabouts]) -> Text:
    return listing(msg("“{title}”", title=place.encounter.save.title) for place in places)


def who_is_in(encounter: Summary) -> Text:
    return listing([listing(who.name for who in encounter.heroes), _others(encounter)], " — ")


def who_is_met(encounter: Summary) -> Text:
    """Name an encounter's combatants for a campaign's page. Heroes are named only if they are alone."""
    return _others(encounter) or who_is_in(encounter)


def round_of(encounter: Summary) -> Text:
    number = encounter.state.fight.round
    return msg("round {round}", round=number) if number else ""


def encounter_line(save: SaveInfo, read: Summary | Unreadable | None) -> Text:
    if isinstance(read, Summary):
        return dotted(rules_title(save), round_of(read) or STAGES[read.stage], who_is_in(read))
    return dotted(rules_title(save), msg("cannot be read") if read else "…")


def encounter_facts(save: SaveInfo, read: Summary | Unreadable | None) -> Iterator[Fact]:
    when = msg("changed {when}", when=save.changed.isoformat(" ", "minutes"))
    if not isinstance(read, Summary):
        yield dotted(rules_title(save), when, save.path.name), "muted"
        yield (read.cause, "bad") if read else ("…", "muted")
        return
    stage = moment(read.state) if read.stage is Stage.UNDER_WAY else STAGES[read.stage]
    yield dotted(rules_title(save), stage, when, save.path.name), "muted"
    if read.heroes:
        yield msg("Party: {names}", names=party_health(read.heroes)), "party"
    if others := _others(read):
        yield msg("Others: {names}", names=others), "foe"
    if not read.state.combatants:
        yield msg("Nobody is in it yet."), "plain"


def campaign_line(campaign: Campaign | None) -> Text:
    if campaign is None:
        return "…"
    party = campaign.party
    where = msg("party in {title}") if len(party) == 1 else msg("party in several: {title}")
    return dotted(rules_title(campaign), where.fill(title=titles_of(party)) if party else msg("no party yet"))


def campaign_facts(campaign: Campaign | None) -> Iterator[Fact]:
    if campaign is None:
        yield "…", "muted"
        return
    stages = Counter(one.stage for one in campaign.encounters)
    counts = (captioned(STAGES[stage], stages[stage]) for stage in reversed(Stage) if stages[stage])
    yield dotted(rules_title(campaign), *counts), "muted"
    yield from place_facts(campaign.places)


def place_facts(places: Sequence[Whereabouts]) -> Iterator[Fact]:
    for place in places:
        yield captioned(titles_of([place]), party_health(place.heroes)), "party"


def encounter_count(number: int) -> Text:
    return counted("{n} encounter", "{n} encounters", number)


def _others(encounter: Summary) -> Text:
    names = (who.name for who in encounter.state.combatants.values() if not who.in_party)
    kinds = grouped(names, without_number)
    return listing(f"{without_number(alike[0])} ×{len(alike)}" if alike[1:] else alike[0] for alike in kinds)
