"""Bringing a campaign's party from where it is, or only seeing how that would be."""

from collections.abc import Sequence
from pathlib import Path

from attrs import evolve

from rules.core.commands.departure import departure
from rules.core.commands.party import bring_command
from rules.core.engine.decide import decide
from rules.core.model.command import Command
from rules.core.model.state import State
from rules.dice.roller import DiceRoller
from rules.text import Refusal
from tracker.campaign.campaign import Campaign, Whereabouts, read_campaign
from tracker.campaign.summary import Stage, Summary, Unreadable, summarize
from tracker.storage.folder import Folder, SaveInfo

# A save, and the names of the heroes to bring from it: none for its whole party.
Pick = tuple[SaveInfo, Sequence[str]]


def awaited(campaign: Campaign, path: Path) -> list[list[Whereabouts]]:
    """List where the party would come from, if this is a prepared encounter that it has not yet reached."""
    here = campaign.at(path)
    if here is None or here.stage is not Stage.PREPARED or campaign.was_left(here):
        return []
    if here.arrivals and any(place.encounter is here for place in campaign.party):
        return []
    return parties_elsewhere(campaign, path)


def parties_elsewhere(campaign: Campaign, path: Path) -> list[list[Whereabouts]]:
    """List the places of the heroes who are not in this encounter. A tie gives several such lists."""
    here = campaign.at(path)
    parties = [[one for one in whole if one.encounter is not here] for whole in campaign.whole_parties]
    heroes = [{(one.encounter, name) for one in party for name in one.names} for party in parties]
    # Where some are here as well as elsewhere, a list that lacks them is no other party.
    return [
        party
        for index, (party, own) in enumerate(zip(parties, heroes, strict=True))
        if party and own not in heroes[:index] and not any(own < other for other in heroes)
    ]


def party_from(campaign: Campaign, source: SaveInfo) -> list[Pick]:
    """Pick the whole party if some of it are in `source`, and otherwise the heroes as they were there."""
    place = next((one for one in campaign.places if one.encounter is campaign.at(source.path)), None)
    return picks_of(campaign.party_with(place)) if place else [(source, ())]


def picks_of(places: Sequence[Whereabouts]) -> list[Pick]:
    """Say whom to bring from each place. The first needs no names if all of its heroes are to come."""
    picks: list[Pick] = [(one.encounter.save, [who.name for who in one.heroes]) for one in places]
    if len(places[0].heroes) == len(places[0].encounter.heroes):
        picks[0] = picks[0][0], ()
    return picks


def state_with_party(folder: Folder, path: Path, state: State) -> tuple[State, str] | None:
    """Work out how the save at `path` would stand with the party, and name the party's places.

    It is None unless that is a prepared encounter of a campaign that has no tie.
    """
    own = folder.campaign_of(path)
    parties = awaited(read_campaign(own), path) if own else []
    if len(parties) != 1:
        return None
    sources, picks = [place.encounter for place in parties[0]], picks_of(parties[0])
    events = (
        event
        for source, (_, names) in zip(sources, picks, strict=True)
        for event in departure(source.state, names, source.hidden)
    )
    command = evolve(command_to_bring(folder, path, picks), party=tuple(events))
    return decide(state, command, DiceRoller(seed=0)).state, ", ".join(save.title for save, _ in picks)


def source_of_party(save: SaveInfo) -> Summary:
    """Read an encounter to bring a party from. One that is unreadable or has no party is refused."""
    source = summarize(save)
    if isinstance(source, Unreadable):
        raise Refusal(source.cause)
    departure(source.state)
    return source


def command_to_bring(folder: Folder, here: Path, picks: Sequence[Pick]) -> Command:
    return bring_command([(_name_from(folder, here, source), names) for source, names in picks])


def _name_from(folder: Folder, here: Path, source: SaveInfo) -> str:
    """Find the plainest name by which a `bring` in the save `here` reaches `source`."""
    campaign = folder.campaign_of(source.path)
    prefix = f"{campaign.path.name}/" if campaign and campaign != folder.campaign_of(here) else ""
    for name in (source.title, source.path.name):
        try:
            if folder.existing(prefix + name, near=here) == source.path:
                return prefix + name
        except Refusal:
            continue  # Two encounters have that title.
    return str(source.path.absolute())
