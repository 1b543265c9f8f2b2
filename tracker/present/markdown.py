"""Text as Markdown, in which a name is never markup."""

import re
from collections.abc import Iterable

from rules.text import Text
from tracker.i18n import Language

# Whatever Markdown or HTML could read as markup, in any position that a name can take.
_MARKUP = re.compile(r"(^\d+(?=[.)])|^(?=[-+=])|www(?=\.)|(?=[\\`*_\[\]<>|#&~$@]|:(?://|\w+:)))(.)")


def escaped(text: Text, language: Language) -> str:
    return _MARKUP.sub(r"\1\\\2", language.tr(text))


def table_row(cells: Iterable[Text], language: Language) -> str:
    return f"| {' | '.join(escaped(cell, language) for cell in cells)} |"
