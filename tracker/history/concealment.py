"""Tracks what is hidden. A `hide` on any branch lasts until a later `reveal` on the line being played."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from attrs import field, frozen

from rules.core.model.entries import Landmark
from rules.core.model.events import Event, Joined, Replaced, Stocked, VisibilitySet
from rules.text import fold

# A combatant's id, or a landmark's folded label.
Subject = int | str


@frozen
class Visibility:
    """What was hidden after a step. Steps that change nothing of it share one object."""

    concealed: frozenset[Subject] = frozenset()
    # For each, the number of the last `hide` that a `reveal` on this line has lifted.
    lifted: Mapping[Subject, int] = field(factory=dict)

    @cached_property
    def hidden(self) -> frozenset[int]:
        return frozenset(one for one in self.concealed if isinstance(one, int))

    @cached_property
    def landmarks(self) -> frozenset[str]:
        return frozenset(one for one in self.concealed if isinstance(one, str))


class Concealment:
    def __init__(self) -> None:
        self._now = Visibility()
        self._hides: Counter[Subject] = Counter()
        # During an amendment, those who were hidden when it began.
        self._kept: frozenset[Subject] | None = None

    @property
    def hidden(self) -> frozenset[int]:
        """Everyone hidden from the players at the cursor, whatever the state there says."""
        return self._now.hidden

    @property
    def landmarks(self) -> frozenset[str]:
        """The same for landmarks, by their folded labels."""
        return self._now.landmarks

    def observe(self, events: Iterable[Event]) -> Visibility:
        for who, hidden in _changes(events):
            now = self._now
            if hidden:
                # A `hide` that is only being decided again is no new one.
                self._hides[who] += self._kept is None or who not in self._hides
                self._now = Visibility(now.concealed | {who}, now.lifted)
            else:
                self._now = Visibility(now.concealed - {who}, {**now.lifted, who: self._hides[who]})
        return self._now

    def move_to(self, then: Visibility) -> None:
        unlifted = {who for who, last in self._hides.items() if then.lifted.get(who) != last}
        self._now = then if unlifted <= then.concealed else Visibility(then.concealed | unlifted, then.lifted)

    def begin_amendment(self, fork: Visibility, old: Sequence[tuple[Iterable[Event], Visibility]]) -> None:
        """Start an amendment. Anyone whom the `old` steps hid stays hidden, even if the `hide` is dropped."""
        hidden, before = set(fork.concealed), fork
        for index, (events, after) in enumerate(old):
            if after is not before:
                played_again = {who for who, _ in _changes(events)} if index else set()
                hidden |= after.concealed - before.concealed - played_again
            before = after
        self._kept, self._now = self._now.concealed, Visibility(frozenset(hidden), fork.lifted)

    def end_amendment(self) -> None:
        """Finish an amendment. A `reveal` that was only decided again lifts no `hide` that was in force."""
        for who in self._now.concealed.union(self._kept or ()):
            self._hides[who] += self._now.lifted.get(who) == self._hides[who]
        self._kept = None
        self.move_to(self._now)


def _changes(events: Iterable[Event]) -> Iterator[tuple[Subject, bool]]:
    for event in events:
        if type(event) is VisibilitySet:
            yield event.who, event.hidden
        elif (type(event) is Joined or type(event) is Replaced) and event.combatant.hidden:
            yield event.combatant.id, True
        elif (
            type(event) is Stocked and type(event.entry) is Landmark and (event.entry.hidden or event.reveals)
        ):
            yield fold(event.entry.label), event.entry.hidden
