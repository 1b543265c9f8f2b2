"""Parameters whose values are formulas. Their names are checked later, against all the definitions."""

import re
from collections.abc import Iterator

from attrs import field, frozen

from rules import limits
from rules.core.syntax.numbers import WHOLE, read_whole
from rules.core.syntax.param import Extent, Param, Scope
from rules.core.syntax.tokens import Token, quote, quote_if_needed
from rules.core.syntax.words import read_name
from rules.dice.formula import parse_formula
from rules.text import Refusal, msg

# A whole number is stored as one, and any other formula as its text.
Written = int | str
Pairs = tuple[tuple[str, Written], ...]


def read_formula(param: Param[Written] | Param[Pairs], text: str) -> Written:
    text = " ".join(text.split())
    return read_whole(param.word, text) if WHOLE.fullmatch(text) else parse_formula(text).text


@frozen(eq=False, repr=False, slots=False)
class FormulaText(Param[Written]):
    extent = Extent.UP_TO_AN_OPTION

    takes_dice: bool = field(default=False, kw_only=True)

    def read(self, token: Token, scope: Scope) -> Written:
        written = read_formula(self, token.text)
        if not self.takes_dice and parse_formula(str(written)).has_dice:
            raise Refusal(
                msg("“{key}” needs a number, and “{typed}” has dice.", key=self.word, typed=written)
            )
        return written


@frozen(eq=False, repr=False, slots=False)
class NamedFormulas(Param[Pairs]):
    """A list such as `actions,mana:2`, in which a name alone has the value 1."""

    is_list = True

    only_numbers: bool = field(default=False, kw_only=True)

    def read(self, token: Token, scope: Scope) -> Pairs:
        pairs = []
        for item in _items(token.text):
            name, colon, text = (part.strip() for part in item.partition(":"))
            if not name or (self.only_numbers and not WHOLE.fullmatch(text)):
                raise Refusal(msg("“{typed}” will not do. It needs {hint}.", typed=item, hint=self.hint))
            pairs.append((read_name(Token(name)), read_formula(self, text) if colon else 1))
        limits.check_entries(len(pairs))
        return tuple(pairs)

    def read_empty(self) -> Pairs:
        return ()

    def write(self, value: Pairs, scope: Scope) -> str:
        items = [
            name if amount == 1 and not self.only_numbers else f"{name}:{amount}" for name, amount in value
        ]
        is_plain = items and all(quote_if_needed(item) == item for item in items)
        return ",".join(items) if is_plain else quote(", ".join(items))


def _items(text: str) -> Iterator[str]:
    """Split a list at its commas, except those in brackets or between the digits of one number."""
    depth = start = 0
    for found in re.finditer(r"[()]|,(?![0-9])|(?<![0-9]),", text):
        depth += {"(": 1, ")": -1}.get(found[0], 0)
        if found[0] == "," and not depth:
            yield from filter(None, [text[start : found.start()].strip()])
            start = found.end()
    yield from filter(None, [text[start:].strip()])
