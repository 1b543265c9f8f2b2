"""Building lines of styled text to an exact width. No markup is ever parsed, so names stay text."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.text import Text as RichText

from rules.text import Text
from tracker.ui.styles import Role, Span, Spans

# A language's `tr`, for a function that draws and has no widget to ask.
Translate = Callable[[Text], str]

_NUMBER = re.compile(r"[-−+×~<>]?\d+(?:[.,/]\d+)*%?")
_WRAPPER = Console(width=80, color_system=None, force_terminal=False)


def width_of(line: Iterable[Span]) -> int:
    return sum([cell_len(text) for text, _ in line])


@lru_cache(maxsize=2048)
def fit(text: str, width: int) -> str:
    """Pad text to a width, or cut it with an ellipsis. A number is never cut in two, but left out whole."""
    spare = width - cell_len(text)
    if spare >= 0:
        return text + " " * spare
    if width < 1:
        return ""
    end = len(set_cell_size(text, width - 1).rstrip(" "))
    split = next((found for found in _NUMBER.finditer(text) if found.start() < end < found.end()), None)
    kept = text[: split.start()] if split else set_cell_size(text, width - 1)
    return set_cell_size(f"{kept}…", width)


def fit_name(name: str, width: int) -> str:
    """Fit a name to a width, keeping the number at its end that tells copies apart."""
    stem, _, number = name.rpartition(" ")
    if cell_len(name) > width > len(number) + 1 and number.removeprefix("×").isdecimal():
        return fit(stem + " ", width - cell_len(number)) + number
    return fit(name, width)


@lru_cache(maxsize=2048)
def fitted(line: Spans, width: int) -> Spans:
    spare = width - width_of(line)
    if spare >= 0:
        return (*line, (" " * spare, "plain")) if spare else line
    kept: list[Span] = []
    if line and not line[-1][0].strip(" "):
        return fitted(line[:-1], width)
    for text, role in line:
        if cell_len(text) >= width:
            # Only a single name keeps its number. A list's last number would seem to belong to the cut item.
            is_one_name = cell_len(text) > width and ", " not in text and " · " not in text
            return (*kept, (fit_name(text, width) if is_one_name else fit(f"{text} ", width), role))
        kept.append((text, role))
        width -= cell_len(text)
    return tuple(kept)


def apart(left: Spans, right: Spans, width: int) -> Spans:
    """Put two runs of text at the two ends of a line, cutting the left one if they do not fit."""
    return (*fitted(left, max(0, width - width_of(right) - 1)), (" ", "plain"), *right) if right else left


def joined(spans: Iterable[Span], separator: str = " ") -> Spans:
    present = [one for one in spans if one[0]]
    return (*((text + separator, role) for text, role in present[:-1]), *present[-1:])


def divider(width: int) -> Spans:
    return (("─" * width, "frame"),)


def highlighted(line: Spans, width: int) -> Spans:
    return ((fit("".join(text for text, _ in line), width), "chosen"),)


@lru_cache(maxsize=1024)
def wrap(text: str, width: int) -> tuple[str, ...]:
    if cell_len(text) <= width:
        return (text,)
    return tuple(line.plain.rstrip() for line in RichText(text).wrap(_WRAPPER, max(2, width)))


def paragraph(text: str, width: int, role: Role = "plain", indent: int = 0) -> list[Spans]:
    """Text wrapped to `width`, with its later lines indented."""
    first, *rest = wrap(text, width - indent)
    return [((first, role),), *(((" " * indent + line, role),) for line in rest)]


def bar(value: float, maximum: float, width: int, role: Role) -> Spans:
    """Draw a bar and a space after it. It is full only at the maximum, and empty only at zero."""
    filled = round(width * value / maximum) if maximum else 0
    filled = min(max(filled, value > 0), width - (value < maximum))
    return ("▆" * filled, role), ("▁" * (width - filled) + " ", "frame")


def window(count: int, focus: int, height: int, top: int = 0) -> int:
    """The first of `count` rows to show: as near to `top` as keeps `focus`, and its neighbours, in view."""
    margin = 1 if height > 2 else 0
    return max(0, min(max(top, focus + margin - height + 1), focus - margin, count - height))


def hints(keys: Iterable[tuple[str, str]], width: int) -> tuple[Spans, list[int]]:
    """Draw as many key hints as fit, always with the last, and list which hint lies under each cell."""
    entries = [(index, f"{key} ", label and f"{label}  ") for index, (key, label) in enumerate(keys) if key]
    while len(entries) > 1 and sum(cell_len(key + label) for _, key, label in entries) - 2 > width:
        del entries[-2]
    # A hint with no label introduces those after it.
    if len(entries) > 1 and not entries[-2][2]:
        del entries[-2]
    line: list[Span] = []
    cells: list[int] = []
    for index, key, label in entries:
        line += [(key, "key"), (label.rstrip() if index == entries[-1][0] else label, "muted")]
        cells += [index] * cell_len(key + label)
    return tuple(line), cells
