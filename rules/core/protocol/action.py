"""The shape of the action table. The parser, completion, forms, menus and help are all made from its rows."""

from collections.abc import Callable, Iterable, Mapping
from enum import Enum, auto
from functools import cached_property
from typing import Any

from attrs import evolve, frozen

from rules import limits
from rules.core.model.command import Command
from rules.core.model.state import Combatant, State
from rules.core.protocol.plan import Plan
from rules.core.protocol.transaction import Transaction
from rules.text import Message, Text, Word


class Kind(Enum):
    """The closed set of argument kinds, and the value that each puts in `Command.args`."""

    WHO = auto()  # an id
    GROUP = auto()  # a tuple of ids
    NAME = auto()  # one word, or several in quotes
    TEXT = auto()  # any number of words
    LINE = auto()  # the rest of the line, as it is
    PATH = auto()  # a file's path
    WORD = auto()  # the id of one of `choices`, or a label
    WORDS = auto()  # a tuple of those
    NUMBER = auto()  # an int, or the id of one of `choices`
    HALVES = auto()  # a float that is a whole number or a half
    DICE = auto()  # a number or dice, in their written form
    FACES = auto()  # a tuple of ints, with None for a die left to the tracker
    FLAG = auto()  # True
    COPIES = auto()  # the N of xN
    LAYERS = auto()  # a tuple of (one of `choices`, number…)
    SETTING = auto()  # a value of the house rule that was just named
    COMMAND = auto()  # the rest of the line, to be parsed as a command


Labels = Callable[[State, Combatant | None], Iterable[str]]


@frozen(slots=False)
class Param:
    word: Word
    kind: Kind
    hint: Text
    positional: bool = False
    required: bool = False
    low: int = 0
    high: int = limits.NUMBER
    choices: tuple[Word, ...] = ()
    # Labels in use, for the combatant that the command is about.
    known: Labels | None = None
    # Whether a label that is neither a choice nor known is a new one.
    open: bool = False
    # Whether a new label one letter away from a known one is taken for a slip.
    guards_known: bool = False
    # Whether a choice is worth offering only while it is among the labels in use.
    only_in_use: bool = False
    # Labels to offer while typing, in the reader's language.
    suggestions: tuple[Message, ...] = ()
    # A sheet's field, which may be shortened while unique.
    is_field: bool = False
    excludes: tuple[str, ...] = ()
    # Seldom wanted: left out of short usage lines, and last in forms.
    rare: bool = False

    @property
    def id(self) -> str:
        return self.word.id

    def leading(self, *, required: bool = True) -> "Param":
        """This parameter, typed by its position and not by its key."""
        return evolve(self, positional=True, required=required)


class Actor(Enum):
    NONE = auto()
    # Whoever has the turn, which the command passes on.
    TURN = auto()
    # Whoever has the turn or is named with `by=`. It must be standing, and this is part of its turn.
    ACTS = auto()
    # The same, but open to the downed and no part of a turn.
    ASIDE = auto()


Handler = Callable[[Transaction, Command, Plan], None]
Planner = Callable[[State, Command], Plan]
Variants = Callable[[State, Combatant], Iterable[Mapping[str, Any]]]


def always_offered(state: State, actor: Combatant) -> Iterable[Mapping[str, Any]]:
    return [{}]


@frozen(slots=False)
class Signature:
    """How a command is typed, and what help says of it."""

    word: Word
    topic: Message
    summary: Message
    params: tuple[Param, ...]

    def param(self, param_id: str) -> Param | None:
        return self._by_id.get(param_id)

    @cached_property
    def required(self) -> frozenset[str]:
        return frozenset(param.id for param in self.params if param.required)

    @cached_property
    def _by_id(self) -> Mapping[str, Param]:
        return {param.id: param for param in self.params}


@frozen(slots=False)
class Action(Signature):
    """A command that the rules decide."""

    handler: Handler
    plan: Planner | None = None
    actor: Actor = Actor.NONE
    # How the log opens, from {actor}, {target} and {label}.
    deed: Message | None = None
    # The ready-made forms of it that the menu offers. A row that has a deed is offered once, unless told.
    variants: Variants | None = None
    # It sets up later actions and is none itself, so a turn can still be held after it.
    only_prepares: bool = False


@frozen(slots=False)
class HouseRule:
    param: Param
    default: int | str
    before_start_only: bool = False
