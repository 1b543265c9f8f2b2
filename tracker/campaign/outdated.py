"""Finds out whether a party's source encounter was changed after the party had left it."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import groupby
from pathlib import Path

from attrs import evolve, frozen

from rules.core.commands.departure import departure, opening_with_party
from rules.core.model.apply import apply_events
from rules.core.model.combatant import Combatant
from rules.core.model.events import Event, Joined
from rules.core.model.state import State
from rules.core.protocol.system import system_of
from rules.text import Refusal, Text, fold, msg
from tracker.campaign.party import Pick
from tracker.campaign.summary import Arrival, Summary, summarize, summarize_history
from tracker.history.tree import History
from tracker.present.changes import rule_changes, stock_changes
from tracker.present.summaries import differences
from tracker.storage.folder import Folder, SaveInfo, save_info


@frozen
class Outdated:
    # The step of the `bring`, or 0 for a party that `--from` carried over.
    step: int
    source: SaveInfo
    changes: Sequence[Text]
    # Whom to bring again, as the sources now name them. It is empty if that cannot be done.
    picks: Sequence[Pick]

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
        """Summarize the saves that have this id. There are several if a file was copied by hand."""
        saves = [one for one in self._near if one.id == wanted] or [
            one for one in self._everywhere if one.id == wanted
        ]
        return [one for one in map(summarize, saves) if isinstance(one, Summary)]

    @cached_property
    def _everywhere(self) -> list[SaveInfo]:
        return self._folder.all_encounters()


def outdated_at(folder: Folder, path: Path, history: History) -> Outdated | None:
    """Check the party of an open encounter. One outside any campaign is never out of date."""
    campaign = folder.campaign_of(path)
    save = campaign and save_info(path)
    return (
        outdated(summarize_history(save, history), Sources(folder, campaign)) if campaign and save else None
    )


def outdated(encounter: Summary, sources: Sources) -> Outdated | None:
    """Find the latest `bring` whose sources have changed since. A missing or damaged source is ignored."""
    brought_again: set[str] = set()
    for step, group in groupby(reversed(encounter.arrivals), lambda one: one.step):
        arrivals = list(group)[::-1]
        found = [_now(one, sources, brought_again) for one in arrivals]
        if changed := [one for one in found if one and one.changes]:
            picks = [pick for one in found if one for pick in one.picks]
            changes = [change for one in changed for change in one.changes]
            return Outdated(step, changed[0].source, changes, picks if len(picks) == len(arrivals) else ())
        brought_again |= {fold(who.name) for one in arrivals for who in one.heroes}
    return None


def _now(arrival: Arrival, sources: Sources, brought_again: Collection[str]) -> Outdated | None:
    """Compare one arrival with its source today. If the file has copies, an unchanged one is believed."""
    found = sources.with_id(arrival.source_id) if arrival.source_id else []
    compared = (_compare(arrival, source, brought_again) for source in found)
    return min(compared, key=lambda one: bool(one.changes), default=None)


def _compare(arrival: Arrival, source: Summary, brought_again: Collection[str]) -> Outdated:
    matters = any(fold(who.name) not in brought_again for who in arrival.heroes)
    try:
        leave = departure if arrival.step else opening_with_party
        party = leave(source.state, hidden=source.hidden)
    except Refusal as refusal:
        return Outdated(arrival.step, source.save, [refusal.cause] if matters else [], ())
    party = tuple(_under_old_ids(party, arrival.heroes))
    moves = {who.id: who.moves for who in arrival.heroes}
    heroes = [one for one in party if isinstance(one, Joined) and one.combatant.id in moves]
    if any(one.combatant.moves > moves[one.combatant.id] for one in heroes):
        # The party has since come back to the source, which is no change to what left it.
        return Outdated(arrival.step, source.save, [], ())
    # Those who stayed behind play on there, so only the sheets of those who were named are compared.
    pair = (map(Joined, arrival.heroes), heroes) if arrival.names else (arrival.party, party)
    # Only a `bring` of the whole party has all its rules among its events.
    has_rules = arrival.step and not arrival.names
    rules = system_of(source.state).new_state(definitions=None if has_rules else source.state.definitions)
    old, new = (_on_its_own(rules, events, brought_again) for events in pair)
    if not arrival.step:
        old = evolve(old, rules=new.rules, definitions=new.definitions)
    names = [one.combatant.name for one in heroes] if arrival.names else []
    picks = [(source.save, names)] if names or not arrival.names else []
    return Outdated(arrival.step, source.save, list(_changes(old, new)) if matters else [], picks)


def _under_old_ids(party: Sequence[Event], arrived: Iterable[Combatant]) -> Iterator[Event]:
    """Give its old id back to any hero who was removed from the source and then added again."""
    there = {one.combatant.id for one in party if isinstance(one, Joined)}
    gone = {fold(who.name): who.id for who in arrived if who.id not in there}
    for event in party:
        if isinstance(event, Joined) and (old_id := gone.get(fold(event.combatant.name))):
            yield Joined(evolve(event.combatant, id=old_id))
        else:
            yield event


def _on_its_own(empty: State, party: Iterable[Event], without: Collection[str]) -> State:
    state = apply_events(empty, party)
    kept = {
        who.id: evolve(who, moves=0, conditions=tuple(evolve(one, dose=False) for one in who.conditions))
        for who in state.combatants.values()
        if fold(who.name) not in without
    }
    return evolve(state, combatants=kept)


def _changes(old: State, new: State) -> Iterator[Text]:
    yield from differences(old, new)
    if old.hours != new.hours:
        yield msg("Hours on the clock: {old} → {new}", old=old.hours, new=new.hours)
    yield from stock_changes(old, new)
    yield from rule_changes(old, new)
