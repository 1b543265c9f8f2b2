"""Variants of one fight, played on the same dice: what to play, and what the fights so far say."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Self

from attrs import evolve, field, frozen

from rules.core.analysis.tally import Tally
from rules.core.analysis.what_if import FoeKind
from rules.core.model.combatant import PARTY
from rules.core.model.state import State


@frozen
class Try:
    """A change to the encounter: its commands, the value that a sweep put into them, and what they leave."""

    commands: tuple[str, ...]
    value: str
    state: State

    @property
    def line(self) -> str:
        return "; ".join(self.commands)


@frozen
class Trial:
    """What to play. Variant 0 is `state`, and variant N is the Nth of the `tries`, or has N `copies`."""

    state: State
    seed: int = 0
    # It is passed to `Fights`.
    spread: bool = False
    copies: FoeKind | None = None
    tries: tuple[Try, ...] = ()

    def state_of(self, variant: int) -> State:
        if not variant:
            return self.state
        return self.copies.state_with(self.state, variant) if self.copies else self.tries[variant - 1].state


@frozen
class Sweep(ABC):
    """The fights of each variant so far. A subclass says which to play next."""

    trial: Trial
    tallies: Mapping[int, Tally] = field(factory=dict, kw_only=True)

    @abstractmethod
    def wanted(self) -> dict[int, range]:
        """The numbers of the fights to play next, by variant. There are none once the answer is settled."""

    @property
    def is_close_enough(self) -> bool:
        """Whether the fights that were wanted and are still to come can be left unplayed."""
        return False

    def chance(self, variant: int) -> float:
        return self.tallies[variant].wins[PARTY.id] / self.tallies[variant].fights

    def margin(self, variant: int) -> float:
        return self.tallies[variant].margin(self.tallies[variant].wins[PARTY.id])

    def adding(self, variant: int, tally: Tally) -> Self:
        total = self.tallies.get(variant, Tally()) + tally
        return evolve(self, tallies=dict(sorted({**self.tallies, variant: total}.items())))


@frozen
class Forecast(Sweep):
    """The fight as it is and after each try, played so many times or until all is within `aim`."""

    fights: int
    aim: float = 0

    def wanted(self) -> dict[int, range]:
        return {} if self.tallies else dict.fromkeys(range(len(self.trial.tries) + 1), range(self.fights))

    @property
    def is_close_enough(self) -> bool:
        tries, first = range(1, len(self.trial.tries) + 1), self.tallies[0]
        if first.widest_margin > self.aim or self.tallies.get(len(tries), Tally()).fights < first.fights:
            return False
        return all(self.change(one)[1] <= self.aim for one in tries)

    def change(self, variant: int) -> tuple[float, float]:
        """What a try adds to the party's chance, and the margin of that."""
        return (
            (0.0, 0.0)
            if self.changes_nothing(variant)
            else self.tallies[variant].change_from(self.tallies[0])
        )

    def changes_nothing(self, variant: int) -> bool:
        return _in_play(self.trial.state_of(variant)) == _in_play(self.trial.state)


def _in_play(state: State) -> State:
    """The state without its record of what has been changed, and without the spaces in its rules."""
    rules = {name: str(value).replace(" ", "") for name, value in state.rules.items()}
    return evolve(state, rules=rules, names=frozenset(), own_rules=frozenset(), rule_changes={})
