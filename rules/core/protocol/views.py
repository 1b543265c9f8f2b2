"""The neutral shapes in which a system shows itself. The screen draws these and knows no system."""

from typing import Literal, NamedTuple

from rules.text import Text

Tone = Literal["plain", "good", "warning", "bad", "muted"]


class Row(NamedTuple):
    label: Text
    text: Text
    tone: Tone = "plain"


class Gauge(NamedTuple):
    """A value out of a maximum, drawn as a bar. `debt` is what was borrowed from beyond the empty end."""

    label: Text
    value: float
    maximum: float
    note: Text = ""
    debt: float = 0
    # Its note says no more than its figures, so several such can share a line.
    is_count: bool = False


class Badge(NamedTuple):
    text: Text
    tone: Tone = "plain"
    # A defined field or pool, which the status panel keeps beside the hit points.
    is_figure: bool = False


class LaneEntry(NamedTuple):
    who: int
    round: int
    active: bool = False
    done: bool = False
    time: float | None = None


Line = Row | Gauge
