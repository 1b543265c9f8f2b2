"""What a save is made of: a header, then one record for each command."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal

from attrs import frozen

from rules.core.model.command import Command
from rules.core.model.definitions import Definition
from rules.core.model.events import Event
from rules.dice.roller import Draw


@frozen
class Header:
    rules: str
    title: str
    seed: int
    created: str
    house_rules: Mapping[str, int | str]
    # What was there before step 1: a party carried over from another encounter.
    opening: tuple[Event, ...] = ()
    # Empty in a save of version 1.
    id: str = ""
    # The id of the encounter that the `opening` came from.
    source: str = ""
    # Those that it started with. An older save has none here, and starts with its system's book.
    definitions: tuple[Definition, ...] | None = None
    book_name: str = ""


def implied_id(created: str, seed: int, first_title: str) -> str:
    """Make up the id of a save that stores none. A duplicate made in version 1 differs by its seed."""
    return f"{created}/{seed}/{first_title}"


class Record:
    __slots__ = ()


@frozen
class Step(Record):
    """A command that changed the encounter, played at the cursor."""

    command: Command
    events: tuple[Event, ...]
    # The draw counter before and after it.
    first_draw: int = 0
    next_draw: int = 0
    dice: tuple[Draw, ...] = ()
    minted: tuple[int, ...] = ()


@frozen
class StepSummary(Record):
    """The part of a stored step that is needed to rebuild states. The rest is read only on demand."""

    # Only those that change the state, and without their rolls.
    events: tuple[Event, ...]
    first_draw: int
    next_draw: int
    minted: Sequence[int]
    whole: Callable[[], Step]


@frozen
class Amendment(Record):
    """A new branch whose `steps` follow step `after` of the current line."""

    after: int
    steps: tuple[Step, ...]
    next_draw: int
    # How far ahead of the count, from here on, the seed's dice are taken.
    shift: int = 0


@frozen
class Move(Record):
    """A move of the cursor. A "switch" changes branch, and a "return" is the `undo` of a switch."""

    branch: int
    step: int
    kind: Literal["seek", "switch", "return"] = "seek"


@frozen
class Retitled(Record):
    title: str


@frozen
class Reseeded(Record):
    """A new seed, which gives a duplicate dice of its own from here on."""

    seed: int


@frozen
class Copied(Record):
    """A new id for a save that was copied from another. The original keeps the old one."""

    id: str


RECORDS: Mapping[str, type[Record]] = {
    "step": Step,
    "amendment": Amendment,
    "move": Move,
    "title": Retitled,
    "seed": Reseeded,
    "copy": Copied,
}
