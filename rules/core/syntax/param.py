"""A parameter of a command. Each kind is a subclass, which reads, writes and completes its own values."""

from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from functools import cached_property
from typing import Any, ClassVar, Generic, Self, TypeVar, overload

from attrs import evolve, field, frozen

from rules.core.model.combatant import Combatant
from rules.core.model.command import Args, Command
from rules.core.model.state import State
from rules.core.syntax.tokens import Token, quote, quote_if_needed
from rules.text import Message, Refusal, Text, Word, msg

T = TypeVar("T")
Labels = Callable[[State, Combatant | None], Iterable[str]]


@frozen
class Scope:
    """What a value is read or written against."""

    state: State
    # The combatant whose skills, weapons and conditions a label may name.
    subject: Combatant | None = None
    # The command's other arguments, as far as they are known.
    args: Args = field(factory=dict)
    language: str = "en"


class Extent(Enum):
    """How much of a line a value takes when it is typed by its position."""

    WORD = auto()
    # As many words as make up a combatant's name.
    NAME = auto()
    UP_TO_AN_OPTION = auto()
    # Up to the options that end the line, so that its own words are never taken for flags.
    UP_TO_THE_LAST_OPTIONS = auto()
    REST = auto()


@frozen(eq=False, repr=False, slots=False)
class Param(Generic[T]):
    """One argument of a command. `T` is the plain value that it puts in `Command.args`."""

    extent: ClassVar[Extent] = Extent.WORD
    # Its value is typed as a list with commas.
    is_list: ClassVar[bool] = False
    # Its word may be typed with no value.
    stands_alone: ClassVar[bool] = False
    # A field of its own holds its value as it stands, so quotes and commas there are not syntax.
    is_literal: ClassVar[bool] = False

    word: Word
    hint: Text
    # What a form calls it, where the word would not be understood.
    title: Text = field(default="", kw_only=True)
    positional: bool = field(default=False, kw_only=True)
    required: bool = field(default=False, kw_only=True)
    # Any of these makes a required parameter optional.
    unless: "tuple[Param[Any], ...]" = field(default=(), kw_only=True)
    excludes: "tuple[Param[Any], ...]" = field(default=(), kw_only=True)
    # It means nothing without one of these.
    needs: "tuple[Param[Any], ...]" = field(default=(), kw_only=True)
    # Why it would do nothing in a command as the encounter stands, if that is so.
    pointless: Callable[[Scope], Text | None] | None = field(default=None, kw_only=True)
    # Seldom wanted: left out of short usage lines, and folded away in forms.
    rare: bool = field(default=False, kw_only=True)
    # The log names it as the game master's doing.
    overrules: bool = field(default=False, kw_only=True)
    # A hero's player may give it, as they may whatever is typed by position. The rest is the game master's.
    for_players: bool = field(default=False, kw_only=True)
    # What each of its choices does for a hero, in their order, where the words alone would not say.
    meanings: Callable[[State, Combatant], tuple[Text, ...]] | None = field(default=None, kw_only=True)
    # The labels in use that it may name, for the combatant that the command is about.
    known: Labels | None = field(default=None, kw_only=True)
    # A sheet's field, whose key may be shortened while unique.
    is_field: bool = field(default=False, kw_only=True)

    @cached_property
    def id(self) -> str:
        return self.word.id

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.id}>"

    def given(self, command: Command) -> bool:
        return self.id in command.args

    def of(self, command: Command) -> T:
        """Get its value from a command that is sure to have it."""
        value: T = command.args[self.id]
        return value

    @overload
    def get(self, command: Command) -> T | None: ...
    @overload
    def get(self, command: Command, default: T) -> T: ...
    def get(self, command: Command, default: T | None = None) -> T | None:
        value: T | None = command.args.get(self.id, default)
        return value

    def to(self, value: T) -> dict[str, Any]:
        """Make its argument for a new command. Join several with `|`."""
        return {self.id: value}

    def but(self, **changes: Any) -> Self:
        return evolve(self, **changes)

    def leading(self, *, required: bool = True) -> Self:
        """Make a copy that is typed by its position, and not by its key."""
        return evolve(self, positional=True, required=required)

    def is_missing(self, args: Args) -> bool:
        return self.required and self.id not in args and not any(other.id in args for other in self.unless)

    def token_in_field(self, text: str) -> Token:
        """Make a token of text that has a field to itself, in a form, a sheet or a roster's cell."""
        return Token(quote(text) if self.is_literal else text)

    def parse(self, token: Token, scope: Scope) -> T:
        """Read the value that was typed, or refuse with what is wrong with it."""
        if self.extent is not Extent.REST:
            if token.unclosed:
                raise Refusal(msg("A quote is opened and never closed: {typed}", typed=token.typed))
            if not token.text.strip():
                return self.read_empty()
        return self.read(token, scope)

    def read(self, token: Token, scope: Scope) -> T:
        raise TypeError(self)

    def read_empty(self) -> T:
        raise Refusal(msg("“{key}” is empty. It needs {hint}.", key=self.word, hint=self.hint))

    def write(self, value: T, scope: Scope) -> str:
        """Write a value as text that parses back to it."""
        return quote_if_needed(str(value))

    def labels(self, scope: Scope) -> list[str]:
        return list(self.known(scope.state, scope.subject)) if self.known else []

    def options(self, scope: Scope) -> Iterable[Word | Message | str]:
        """List the values worth offering: words of the language, labels to translate, and users' labels."""
        return self.labels(scope)

    def could_be(self, token: Token) -> bool:
        """Whether a word is for this optional positional parameter, and not for the one after it."""
        return True

    def placeholder(self, language: str) -> str:
        """How a usage line shows it when it is positional."""
        return self.word.spelt(language).upper()

    def settled(self, args: Args) -> "Param[Any]":
        """Give the parameter to use in this one's place, if its kind depends on an earlier argument."""
        return self

    def items(self, token: Token) -> Sequence[Token]:
        if not token.items:
            self.read_empty()
        return token.items


Params = tuple[Param[Any], ...]


@frozen(eq=False, repr=False, slots=False)
class Signature:
    """How a command is typed, and what help says of it."""

    word: Word
    topic: Message
    summary: Message
    params: Params = ()
    # What menus call it, where that is shorter than the summary.
    title: Message | None = field(default=None, kw_only=True)
    # A hero's player may ask for it, as for any action that has a deed.
    for_players: bool = field(default=False, kw_only=True)
    # Help, the palette and completion leave it out.
    is_unlisted: bool = field(default=False, kw_only=True)

    @cached_property
    def id(self) -> str:
        return self.word.id

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.id}>"

    def param(self, param_id: str) -> Param[Any] | None:
        return self._by_id.get(param_id)

    def is_complete(self, args: Args) -> bool:
        return not any(param.is_missing(args) for param in self._required)

    def command(self, args: Args | None = None) -> Command:
        return Command(self.word.id, args or {})

    @cached_property
    def _required(self) -> list[Param[Any]]:
        return [param for param in self.params if param.required]

    @cached_property
    def _by_id(self) -> dict[str, Param[Any]]:
        return {param.id: param for param in self.params}
