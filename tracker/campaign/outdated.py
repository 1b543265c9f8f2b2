"""Whether the party in an encounter is still the one that its source would give."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path

from attrs import evolve

from rules.core.commands.party import departure, opening_with_party
from rules.core.model.apply import apply_events
from rules.core.model.events import Event, Joined
from rules.core.model.state import State
from rules.core.protocol.system import system_of
from rules.frozen import frozen
from rules.text import Refusal, Text, fold, msg
from tracker.campaign.summary import Arrival, Summary, summarize, summary_of
from tracker.history.tree import History
from tracker.present.summaries import differences
from tracker.storage.folder import Folder, SaveInfo, save_info


@frozen
class Outdated:
    arrival: Arrival
    source: SaveInfo
    changes: Sequence[Text]
    # Whom to bring again, as the source now names them: none for the whole party, and None if nobody can be.
    names: Sequence[str] | None

    @property
    def warning(self) -> Text:
        return msg(
            "The party is out of date: “{title}” was changed after it had left.", title=self.source.title
        )


class Sources:
    """Finds saves by id. It looks beyond the campaign only for one that is not in it."""

    def __init__(self, folder: Folder, campaign: Folder) -> None:
        self._folder, self._near = folder, campaign.encounters()

    def with_id(self, wanted: str) -> list[Summary]:
        """There are several if a file was copied by hand."""
        saves = [one for one in self._near if one.id == wanted] or [
            one for one in self._everywhere if one.id == wanted
        ]
        return [one for one in map(summarize, saves) if isinstance(one, Summary)]

    @cached_property
    def _everywhere(self) -> list[SaveInfo]:
        return self._folder.all_encounters()


def outdated_at(folder: Folder, path: Path, history: History) -> Outdated | None:
    """For an open encounter. A loose one is never looked into."""
    campaign = folder.campaign_of(path)
    save = campaign and save_info(path)
    return outdated(summary_of(save, history), Sources(folder, campaign)) if campaign and save else None


def outdated(encounter: Summary, sources: Sources) -> Outdated | None:
    """The latest arrival whose source has changed since. A source that is gone or damaged says nothing."""
    brought_again: set[str] = set()
    for arrival in reversed(encounter.arrivals):
        found = sources.with_id(arrival.source_id) if arrival.source_id else []
        compared = [_compare(arrival, source, brought_again) for source in found]
        if compared and all(compared):
            return compared[0]
        brought_again |= {fold(who.name) for who in arrival.heroes}
    return None


def _compare(arrival: Arrival, source: Summary, brought_again: Collection[str]) -> Outdated | None:
    if all(fold(who.name) in brought_again for who in arrival.heroes):
        return None
    try:
        leave = departure if arrival.step else opening_with_party
        party = leave(source.state, hidden=source.hidden)
    except Refusal as refusal:
        return Outdated(arrival, source.save, [refusal.cause], None)
    moves = {who.id: who.moves for who in arrival.heroes}
    heroes = [one for one in party if isinstance(one, Joined) and one.combatant.id in moves]
    if any(one.combatant.moves > moves[one.combatant.id] for one in heroes):
        return None  # The party has since come back to the source, which is no change to what left it.
    old, new = (
        _on_its_own(source.state, events, brought_again)
        for events in (arrival.party, heroes if arrival.names else party)
    )
    changes = list(_changes(old, new))
    names = ([one.combatant.name for one in heroes] or None) if arrival.names else []
    return Outdated(arrival, source.save, changes, names) if changes else None


def _on_its_own(like: State, party: Iterable[Event], without: Collection[str]) -> State:
    state = apply_events(system_of(like).new_state(), party)
    kept = {
        who.id: evolve(who, moves=0) for who in state.combatants.values() if fold(who.name) not in without
    }
    return evolve(state, combatants=kept)


def _changes(old: State, new: State) -> Iterator[Text]:
    yield from differences(old, new)
    if old.hours != new.hours:
        yield msg("Hours on the clock: {old} → {new}", old=old.hours, new=new.hours)
    if old.stock != new.stock:
        yield msg("The party's stock differs")
    if old.rules != new.rules:
        yield msg("The house rules differ")
