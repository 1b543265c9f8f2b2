"""Splitting a line into words. Double quotes hold spaces, and `""` inside them is a quote."""

import re

from attrs import frozen

_QUOTED = r'"(?:[^"]|"")*(?:"|$)'
_TOKEN = re.compile(rf'(?=\S)(?:(?P<key>[^\s"=]+)=)?(?P<value>(?:{_QUOTED}|[^\s"]+)*)')
_ITEM = re.compile(rf'(?:{_QUOTED}|[^,"]+)+')
_NEEDS_QUOTES = re.compile(r'[\s",=*]|^[@#]|^$')


@frozen
class Token:
    """A word of a line. `raw` is its value with its quotes, and `start` is where the whole word begins."""

    raw: str
    key: str | None = None
    start: int = 0

    @property
    def quoted(self) -> bool:
        return '"' in self.raw

    @property
    def unclosed(self) -> bool:
        return self.raw.count('"') % 2 == 1

    @property
    def text(self) -> str:
        if not self.quoted:
            return self.raw
        closed = self.raw + '"' * self.unclosed
        return re.sub(_QUOTED, lambda found: found[0][1:-1].replace('""', '"'), closed)

    @property
    def typed(self) -> str:
        return self.raw if self.key is None else f"{self.key}={self.raw}"

    @property
    def items(self) -> list["Token"]:
        """The value as a list with commas."""
        return [Token(item.strip()) for item in _ITEM.findall(self.raw) if item.strip()]


def tokenize(line: str) -> list[Token]:
    return [Token(found["value"], found["key"], found.start()) for found in _TOKEN.finditer(line)]


def without_quoted(line: str) -> str:
    """Blank out what is in quotes, leaving all else in its place."""
    return re.sub(_QUOTED, lambda found: "_" * len(found[0]), line)


def quote(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def quote_if_needed(text: str) -> str:
    return quote(text) if _NEEDS_QUOTES.search(text) else text
