"""Reads a campaign from its saves: the order of play, and where each hero is."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from attrs import frozen

from rules.core.model.combatant import Combatant
from rules.text import fold, msg
from tracker.campaign.summary import Stage, Summary, Unreadable, summarize
from tracker.storage.folder import Folder, SaveInfo


@frozen(eq=False)
class Whereabouts:
    """An encounter, and the heroes whose latest sheets are in it."""

    encounter: Summary
    heroes: tuple[Combatant, ...]

    @property
    def names(self) -> set[str]:
        return {fold(who.name) for who in self.heroes}


@frozen(eq=False)
class Campaign:
    folder: Folder
    rules: str
    # In the order of play, and then those still to come.
    encounters: Sequence[Summary]
    # Damaged, too new, in another system, or a copy of another's file.
    unreadable: Sequence[Unreadable]
    # The party's own place comes first, and then those of heroes who are elsewhere.
    places: Sequence[Whereabouts]

    @property
    def party(self) -> list[Whereabouts]:
        """List where the party is. A tie gives several places, and only the game master can settle it."""
        return self.rivals(self.places[0]) if self.places else []

    @property
    def whole_parties(self) -> list[list[Whereabouts]]:
        """List the places that together hold the whole party. A tie gives several such lists."""
        found: dict[frozenset[tuple[Summary, str]], list[Whereabouts]] = {}
        for whole in map(self.party_with, self._real_places):
            found.setdefault(frozenset((one.encounter, name) for one in whole for name in one.names), whole)
        return list(found.values())

    def party_with(self, place: Whereabouts) -> list[Whereabouts]:
        """List the places of the whole party, supposing that `place` wins any tie that it is in."""
        return _gathered([place, *self._real_places])

    @property
    def _real_places(self) -> list[Whereabouts]:
        party = self.party
        return [one for one in self.places if one in party or not self._has_only_stand_ins(one)]

    def _has_only_stand_ins(self, place: Whereabouts) -> bool:
        is_untouched = place.encounter.stage is Stage.PREPARED and not self.was_left(place.encounter)
        return is_untouched and not any(who.moves for who in place.heroes)

    def rivals(self, place: Whereabouts) -> list[Whereabouts]:
        """List this place and any other that has an equally recent copy of one of its heroes."""
        return [other for other in self.places if other.names & place.names]

    def at(self, path: Path) -> Summary | None:
        return next((one for one in self.encounters if one.save.path.name == path.name), None)

    def was_left(self, encounter: Summary) -> bool:
        """Whether heroes have been brought from it to another."""
        return encounter.save.id in _source_ids(self.encounters)


def read_campaign(folder: Folder) -> Campaign:
    read = sorted(_read_once(folder.encounters()), key=lambda one: one.save.path.name)
    sound = sorted((one for one in read if isinstance(one, Summary)), key=lambda one: one.created)
    systems = Counter(one.save.rules for one in sound)
    rules = max(systems, key=systems.__getitem__, default="")
    foreign = msg("It is played by other rules than the rest of the campaign.")
    unreadable = [one for one in read if isinstance(one, Unreadable)]
    unreadable += [Unreadable(one.save, foreign) for one in sound if one.save.rules != rules]
    encounters = _in_order_of_play([one for one in sound if one.save.rules == rules])
    return Campaign(folder, rules, encounters, unreadable, _places(encounters))


def _read_once(saves: Iterable[SaveInfo]) -> Iterator[Summary | Unreadable]:
    """Summarize each save, except the copies that a sync program makes under longer names."""
    originals: dict[tuple[str, str], SaveInfo] = {}
    for save in sorted(saves, key=lambda one: (len(one.path.name), one.path.name)):
        read = summarize(save)
        if isinstance(read, Summary) and (first := originals.setdefault((save.id, save.title), save)) != save:
            cause = msg("It is a copy of {file}. Delete the one that you don't need.", file=first.path.name)
            read = Unreadable(save, cause)
        yield read


def _gathered(places: Iterable[Whereabouts]) -> list[Whereabouts]:
    """Keep each hero only in the first of the places that has it."""
    gathered: list[Whereabouts] = []
    for place in places:
        taken = {name for one in gathered for name in one.names}
        if heroes := tuple(who for who in place.heroes if fold(who.name) not in taken):
            gathered.append(Whereabouts(place.encounter, heroes))
    return gathered


def _places(encounters: Sequence[Summary]) -> list[Whereabouts]:
    highest: dict[str, int] = {}
    for encounter in encounters:
        for name, moves in encounter.moves.items():
            highest[name] = max(moves, highest.get(name, 0))
    places = (
        Whereabouts(one, tuple(who for who in one.heroes if who.moves == highest[fold(who.name)]))
        for one in encounters
    )

    def claim(place: Whereabouts) -> tuple[int, bool, int]:
        """Rank a place as the party's. Stand-ins have not moved or fought, so they come last."""
        moves = max(who.moves for who in place.heroes)
        return moves, place.encounter.stage is not Stage.PREPARED, len(place.heroes)

    return sorted((place for place in places if place.heroes), key=claim, reverse=True)


def _in_order_of_play(encounters: Sequence[Summary]) -> list[Summary]:
    """Sort encounters, given oldest first, so that each follows the one that its party came from."""
    by_id, left = {one.save.id: one for one in encounters}, _source_ids(encounters)
    ranks: dict[Summary, int] = {}
    for encounter in encounters:
        trail: list[Summary] = []
        source: Summary | None = encounter
        # A party can come back to where it has been, so the trail may close on itself.
        while source and source not in ranks and source not in trail:
            trail.append(source)
            source = by_id.get(_came_from(source)[0])
        rank = ranks.get(source, -1) if source else -1
        for one in reversed(trail):
            rank = ranks[one] = max(rank + 1, _came_from(one)[1])

    def is_to_come(one: Summary) -> bool:
        return one.stage is Stage.PREPARED and not one.arrivals and one.save.id not in left

    return sorted(encounters, key=lambda one: (is_to_come(one), ranks[one]))


def _came_from(encounter: Summary) -> tuple[str, int]:
    """Give the id of the save that its first fight's party came from, and that party's count of moves."""
    start = encounter.started_at
    before = [one for one in encounter.arrivals if start is None or one.step < start]
    counts = ((one.source_id, who.moves) for one in before for who in one.heroes)
    return max(counts, key=lambda pair: pair[1], default=("", 0))


def _source_ids(encounters: Iterable[Summary]) -> set[str]:
    return {arrival.source_id for one in encounters for arrival in one.arrivals}
