"""How the board's panels share its room."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

from textual.geometry import Region

K = TypeVar("K")


class Claim(NamedTuple):
    """The rows that a panel needs and wants, with its frame. More `weight` wins more of scarce rows."""

    least: int
    wanted: int
    weight: int = 1


class PanelColumn(NamedTuple, Generic[K]):
    """A column of panels, with its `share` of the width. Its last panel takes any rows left over."""

    share: int
    claims: Mapping[K, Claim]


def regions(
    head: Mapping[K, int], columns: Sequence[PanelColumn[K]], width: int, height: int
) -> dict[K, Region]:
    """Place the panels: the rows of `head` across the top, and then the columns. Some may get no room."""
    found: dict[K, Region] = {}
    top = 0
    for panel, wanted in head.items():
        if rows := min(wanted, height - top):
            found[panel] = Region(0, top, width, rows)
        top += rows
    x, shares = 0, sum(column.share for column in columns)
    for column in columns:
        across, y = (width - x) * column.share // shares, top
        heights = _heights(tuple(column.claims.values()), height - top)
        for panel, rows in zip(column.claims, heights, strict=True):
            if rows and across:
                found[panel] = Region(x, y, across, rows)
            y += rows
        x, shares = x + across, shares - column.share
    return found


@lru_cache(maxsize=16)
def _heights(claims: tuple[Claim, ...], height: int) -> Sequence[int]:
    """Share out the rows: first each claim's least, and then one at a time to whichever has fewest."""
    given = [0] * len(claims)
    for index, claim in enumerate(claims):
        if (least := min(claim.least, claim.wanted)) <= height - sum(given):
            given[index] = least
    shown = [index for index, rows in enumerate(given) if rows] or [0]
    for _ in range(height - sum(given)):
        short = (index for index in shown if given[index] < claims[index].wanted)
        given[min(short, key=lambda index: given[index] / claims[index].weight, default=shown[-1])] += 1
    return given
