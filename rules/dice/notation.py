"""Reads dice as people type them: `2d6+1`, `д6`, `2d20kh1`, `(d6! + 3) × 2`."""

import re
from functools import lru_cache

from rules import limits
from rules.dice.expression import Dice, Product, divide_up
from rules.dice.pool import Pool
from rules.text import Refusal, msg

__all__ = ["POOL", "Dice", "dice_in", "divide_up", "fixed", "parse_dice", "pool_of", "require_amount"]

_OPERATOR = re.compile(r"([-+*/()])")
POOL = re.compile(
    r"(?P<count>[0-9]*)[dдк](?P<sides>[0-9]+|%)(?: ?!)?"
    r"(?: ?(?P<keep>k[hl]?)(?P<kept>[0-9]*)!?)?"
)


@lru_cache(maxsize=256)
def fixed(number: int) -> Dice:
    return Dice((), number)


@lru_cache(maxsize=256)
def pool_of(count: int, sides: int) -> Dice:
    return Dice((Product((Pool(count, sides, count),)),))


@lru_cache(maxsize=1024)
def parse_dice(text: str) -> Dice:
    return _DiceParser(text).parse()


def require_amount(written: str) -> None:
    dice = parse_dice(written)
    if not dice.rolls and dice.constant < 0:
        raise Refusal(msg("An amount cannot be negative."))


def dice_in(language_code: str, written: str) -> str:
    """Stored dice, or their shape, as that language writes them. It reads back as the same dice."""
    return written.replace("d", "д") if language_code == "ru" else written


class _DiceParser:
    """Recursive descent. It works out plain numbers and drops idle brackets, so dice have one text."""

    def __init__(self, text: str) -> None:
        self._text = text
        plain = " ".join(text.split()).lower().replace("−", "-").replace("×", "*")
        # The next token is the last, and an empty one marks the end.
        self._tokens = ["", *filter(None, map(str.strip, reversed(_OPERATOR.split(plain))))]
        self._dice = 0

    def parse(self) -> Dice:
        dice = self._sum(0)
        if self._tokens != [""]:
            raise self._not_dice()
        return dice

    def _take(self, *operators: str) -> str | None:
        return self._tokens.pop() if self._tokens[-1] in operators else None

    def _sum(self, depth: int) -> Dice:
        parts: list[Product] = []
        constant = 0
        operator: str | None = self._take("+", "-") or "+"
        while operator:
            sign = -1 if operator == "-" else 1
            addend = self._product(depth)
            parts += [Product(part.factors, part.sign * sign) for part in addend.parts]
            constant += sign * addend.constant
            operator = self._take("+", "-")
        limits.check_digits(len(str(abs(constant))))
        return Dice(tuple(parts), constant)

    def _product(self, depth: int) -> Dice:
        first = self._operand(depth)
        rest: list[Pool | Dice | int] = []
        while operator := self._take("*", "/"):
            operand = self._operand(depth)
            if operator == "*":
                rest.append(_as_factor(operand))
            elif operand.rolls:
                raise Refusal(msg("A divisor is a number, not dice."))
            elif _positive(operand.constant) > 1:
                rest.append(operand.constant)
        if not rest:
            return first
        product = Product((_as_factor(first), *rest))
        return Dice((product,)) if product.pools else fixed(product.ends[0])

    def _operand(self, depth: int) -> Dice:
        token = self._tokens.pop()
        if token == "(":
            if depth == limits.BRACKET_DEPTH:
                raise Refusal(msg("Brackets can be at most {limit} deep.", limit=depth))
            inner = self._sum(depth + 1)
            if self._take(")"):
                return inner
        elif token.isascii() and token.isdigit():
            return fixed(_number(token))
        elif match := POOL.fullmatch(token):
            pool = _pool(match)
            self._dice += pool.count
            limits.check_dice(self._dice)
            return Dice((Product((pool,)),))
        raise self._not_dice()

    def _not_dice(self) -> Refusal:
        return Refusal(
            msg(
                "“{text}” is not a number or dice. Write them like 5, 2d6+1, 2d20kh1 or (d6!+1)*2.",
                text=self._text,
            )
        )


def _as_factor(dice: Dice) -> Pool | Dice:
    """A pool on its own needs no brackets."""
    return dice.pools[0] if dice.rolls and str(dice) == str(dice.pools[0]) else dice


def _pool(match: re.Match[str]) -> Pool:
    count = _positive(_number(match["count"] or "1"))
    sides = 100 if match["sides"] == "%" else _positive(_number(match["sides"]))
    kept = _number(match["kept"] or "1") if match["keep"] else count
    explodes = "!" in match[0]
    if sides > limits.SIDES:
        raise Refusal(msg("A die can have at most {limit} sides.", limit=limits.SIDES))
    if not 1 <= kept <= count:
        raise Refusal(
            msg("“{text}” must keep at least one of its dice, and no more than it rolls.", text=match[0])
        )
    if explodes and sides == 1:
        raise Refusal(msg("Dice with one side would explode for ever."))
    return Pool(count, sides, kept, match["keep"] == "kl" and kept < count, explodes)


def _number(digits: str) -> int:
    limits.check_digits(len(digits))
    return int(digits)


def _positive(number: int) -> int:
    if number < 1:
        raise Refusal(msg("The count of dice, their sides and a divisor are each 1 or more."))
    return number
