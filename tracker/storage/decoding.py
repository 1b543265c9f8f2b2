"""Turning the bytes of a file that a user brings into text."""

from pathlib import Path
from typing import NamedTuple

from rules.text import Refusal, msg
from tracker.storage.files import located, read_bytes

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
_CYRILLIC = ("cp1251", "cp866", "mac-cyrillic")
_WESTERN = ("cp1252",)


class Decoded(NamedTuple):
    text: str
    # The name of its code page, which is a guess. It is empty for Unicode.
    code_page: str


def decode(data: bytes, language_code: str) -> Decoded:
    """Read text as any editor or spreadsheet saves it for a speaker of that language."""
    import chardet  # Slow to import, and most calls never need it.

    # A few Russian words can pass for Western ones, so that reading is not offered to a Russian reader.
    likely = (*_UNICODE, *_CYRILLIC, *(() if language_code == "ru" else _WESTERN))
    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=likely, no_match_encoding="utf-8")
    encoding = found["encoding"] or "utf-8"
    try:
        return Decoded(data.decode(encoding), "" if encoding.lower() in _UNICODE else encoding)
    except UnicodeDecodeError:
        raise Refusal(msg("This cannot be read as text."), advice=msg("Save it again as UTF-8.")) from None


def read_text(path: Path, language_code: str) -> Decoded:
    data = read_bytes(path)
    with located(path):
        return decode(data, language_code)
