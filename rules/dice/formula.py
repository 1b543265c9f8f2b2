"""Formulas: dice and numbers with names, comparisons and a few functions. They are never run as Python."""

import operator
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from math import ceil, floor
from typing import NamedTuple, cast

from attrs import frozen

from rules import limits
from rules.dice.notation import POOL, Dice, fixed, parse_dice
from rules.text import Refusal, Text, Word, fold, msg

Exact = int | Fraction
Value = Exact | Dice
# Gives the value of a name, which is folded and has `_` for a space or a hyphen.
Lookup = Callable[[str], Value]
_Evaluate = Callable[[Lookup], Value]

_SIGNS = str.maketrans(
    {**dict.fromkeys("−–—", "-"), "×": "*", "÷": "/", "≥": ">=", "≤": "<=", "≠": "!=", ";": ","}
)
_TOKEN = (
    r"\s*(?:(?P<dice>{pool})(?!\w)|(?P<number>[0-9]+(?:[{point}][0-9]+)?)(?![\w.])"
    r"|(?P<name>[^\W\d]\w*(?:\.\w+)*)|(?P<sign>[<>=!]=|[-+*/(),<>=])|(?P<stray>[\w.]+|\S))"
)
# A die explodes with “!”, which is not the start of “!=”.
_DICE = re.sub(r"\?P<\w+>", "?:", POOL.pattern).replace("!", "(?:!(?!=))")
RUSSIAN_KEYWORDS = {"и": "and", "или": "or", "не": "not", "если": "if", "мин": "min", "макс": "max"}
RUSSIAN_KEYWORDS |= {"вниз": "floor", "вверх": "ceil"}
KEYWORDS = frozenset({*RUSSIAN_KEYWORDS, *RUSSIAN_KEYWORDS.values()})
KEYWORD_WORDS = tuple(Word(english, russian) for russian, english in RUSSIAN_KEYWORDS.items())
_COMPARISONS: dict[str, Callable[[Exact, Exact], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "=": operator.eq,
    "!=": operator.ne,
}
# The fewest and the most values that each takes.
_FUNCTIONS = {"if": (3, 3), "min": (2, 99), "max": (2, 99), "floor": (1, 1), "ceil": (1, 1)}


class FormulaError(Refusal):
    """A formula cannot be read, or cannot be worked out as things stand."""


class _Part(NamedTuple):
    """A formula, or a piece of one."""

    evaluate: _Evaluate
    # Whether dice are written in it, and the names in it that may stand for dice.
    has_dice: bool = False
    open_names: frozenset[str] = frozenset()
    # The name that it is, if it is nothing more.
    name: str = ""
    # The parts that it adds up, each with its sign, if it is a sum.
    addends: "tuple[tuple[int, _Part], ...]" = ()
    # Its value, if it is a plain number.
    number: Exact | None = None


@frozen(eq=False)
class Formula:
    text: str
    # Every name in it, and those that stand where dice may not.
    names: tuple[str, ...]
    numeric_names: frozenset[str]
    # For each name that is only ever compared with plain numbers, those numbers.
    thresholds: Mapping[str, list[Exact]]
    _whole: _Part

    @property
    def has_dice(self) -> bool:
        return self._whole.has_dice

    def value(self, lookup: Lookup) -> Value:
        return self._whole.evaluate(lookup)

    def exact(self, lookup: Lookup) -> Exact:
        value = self._whole.evaluate(lookup)
        return value if type(value) is int else exact(value)

    def whole(self, lookup: Lookup) -> int:
        """Its value, rounded down."""
        return floor(self.exact(lookup))

    def dice(self, lookup: Lookup) -> Dice:
        return as_dice(self._whole.evaluate(lookup))

    def explained(self, lookup: Lookup) -> tuple[Dice, list[tuple[str, int]]]:
        """Its dice and plain numbers, and apart from them the whole values of the names that it adds."""
        rest: Value = 0
        named = []
        for sign, part in self._whole.addends or ((1, self._whole),):
            value = part.evaluate(lookup)
            if part.name and isinstance(value, int):
                named.append((part.name, sign * value))
            else:
                rest = _add(rest, value, sign)
        return as_dice(rest), named


@lru_cache(maxsize=8192)
def name_key(name: str) -> str:
    """The form in which a defined name is compared: folded, with `_` for each space and hyphen."""
    return fold(name).replace(" ", "_").replace("-", "_")


@lru_cache(maxsize=8192)
def parse_formula(text: str) -> Formula:
    """A comma between digits is a decimal one, unless the formula needs it to part a function's values."""
    if len(text) > limits.FORMULA_LENGTH:
        raise FormulaError(msg("A formula can have at most {limit} letters.", limit=limits.FORMULA_LENGTH))
    first, second = (".,", ".") if re.search(r";|,\s", text) else (".", ".,")
    try:
        return _FormulaParser(text, first).parse()
    except FormulaError as error:
        try:
            return _FormulaParser(text, second).parse()
        except FormulaError:
            raise error from None


class _FormulaParser:
    """Recursive descent, which makes a function of each part. Dice are read by `parse_dice`."""

    def __init__(self, text: str, decimal_points: str) -> None:
        self._text = text
        # The kind, the text and the place of each token. The next is the last, and an empty one ends them.
        self._tokens = [("end", "", len(text)), *reversed(list(_tokens_of(text, decimal_points)))]
        self._names: Counter[str] = Counter()
        self._thresholds: dict[str, list[Exact]] = {}
        self._numeric: set[str] = set()
        self._depth = 0

    def parse(self) -> Formula:
        whole = self._either()
        if self._tokens[-1][0] != "end":
            raise self._unexpected()
        thresholds = {name: some for name, some in self._thresholds.items() if len(some) == self._names[name]}
        return Formula(self._text, tuple(self._names), frozenset(self._numeric), thresholds, whole)

    def _take(self, *signs: str) -> str | None:
        return self._tokens.pop()[1] if self._tokens[-1][1] in signs else None

    def _unexpected(self) -> FormulaError:
        kind, token, place = self._tokens[-1]
        if kind == "end":
            return FormulaError(msg("The formula “{text}” ends too soon.", text=self._text))
        problem = msg("The formula “{text}” cannot have “{word}” at letter {place}.")
        return FormulaError(problem.fill(text=self._text, word=token, place=place + 1))

    def _numbers(self, *parts: _Part) -> list[Callable[[Lookup], Exact]]:
        """The parts as functions that give no dice."""
        if any(part.has_dice for part in parts):
            raise _misplaced_dice(self._text)
        self._numeric.update(*(part.open_names for part in parts))
        return [_numeric(part) for part in parts]

    def _series(self, word: str, operand: Callable[[], _Part], decisive: bool) -> _Part:
        """The first operand that is as true as `decisive` settles it."""
        parts = [operand()]
        while self._take(word):
            parts.append(operand())
        if len(parts) == 1:
            return parts[0]
        each = self._numbers(*parts)

        def evaluate(lookup: Lookup) -> int:
            for one in each:
                if (one(lookup) != 0) is decisive:
                    return int(decisive)
            return int(not decisive)

        return _Part(evaluate)

    def _either(self) -> _Part:
        return self._series("or", lambda: self._series("and", self._negation, False), True)

    def _negation(self) -> _Part:
        if not self._take("not"):
            return self._comparison()
        [inner] = self._numbers(self._deeper(self._negation))
        return _Part(lambda lookup: int(not inner(lookup)))

    def _comparison(self) -> _Part:
        first = self._sum()
        if not (sign := self._take(*_COMPARISONS)):
            return first
        second = self._sum()
        for one, other in ((first, second), (second, first)):
            if one.name and other.number is not None:
                self._thresholds.setdefault(one.name, []).append(other.number)
        compare, (left, right) = _COMPARISONS[sign], self._numbers(first, second)
        return _Part(lambda lookup: int(compare(left(lookup), right(lookup))))

    def _sum(self) -> _Part:
        addends = [(1, self._product())]
        while sign := self._take("+", "-"):
            addends.append((-1 if sign == "-" else 1, self._product()))
        if len(addends) == 1:
            return addends[0][1]

        def evaluate(lookup: Lookup) -> Value:
            total: Value = 0
            for sign, part in addends:
                total = _add(total, part.evaluate(lookup), sign)
            return total

        return _joined(evaluate, [part for _, part in addends], tuple(addends))

    def _product(self) -> _Part:
        first, rest = self._operand(), []
        while sign := self._take("*", "/"):
            rest.append((_multiply if sign == "*" else _divide, self._operand()))
            if sign == "/":
                self._numbers(rest[-1][1])
        if not rest:
            return first

        def evaluate(lookup: Lookup) -> Value:
            value = first.evaluate(lookup)
            for operation, part in rest:
                value = operation(value, part.evaluate(lookup))
            return value

        return _joined(evaluate, [first, *(part for _, part in rest)])

    def _deeper(self, read: Callable[[], _Part]) -> _Part:
        self._depth += 1
        if self._depth > limits.BRACKET_DEPTH:
            raise FormulaError(msg("Brackets can be at most {limit} deep.", limit=limits.BRACKET_DEPTH))
        part = read()
        self._depth -= 1
        return part

    def _operand(self) -> _Part:
        if sign := self._take("-", "+"):
            inner, factor = self._deeper(self._operand), -1 if sign == "-" else 1
            return _joined(
                lambda lookup: _add(0, inner.evaluate(lookup), factor), [inner], ((factor, inner),)
            )
        if self._take("("):
            return self._closed([self._deeper(self._either)])[0]
        kind, token, _ = self._tokens[-1]
        if token in _FUNCTIONS:
            return self._call(self._tokens.pop()[1])
        if kind not in ("dice", "number", "name") or token in KEYWORDS:
            raise self._unexpected()
        self._tokens.pop()
        if kind == "name":
            self._names[token] += 1
            return _Part(lambda lookup: lookup(token), open_names=frozenset([token]), name=token)
        limits.check_digits(len(token.replace(",", "").replace(".", "")) if kind == "number" else 0)
        value = parse_dice(token) if kind == "dice" else _checked(Fraction(token.replace(",", ".")))
        return _Part(
            lambda lookup: value, has_dice=kind == "dice", number=None if isinstance(value, Dice) else value
        )

    def _closed(self, parts: list[_Part]) -> list[_Part]:
        if not self._take(")"):
            raise self._unexpected()
        return parts

    def _call(self, function: str) -> _Part:
        parts: list[_Part] = []
        while self._take("," if parts else "("):
            parts.append(self._deeper(self._either))
        if not parts:
            raise self._unexpected()
        fewest, most = _FUNCTIONS[function]
        if not fewest <= len(self._closed(parts)) <= most:
            problem = msg(
                "In the formula “{text}”, “{word}” needs {count} in its brackets, parted by commas."
            )
            count: Text = fewest if fewest == most else msg("{count} or more", count=fewest)
            raise FormulaError(problem.fill(text=self._text, word=function, count=count))
        if function == "if":
            [test], branches = self._numbers(parts[0]), parts[1:]
            return _joined(lambda lookup: branches[not test(lookup)].evaluate(lookup), branches)
        each = self._numbers(*parts)
        if most == 1:
            rounding = floor if function == "floor" else ceil
            return _Part(lambda lookup: rounding(each[0](lookup)))
        pick = min if function == "min" else max
        return _Part(lambda lookup: pick([one(lookup) for one in each]))


def _tokens_of(text: str, decimal_points: str) -> Iterator[tuple[str, str, int]]:
    pattern = _TOKEN.format(pool=_DICE, point=decimal_points)
    for found in re.finditer(pattern, text.translate(_SIGNS), re.IGNORECASE):
        kind = found.lastgroup or ""
        token = fold(found[kind])
        yield kind, RUSSIAN_KEYWORDS.get(token, token), found.start(kind)


def _joined(
    evaluate: _Evaluate, parts: Sequence[_Part], addends: tuple[tuple[int, _Part], ...] = ()
) -> _Part:
    """A part that is dice if any of these is."""
    names = frozenset().union(*(part.open_names for part in parts))
    return _Part(evaluate, any(part.has_dice for part in parts), names, addends=addends)


def _numeric(part: _Part) -> Callable[[Lookup], Exact]:
    """Only a name can turn out to be dice, where none are written."""
    evaluate, name = part.evaluate, part.name

    def checked(lookup: Lookup) -> Exact:
        value = lookup(name) if name else evaluate(lookup)
        return value if type(value) is int else exact(value)

    return checked if part.open_names else cast(Callable[[Lookup], Exact], evaluate)


def _misplaced_dice(text: str) -> FormulaError:
    problem = msg("“{text}” has dice where it needs a number. Dice cannot be compared, or divided by.")
    return FormulaError(problem.fill(text=text))


def exact(value: Value) -> Exact:
    if isinstance(value, Dice):
        if value.rolls:
            raise _misplaced_dice(str(value))
        return value.constant
    return value


def as_dice(value: Value) -> Dice:
    return value if isinstance(value, Dice) else fixed(floor(value))


def _checked(value: Exact) -> Exact:
    if abs(value) > limits.NUMBER or value.denominator > limits.DENOMINATOR:
        raise FormulaError(msg("A formula's values can be at most {limit}.", limit=limits.NUMBER))
    return value.numerator if value.denominator == 1 else value


def _rolls(value: Value) -> bool:
    return isinstance(value, Dice) and value.rolls


def _add(one: Value, other: Value, sign: int) -> Value:
    if type(one) is int and type(other) is int:
        return _checked(one + sign * other)
    if not _rolls(other):
        number = _checked(sign * exact(other))
        if isinstance(one, Dice) and one.rolls:
            return one.plus(floor(number)) if number else one
        return _checked(exact(one) + number)
    if sign > 0 and one == 0:
        return other
    return parse_dice(f"({as_dice(one)}){'+' if sign > 0 else '-'}({other})")


def _multiply(one: Value, other: Value) -> Value:
    if not _rolls(one):
        one, other = other, one
    if not _rolls(one):
        return _checked(exact(one) * exact(other))
    if _rolls(other):
        return parse_dice(f"({one})*({other})")
    factor = exact(other)
    if factor.denominator > 1:
        return parse_dice(f"({one})*({factor.numerator})/{factor.denominator}".replace("*(1)/", "/"))
    return one if factor == 1 else parse_dice(f"({one})*({factor})") if factor else 0


def _divide(one: Value, other: Value) -> Value:
    if not (divisor := exact(other)):
        raise FormulaError(msg("A formula divides by zero."), msg("divides by zero"))
    return _multiply(one, 1 / Fraction(divisor))
