"""Labelled things that a combatant has: conditions, weapons, and whatever a system adds."""

from collections.abc import Mapping
from typing import Any, ClassVar

from attrs import asdict, field, frozen

from rules.core.model.command import Command
from rules.text import Text


@frozen(slots=False)
class Entry:
    """One kind of entry is known by its `tag`, and one entry of that kind by its label."""

    tag: ClassVar[str]
    # Part of the sheet: exported with it, and made by the verb that has the tag's name.
    on_sheet: ClassVar[bool] = False

    label: str

    def describe(self) -> Text:
        return self.label

    def arguments(self) -> Mapping[str, Any]:
        return {key: value for key, value in asdict(self, recurse=False).items() if _is_set(value)}

    def command(self) -> Command:
        """The command that gives a sheet this entry."""
        return Command(self.tag, self.arguments())


def _is_set(value: object) -> bool:
    return value is not None and value is not False and value != ""


@frozen(slots=False)
class Preparation(Entry):
    """Something made for the encounter's stock, whose dose leaves a condition of its label for some hours."""

    by_party: bool = field(default=False, kw_only=True)


@frozen(slots=False)
class Condition:
    label: str
    # Turns still to begin; at 0, the last one is running.
    rounds: int | None = None
    hours: int | None = None
    mod: int = 0
    dot: str | None = None
    of: int | None = None
    until_start: bool = False
    # Those with whom it is shared, as a melee is.
    others: tuple[int, ...] = ()
    # The players are never told of it.
    secret: bool = False
