"""Whom the game master has hidden, in the order that things were done on any branch. No undo lifts it."""

from collections.abc import Iterable

from attrs import define, field

from rules.core.model.events import Event, Joined, Renamed, VisibilitySet


@define
class Veil:
    # Those last hidden and not revealed since.
    hidden: set[int] = field(factory=set)
    # Those renamed while hidden, whose earlier names are a secret.
    disguised: set[int] = field(factory=set)

    def observe(self, events: Iterable[Event]) -> None:
        for event in events:
            if type(event) is VisibilitySet:
                (self.hidden.add if event.hidden else self.hidden.discard)(event.who)
            elif type(event) is Joined and event.combatant.hidden:
                self.hidden.add(event.combatant.id)
            elif type(event) is Renamed and event.who in self.hidden:
                self.disguised.add(event.who)
