"""Parameters whose values are numbers, dice and the faces of dice."""

import re
from typing import Any, ClassVar, TypeVar

from attrs import frozen

from rules import limits
from rules.core.model.abilities import RECHARGE_DIE
from rules.core.model.command import Command
from rules.core.model.entries import EACH_FIGHT
from rules.core.syntax.param import Extent, Param, Scope
from rules.core.syntax.tokens import Token, quote
from rules.dice.notation import Dice, dice_in, fixed, parse_dice
from rules.text import Refusal, Text, fold, msg

T = TypeVar("T")
LEFT_TO_THE_TRACKER = "?"
WHOLE = re.compile(r"[-+−]?[0-9]+")
SIGNS = ("+", "-", "−")
_FACES = re.compile(r"([0-9]+)[-–−]([0-9]+)")
_HALVES = re.compile(r"([0-9]*)(?:[.,]0*|([.,]50*|½))?")
_DECIMAL = re.compile(r"([0-9]+)(?:[.,]([0-9]{1,3}))?")


def read_whole(key: Text, typed: str) -> int:
    if not WHOLE.fullmatch(typed):
        raise Refusal(msg("“{key}” needs a whole number, not “{typed}”.", key=key, typed=typed))
    limits.check_digits(len(typed.lstrip("-+−")))
    return int(typed.replace("−", "-"))


def require_within(key: Text, value: float, low: float, high: float) -> None:
    if not low <= value <= high:
        raise Refusal(
            msg("“{key}” goes from {low} to {high}, not {value}.", key=key, low=low, high=high, value=value)
        )


def write_number(value: float) -> str:
    return f"{value:.3f}".rstrip("0").removesuffix(".")


@frozen(eq=False, repr=False, slots=False)
class Bounded(Param[T]):
    low: int = 0
    high: int = limits.NUMBER

    def whole(self, typed: str) -> int:
        return self.checked(read_whole(self.word, typed))

    def checked(self, value: int) -> int:
        require_within(self.word, value, self.low, self.high)
        return value

    def write(self, value: Any, scope: Scope) -> str:
        return value if isinstance(value, str) else write_number(value)


class Number(Bounded[int]):
    def read(self, token: Token, scope: Scope) -> int:
        return self.whole(token.text)

    def could_be(self, token: Token) -> bool:
        return bool(WHOLE.fullmatch(token.raw))


class Copies(Number):
    """A number of copies, which is typed as xN."""

    def token_in_field(self, text: str) -> Token:
        return Token(text.lstrip("xх×"))


class Recharge(Bounded[int | str]):
    """A number of rounds, or as text either the faces of a d6, such as "5-6", or the word for a fight."""

    def read(self, token: Token, scope: Scope) -> int | str:
        if fold(token.text) in EACH_FIGHT.spellings:
            return EACH_FIGHT.id
        if not (faces := _FACES.fullmatch(token.text)):
            return self.whole(token.text)
        low, high = sorted(read_whole(self.word, face) for face in faces.groups())
        for face in (low, high):
            require_within(self.word, face, 1, RECHARGE_DIE)
        return f"{low}-{high}"

    def write(self, value: int | str, scope: Scope) -> str:
        return EACH_FIGHT.spelt(scope.language) if value == EACH_FIGHT.id else str(value)


class Numbers(Bounded[tuple[int, ...]]):
    is_list = True

    def read(self, token: Token, scope: Scope) -> tuple[int, ...]:
        limits.check_dice(len(token.items))
        return tuple(self.whole(item.text) for item in self.items(token))

    def write(self, value: tuple[int, ...], scope: Scope) -> str:
        return ",".join(map(str, value))


class Halves(Bounded[float]):
    def read(self, token: Token, scope: Scope) -> float:
        found = _HALVES.fullmatch(token.text)
        if not found or not (found[1] or found[2]):
            problem = msg("“{key}” needs a whole number or a half, not “{typed}”.")
            raise Refusal(problem.fill(key=self.word, typed=token.text))
        value = read_whole(self.word, found[1] or "0") + (0.5 if found[2] else 0)
        require_within(self.word, value, self.low, self.high)
        return value


class Decimal(Bounded[float]):
    def read(self, token: Token, scope: Scope) -> float:
        found = _DECIMAL.fullmatch(token.text)
        if not found:
            problem = msg("“{key}” needs a number such as 2 or 0.5, not “{typed}”.")
            raise Refusal(problem.fill(key=self.word, typed=token.text))
        whole = self.whole(found[1])
        return float(f"{whole}.{found[2]}") if found[2] else whole


@frozen(eq=False, repr=False, slots=False)
class Amount(Bounded[int | str]):
    """A number on a sheet. One that is not plain is kept as text: dice, or a change such as "+5"."""

    takes_dice: bool = False
    # A sign makes it a change, which it can only where the number itself is never negative.
    takes_changes: bool = False

    # Left empty, it follows its formula again.
    is_clearable: bool = False

    def read_empty(self) -> int | str:
        return "" if self.is_clearable else super().read_empty()

    def read(self, token: Token, scope: Scope) -> int | str:
        typed = token.text
        is_change = self.takes_changes and self.low >= 0 and typed.startswith(SIGNS)
        if self.takes_dice and re.search("[dдк][0-9%]", typed, re.IGNORECASE):
            dice = parse_dice(typed)
        else:
            dice = fixed(read_whole(self.word, typed))
        if is_change:
            return str(dice) if str(dice).startswith("-") else f"+{dice}"
        return str(dice) if dice.rolls else self.checked(dice.constant)

    def write(self, value: int | str, scope: Scope) -> str:
        return dice_in(scope.language, str(value)) or quote("")

    def dice(self, command: Command, current: int = 0) -> Dice | None:
        """Give what the number becomes, with a change added to `current`. It is None if it is not given."""
        value = self.get(command)
        if value is None or value == "":
            return None
        if isinstance(value, str):
            return parse_dice(value).plus(current if self.takes_changes and value.startswith(SIGNS) else 0)
        return fixed(value)

    def number(self, command: Command, current: int = 0) -> int | None:
        dice = self.dice(command, current)
        return None if dice is None else self.checked(dice.constant)


class DiceText(Param[str]):
    """A number or dice, in their written form."""

    def read(self, token: Token, scope: Scope) -> str:
        return str(parse_dice(token.text))

    def write(self, value: str, scope: Scope) -> str:
        return dice_in(scope.language, super().write(value, scope))

    def dice(self, command: Command) -> Dice:
        return parse_dice(self.of(command))


class SpacedDiceText(DiceText):
    extent: ClassVar[Extent] = Extent.UP_TO_AN_OPTION


class Faces(Param[tuple[int | None, ...]]):
    """The faces of real dice. None among them leaves that die to the tracker."""

    is_list = True

    def token_in_field(self, text: str) -> Token:
        """Read faces parted by spaces or full stops too, since a phone's number pad may have no comma."""
        return Token(",".join(re.findall(r"[^\s.,+]+", text)) or text)

    def read(self, token: Token, scope: Scope) -> tuple[int | None, ...]:
        items = self.items(token)
        limits.check_dice(len(items))
        return tuple(
            None if item.text == LEFT_TO_THE_TRACKER else read_whole(self.word, item.text) for item in items
        )

    def write(self, value: tuple[int | None, ...], scope: Scope) -> str:
        return ",".join(LEFT_TO_THE_TRACKER if face is None else str(face) for face in value)
