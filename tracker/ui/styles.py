"""Themes, and the style of each role that text can play. Colour never carries a meaning alone."""

from functools import lru_cache
from typing import Literal

from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip
from textual.theme import Theme

from rules.core.protocol.views import Tone

Role = (
    Tone
    | Literal[
        "strong", "frame", "title", "active", "party", "foe", "chosen", "key", "alert", "field", "placeholder"
    ]
)
Span = tuple[str, Role]
Spans = tuple[Span, ...]

ANSI = "ansi-dark"
NO_COLOUR = "none"

_STYLES: dict[Role, tuple[str, str, str, str]] = {
    # In the dark theme, in the light one, in 16 colours, and in none.
    "plain": ("#d8dee9", "#24292f", "default", "none"),
    "strong": ("bold #ffffff", "bold #000000", "bold default", "bold"),
    "muted": ("#8b95a7", "#626b76", "dim default", "dim"),
    "frame": ("#465066", "#b3bac4", "dim default", "dim"),
    "title": ("bold #8fb8ff", "bold #0b57c2", "bold default", "bold"),
    "good": ("#8fd694", "#1a7431", "green", "none"),
    "warning": ("#f0c674", "#8a5a00", "yellow", "none"),
    "bad": ("bold #ff8585", "bold #bd1f2d", "bold red", "bold"),
    "active": ("bold #ffd866", "bold #9a4b00", "bold yellow", "bold"),
    "party": ("#7fd4e8", "#07657c", "cyan", "none"),
    "foe": ("#f2a98b", "#a23c14", "magenta", "none"),
    "field": ("#d8dee9 on #242b3a", "#24292f on #e9ecf1", "underline default", "underline"),
    "placeholder": ("#8b95a7 on #242b3a", "#626b76 on #e9ecf1", "dim underline default", "dim underline"),
    "chosen": ("bold #ffffff on #35507f", "bold #000000 on #c5daf7", "reverse default", "reverse"),
    "alert": ("bold #171b24 on #ffd866", "bold #000000 on #ffdf70", "bold reverse yellow", "bold reverse"),
    "key": ("bold #ffd866", "bold #0b57c2", "bold default", "bold"),
}
# A space in one of these shows, so it cannot join its neighbour's run.
_FILLED = frozenset(("chosen", "alert", "field", "placeholder"))
_COLUMN = {"dark": 0, "light": 1, ANSI: 2, NO_COLOUR: 3}
_BACKGROUND = {"dark": "#171b24", "light": "#fbfbf8"}

THEMES = (
    Theme("dark", "#5b86d1", foreground="#d8dee9", background=_BACKGROUND["dark"], surface="#242b3a"),
    Theme(
        "light",
        "#0b57c2",
        foreground="#24292f",
        background=_BACKGROUND["light"],
        surface="#e9ecf1",
        dark=False,
    ),
)


@lru_cache(maxsize=128)
def ink_of(look: str, role: Role) -> Style:
    return Style.parse(_STYLES[role][_COLUMN[look]])


@lru_cache(maxsize=128)
def style_of(look: str, role: Role) -> Style:
    return Style(bgcolor=_BACKGROUND.get(look)) + ink_of(look, role)


@lru_cache(maxsize=2048)
def strip_of(look: str, line: Spans, width: int) -> Strip:
    """Turn a line that is already `width` cells wide into the runs of styled text that Textual paints."""
    runs: list[Span] = []
    for text, role in line:
        # Leading spaces join the run before them, since a screenshot drawn from SVG would lose them.
        if runs and (role == runs[-1][1] or _FILLED.isdisjoint((role, runs[-1][1]))):
            own = "" if role == runs[-1][1] else text.lstrip(" ")
            runs[-1] = runs[-1][0] + text[: len(text) - len(own)], runs[-1][1]
            if own:
                runs.append((own, role))
        elif text:
            runs.append((text, role))
    return Strip([Segment(text, style_of(look, role)) for text, role in runs], width)
