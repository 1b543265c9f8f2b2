"""Turning `Text` into the reader's language, and users' own text into something harmless to show."""

import gettext
import locale
import os
from functools import cache, lru_cache
from pathlib import Path

from rules.dice.notation import dice_in
from rules.text import Listing, Message, Text, Word, WrittenDice

LANGUAGES = ("en", "ru")
DOMAIN = "tracker"
LOCALE_FOLDER = Path(__file__).parent / "locale"

# Control codes could drive the terminal, direction marks could reorder a line, and half a surrogate
# pair cannot be written at all.
UNSAFE_CODES = (
    *range(0x20),
    *range(0x7F, 0xA0),
    0x200E,
    0x200F,
    *range(0x2028, 0x202F),
    *range(0x2066, 0x206A),
    *range(0xD800, 0xE000),
)
_HARMLESS = {**dict.fromkeys(UNSAFE_CODES, "�"), ord("\t"): " "}


class Language:
    """A reader's language. Whoever shows text is given one, since two readers may be served at once."""

    def __init__(self, code: str) -> None:
        self.code = code
        self._catalog = gettext.translation(DOMAIN, LOCALE_FOLDER, [code], fallback=True)

    def tr(self, text: Text) -> str:
        if isinstance(text, str):
            return harmless(text)
        if isinstance(text, Message):
            if text.plural is None:
                template = self._catalog.gettext(text.id)
            else:
                count = text.values["n"]
                template = self._catalog.ngettext(
                    text.id, text.plural, count if isinstance(count, int) else 0
                )
            return template.format_map({name: self.tr(value) for name, value in text.values.items()})
        if isinstance(text, Listing):
            return text.separator.join(filter(None, map(self.tr, text.items)))
        if isinstance(text, (int, float)):
            return _number(text, self.code)
        if isinstance(text, Word):
            return harmless(text.spelt(self.code))
        if isinstance(text, WrittenDice):
            return dice_in(self.code, harmless(text.stored))
        return text.in_language(self.code)


@lru_cache(maxsize=1024)
def _number(value: float, code: str) -> str:
    written = str(int(value)) if value == int(value) else f"{value:.3f}".rstrip("0").removesuffix(".")
    return written.replace("-", "−").replace(".", "," if code == "ru" else ".")


@cache
def language_named(code: str) -> Language:
    return Language(code)


def language_of_locale() -> str:
    """The first of our languages that the environment asks for, by gettext's order of variables."""
    asked = next(filter(None, map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))), None)
    # Windows sets none of those, and names the language as "Russian_Russia".
    wishes = (asked or locale.setlocale(locale.LC_CTYPE)).lower().split(":")
    return next((wish[:2] for wish in wishes if wish.startswith(LANGUAGES)), LANGUAGES[0])


def harmless(text: str) -> str:
    return text if text.isprintable() else text.translate(_HARMLESS)
