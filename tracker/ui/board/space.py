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


def regions(columns: Sequence[PanelColumn[K]], width: int, height: int) -> dict[K, Region]:
    """Where each panel goes. One for which there is no room is left out."""
    found: dict[K, Region] = {}
    x, shares = 0, sum(column.share for column in columns)
    for column in columns:
        across, y = (width - x) * column.share // shares, 0
        for panel, rows in zip(column.claims, _heights(tuple(column.claims.values()), height), strict=True):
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
