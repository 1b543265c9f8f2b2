"""The lines of a save: JSON objects, each ending in a checksum that continues the line before.

The chain is what exposes a missing or misplaced line as well as a changed one.
"""

import json
import re
from collections.abc import Iterable
from typing import Any, BinaryIO
from zlib import crc32

from tracker.i18n import UNSAFE_CODES
from tracker.storage.codec import stored_fields

FORMAT = "encounter-tracker"
VERSION = 3

_DECODER = json.JSONDecoder()
_SEAL = b',"crc":"%08x"}'
_SEAL_LENGTH = len(_SEAL % 0)
_OURS = re.compile(rb'"format": ?"%b"|,"crc":"[0-9a-f]{8}"\}$' % FORMAT.encode())
# JSON lets most of these through as they are, but editors and terminals do not.
_ESCAPES = {code: f"\\u{code:04x}" for code in UNSAFE_CODES}


def to_json(value: Any, **options: Any) -> str:
    text = json.dumps(value, ensure_ascii=False, **options)
    return text if text.isprintable() else text.translate(_ESCAPES)


def seal(values: Iterable[dict[str, Any]], chain: int) -> tuple[bytes, int]:
    """Write each value as a line, and give the checksum that the next line continues from."""
    data = bytearray()
    for value in values:
        body = to_json(value, separators=(",", ":"), default=stored_fields).encode()[:-1]
        chain = crc32(body, chain)
        data += body + _SEAL % chain + b"\n"
    return bytes(data), chain


def unseal(line: bytes, chain: int) -> tuple[Any, int]:
    """Read a stripped line's value and checksum. A wrong checksum raises `ValueError`."""
    body = line[:-_SEAL_LENGTH]
    chain = crc32(body, chain)
    if line[-_SEAL_LENGTH:] != _SEAL % chain:
        raise ValueError(line)
    return _DECODER.raw_decode(body.decode() + "}")[0], chain


def has_checksum(file: BinaryIO, end: int, chain: int) -> bool:
    """Whether the line that ends at byte `end` has this checksum, which stands for every line up to it."""
    file.seek(end - _SEAL_LENGTH)
    return file.read(_SEAL_LENGTH) == _SEAL % chain


def stored_value(line: bytes) -> Any:
    """Read the value on a line whose checksum has already been checked."""
    return json.loads(line[:-_SEAL_LENGTH] + b"}")


def looks_like_ours(line: bytes) -> bool:
    """Whether a first line is a save's, even one that is cut short, changed, or not the header."""
    return bool(_OURS.search(line))


def peek(line: bytes) -> dict[str, Any]:
    """Read the object on a line without checking it. It is empty if there is none."""
    try:
        value = json.loads(line)
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}
