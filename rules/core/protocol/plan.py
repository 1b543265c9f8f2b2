"""Dice-free descriptions of what an action will do. They are what is rolled, explained and given odds."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from attrs import frozen

from rules.core.model.events import Term
from rules.dice.notation import Dice
from rules.dice.roller import ROLL
from rules.text import Word


@frozen(slots=False)
class Roll:
    """One die and its modifiers. With no sides it is a fixed number, such as a difficulty."""

    terms: tuple[Term, ...]
    sides: int = 0
    who: int | None = None
    skill: str = ""
    slot: Word = ROLL
    explodes: bool = False

    @property
    def bonus(self) -> int:
        return total_of(self.terms)


@frozen(slots=False)
class Check:
    """A roll that must come to strictly more than `against`, unless a `verdict` is given."""

    kind: str
    roll: Roll
    against: Roll
    other: int | None = None
    verdict: bool | None = None
    ones_complicate: bool = False


@frozen(slots=False)
class Blow:
    """Damage on its way: (dice + terms) × factor, less `soak`, less what the target's system absorbs."""

    target: int
    dice: Dice
    by: int | None = None
    terms: tuple[Term, ...] = ()
    factor: int = 1
    soak: tuple[Term, ...] = ()
    type: str = ""
    # The game master's figure, in place of all the above.
    final: int | None = None
    # The target's way to escape it.
    save: Check | None = None


@frozen(slots=False)
class Plan:
    cost: float = 0
    target: int | None = None
    # What the log names, as "kind:label": the weapon, skill, spell, number or text.
    label: str = ""
    check: Check | None = None
    # Lands unless the check fails.
    blow: Blow | None = None
    # The blow, and how many of it, given the face and the success of a check against a fixed number.
    volley: Callable[[int, bool], tuple[Blow, int] | None] | None = None
    # Dice that are rolled for their total alone.
    dice: Dice | None = None
    # Choices that were left to the rules, such as the weapon, to store with the command.
    chosen: Mapping[str, Any] | None = None
    # Whatever else the planner worked out for its own handler.
    detail: object = None


NOTHING_TO_PLAN = Plan()


def total_of(terms: Iterable[Term]) -> int:
    """A loop, since for two or three terms it is twice as quick as `sum`, and every roll comes here."""
    total = 0
    for _, value in terms:
        total += value
    return total


def nonzero(*terms: Term) -> tuple[Term, ...]:
    return tuple([term for term in terms if term[1]])
