"""Turning the bytes of a file that a user brings into text."""

from typing import NamedTuple

from rules.text import Refusal, msg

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
    return Decoded(decode_as(data, encoding), "" if encoding.lower() in _UNICODE else encoding)


def decode_as(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        raise Refusal(msg("This cannot be read as text."), advice=msg("Save it again as UTF-8.")) from None
