"""How the board's panels share its room."""

from collections.abc import Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

from textual.geometry import Region

K = TypeVar("K")


class Claim(NamedTuple):
    """Rows, with the frame. A greater `weight` gets more of what is scarce."""

    least: int
    wanted: int
    weight: int = 1


class PanelColumn(NamedTuple, Generic[K]):
    """`share` is its part of the width. Its last panel takes the rows that none wants."""

    share: int
    claims: Mapping[K, Claim]


def regions(columns: Sequence[PanelColumn[K]], width: int, height: int) -> dict[K, Region]:
    """Where each panel goes. One for which there is no room is left out."""
    found: dict[K, Region] = {}
    x, shares = 0, sum(column.share for column in columns)
    for column in columns:
        across, y = (width - x) * column.share // shares, 0
        for panel, rows in zip(column.claims, _heights(list(column.claims.values()), height), strict=True):
            if rows and across:
                found[panel] = Region(x, y, across, rows)
            y += rows
        x, shares = x + across, shares - column.share
    return found


def _heights(claims: Sequence[Claim], height: int) -> Sequence[int]:
    """Each gets its least while there is room, and then row after row goes to the one that has fewest."""
    given = [0] * len(claims)
    for index, claim in enumerate(claims):
        if (least := min(claim.least, claim.wanted)) <= height - sum(given):
            given[index] = least
    shown = [index for index, rows in enumerate(given) if rows] or [0]
    for _ in range(height - sum(given)):
        short = (index for index in shown if given[index] < claims[index].wanted)
        given[min(short, key=lambda index: given[index] / claims[index].weight, default=shown[-1])] += 1
    return given
