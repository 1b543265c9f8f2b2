"""Text as Markdown, in which a name is never markup."""

import re
from collections.abc import Iterable, Sequence

from rules.text import Text
from tracker.i18n import Language

# Whatever Markdown or HTML could read as markup, in any position that a name can take.
_MARKUP = re.compile(r"(^\d+(?=[.)])|^(?=[-+=])|www(?=\.)|(?=[\\`*_\[\]<>|#&~$@]|:(?://|\w+:)))(.)")


def escaped(text: Text, language: Language) -> str:
    return _MARKUP.sub(r"\1\\\2", language.tr(text))


def heading(level: int, title: Text, language: Language) -> str:
    return f"{'#' * level} {escaped(title, language)}"


def bullets(lines: Iterable[Text], language: Language, depth: int = 0) -> list[str]:
    return [f"{'  ' * depth}- {escaped(line, language)}" for line in lines if line]


def table(
    head: Sequence[Text], rows: Iterable[Iterable[Text]], language: Language, rule: str = ""
) -> list[str]:
    """Write the lines of a table. `rule` is the line under its head, which can align the columns."""
    lines = [f"| {' | '.join(escaped(cell, language) for cell in row)} |" for row in (head, *rows)]
    return [lines[0], rule or "|" + "---|" * len(head), *lines[1:]]
