"""What the game master asked for, with every name already resolved to an id."""

from collections.abc import Mapping
from typing import Any

from attrs import evolve, field, frozen

from rules.text import Refusal, Text, msg


@frozen(slots=False)
class Command:
    """`args` holds plain values, by parameter id; the kind of each parameter gives its type.

    Deciding pins `actor` and `in_turn`, so that a stored command means the same when decided again.
    `parts` are the contents of a roster file or library entry, as commands.
    """

    verb: str
    args: Mapping[str, Any] = field(factory=dict)
    actor: int | None = None
    in_turn: bool = False
    parts: tuple["Command", ...] = ()

    def with_args(self, args: Mapping[str, Any]) -> "Command":
        return evolve(self, args={**self.args, **args})

    def without(self, *keys: str) -> "Command":
        return evolve(self, args={key: value for key, value in self.args.items() if key not in keys})

    def forbid(self, reason: Text, brief: Text | None = None) -> None:
        """Refuse on a rule that the game master may overrule with `force`."""
        if "force" not in self.args:
            raise Refusal(reason, brief, advice=msg("Add “force” to overrule."))
