"""Bringing a campaign's party from where it is, or only seeing how that would be."""

from collections.abc import Sequence
from pathlib import Path

from attrs import evolve

from rules.core.commands.party import BRING, HEROES, SOURCE, departure
from rules.core.engine.decide import decide
from rules.core.model.command import Command
from rules.core.model.state import State
from rules.dice.roller import DiceRoller
from rules.text import Refusal
from tracker.campaign.campaign import Campaign, Place, read_campaign
from tracker.campaign.summary import Stage, Summary, Unreadable, summarize
from tracker.storage.folder import Folder, SaveInfo


def awaited(campaign: Campaign, path: Path) -> list[Place]:
    """Where a prepared encounter's party would come from. Nowhere, if it is here or has been here."""
    here = campaign.at(path)
    if here is None or here.stage is not Stage.PREPARED or campaign.was_left(here):
        return []
    party = campaign.party
    if here.arrivals and any(place.encounter is here for place in party):
        return []
    return [place for place in party if place.encounter is not here]


def state_with_party(folder: Folder, path: Path, state: State) -> tuple[State, SaveInfo] | None:
    """`state`, that of the save at `path`, as it would be with the party, and where the party is now.

    It is None unless that is a prepared encounter of a campaign whose party is in one other place.
    """
    own = folder.campaign_of(path)
    places = awaited(read_campaign(own), path) if own else []
    if len(places) != 1:
        return None
    source, names = places[0].encounter, names_to_bring(places[0])
    command = evolve(
        bring_command(source.save.title, names), party=departure(source.state, names, source.hidden)
    )
    return decide(state, command, DiceRoller(seed=0)).state, source.save


def source_of_party(save: SaveInfo) -> Summary:
    """An encounter that cannot be read, or has no party, is refused with the cause."""
    source = summarize(save)
    if isinstance(source, Unreadable):
        raise Refusal(source.cause)
    departure(source.state)
    return source


def names_to_bring(place: Place) -> list[str]:
    """None, which is the whole party, unless some of those in that encounter have since moved on."""
    return [] if len(place.heroes) == len(place.encounter.heroes) else [who.name for who in place.heroes]


def bring_command(source: str, names: Sequence[str] = ()) -> Command:
    return BRING.command(SOURCE.to(source) | (HEROES.to(tuple(names)) if names else {}))


def name_from(folder: Folder, here: Path, source: SaveInfo) -> str:
    """The plainest name by which a `bring` in the save `here` finds `source`."""
    campaign = folder.campaign_of(source.path)
    prefix = f"{campaign.path.name}/" if campaign and campaign != folder.campaign_of(here) else ""
    for name in (source.title, source.path.name):
        try:
            if folder.existing(prefix + name, near=here) == source.path:
                return prefix + name
        except Refusal:
            continue  # Two encounters have that title.
    return str(source.path.absolute())
