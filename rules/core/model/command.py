"""What the game master asked for, with every name already resolved to an id."""

from collections.abc import Mapping
from typing import Any

from attrs import field, frozen

from rules.core.model.events import Event

Args = Mapping[str, Any]


@frozen
class Command:
    """One verb with its arguments, which are read through their parameters, as in `MOD.get(command)`.

    Deciding pins `actor` and `in_turn`, so that a stored command means the same when decided again.
    """

    verb: str
    args: Args = field(factory=dict)
    actor: int | None = None
    in_turn: bool = False
    # The commands inside it: those of `each`, or the contents of a roster file or library entry.
    parts: tuple["Command", ...] = ()
    # For a group typed with `g*` or `@side`: its patterns and other ids, which an amendment matches again.
    patterns: Mapping[str, tuple[int | str, ...]] = field(factory=dict)
    # The party that `bring` copies, as the events that would open a new encounter with it.
    party: tuple[Event, ...] = ()
    # What players threw where a secret changed their dice, for their log: who, the dice, and the faces.
    thrown: tuple[tuple[int, str, tuple[int, ...]], ...] = field(default=(), eq=False)

    def with_args(self, args: Args) -> "Command":
        return self._with({**self.args, **args})

    def without(self, *keys: str) -> "Command":
        if self.args.keys().isdisjoint(keys):
            return self
        return self._with({key: value for key, value in self.args.items() if key not in keys})

    def _with(self, args: Args) -> "Command":
        return Command(
            self.verb, args, self.actor, self.in_turn, self.parts, self.patterns, self.party, self.thrown
        )

    def acted_by(self, actor: int, *, in_turn: bool) -> "Command":
        return Command(self.verb, self.args, actor, in_turn, self.parts, self.patterns, (), self.thrown)
