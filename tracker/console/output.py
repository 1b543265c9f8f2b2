"""Printing, and lining text up in columns."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from unicodedata import combining, east_asian_width

from attrs import frozen

from rules.text import Text
from tracker.i18n import Language


@frozen
class Output:
    language: Language

    def say(self, *lines: Text) -> None:
        print("\n".join(map(self.language.tr, lines)), flush=True)

    def complain(self, text: Text) -> None:
        print(self.language.tr(text), file=sys.stderr, flush=True)

    def columns(self, rows: Iterable[Sequence[Text]]) -> Iterator[str]:
        table = [[self.language.tr(cell) for cell in row] for row in rows]
        widths = [max(map(_width, column)) for column in zip(*table, strict=True)]
        for row in table:
            yield "  ".join(
                cell + " " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)
            ).rstrip()


def _width(text: str) -> int:
    return sum(0 if combining(letter) else 2 if east_asian_width(letter) in "WF" else 1 for letter in text)
