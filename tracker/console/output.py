"""Printing, and lining text up in columns."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size

from rules.text import Text
from tracker.i18n import Language


class Output(NamedTuple):
    language: Language

    def say(self, *lines: Text) -> None:
        print("\n".join(map(self.language.tr, lines)), flush=True)

    def complain(self, text: Text) -> None:
        print(self.language.tr(text), file=sys.stderr, flush=True)

    def columns(self, rows: Iterable[Sequence[Text]]) -> Iterator[str]:
        table = [[self.language.tr(cell) for cell in row] for row in rows]
        widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]
        for row in table:
            yield "  ".join(map(set_cell_size, row, widths)).rstrip()
