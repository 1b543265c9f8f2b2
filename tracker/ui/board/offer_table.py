"""The turn panel's table of actions, with their costs and odds in columns."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len

from rules.core.analysis.offers import Offer
from rules.core.model.state import State
from rules.text import Text, msg
from tracker.present.chances import move_outcome, odds_on_foes, offer_cost, offer_name, tenths
from tracker.present.terms import percent
from tracker.ui.lines import Translate, fit, fit_name
from tracker.ui.styles import Role, Spans

_ACTION, _COST = msg("Action"), msg("Cost")
_WIDE_HEADINGS = (msg("Chance"), msg("Damage"), msg("Downs"))
_NARROW_HEADINGS = (msg("Hit"), msg("Dmg"), msg("KO"))
_WIDE = 56


class _Cells(NamedTuple):
    name: str
    # Of an area: how many who stand it catches, with a warning if friends are among them. It is never cut.
    tail: str
    cost: str
    # The chance, the expected damage and the chance of bringing down; or else a remark across those columns.
    figures: tuple[str, ...]
    remark: str
    role: Role


def offer_table(tr: Translate, state: State, offers: Sequence[Offer], width: int) -> list[Spans]:
    """The headings, and then a line for each offer."""
    rows = [_cells(tr, state, offer) for offer in offers]
    gap = " " * (1 + (width >= _WIDE))
    headings = tuple(map(tr, _WIDE_HEADINGS if width >= _WIDE else _NARROW_HEADINGS))
    columns = [
        (index, max(cell_len(heading), *map(len, filled)))
        for index, heading in enumerate(headings)
        if (filled := [row.figures[index] for row in rows if row.figures and row.figures[index]])
    ]

    def figures(texts: Sequence[str]) -> str:
        return "".join(f"{gap}{texts[index]:>{size}}" for index, size in columns)

    cost_heading = tr(_COST) if any(row.cost for row in rows) else ""
    cost_width = max([cell_len(cost_heading), *(len(row.cost) for row in rows)]) + len(gap)
    remarks = max((cell_len(row.remark) + len(gap) for row in rows if row.remark), default=0)
    after_cost = max(len(figures(headings)), min(remarks, width // 3))
    longest = max([cell_len(tr(_ACTION)), *(cell_len(row.name + row.tail) for row in rows)])
    name_width = max(8, min(longest, width - cost_width - after_cost))
    lines: list[Spans] = [
        ((f"{fit(tr(_ACTION), name_width)}{cost_heading:>{cost_width}}{figures(headings)}", "muted"),)
    ]
    for offer, row in zip(offers, rows, strict=True):
        cost, rest = f"{row.cost:>{cost_width}}", figures(row.figures) if row.figures else gap + row.remark
        room = name_width
        # A name runs on into the columns that its row leaves empty, and a long remark takes the cost's.
        if not (row.cost or row.figures or row.remark):
            cost, rest, room = "", "", width
        elif row.remark and name_width + cost_width + cell_len(rest) > width:
            rest = fit(rest, max(width // 2, width - cell_len(row.name + row.tail))).rstrip()
            cost, room = "", width - cell_len(rest)
        name = row.name if cell_len(row.name + row.tail) <= room else tr(offer_name(state, offer, short=True))
        name = fit(fit_name(name, room - len(row.tail)).rstrip() + row.tail, room)
        lines.append(((name + cost, "muted" if offer.refusal else "plain"), (rest, row.role)))
    return lines


def _cells(tr: Translate, state: State, offer: Offer) -> _Cells:
    odds, has_friends = odds_on_foes(state, offer), bool(offer.friends_caught)
    standing = sum(state.who(who).stands for who in offer.caught)
    tail = f" ◎{standing}{'!' * has_friends}" if offer.is_area and not offer.refusal else ""
    remark: Text = offer.refusal.brief if offer.refusal else ""
    figures: tuple[str, ...] = ()
    role: Role = "muted"
    if odds and (odds.chance is not None or odds.mean_damage is not None):
        # An action of many blows has no single chance to show.
        is_one_blow = len(odds.targets) < 2 and not offer.command.parts
        figures = (
            percent(odds.chance) if odds.chance is not None and is_one_blow else "",
            "" if odds.mean_damage is None else tr(tenths(odds.mean_damage)),
            percent(odds.down) if odds.down else "",
        )
        role = "warning" if has_friends else "muted" if offer.is_futile else "good"
    elif not offer.refusal:
        remark = move_outcome(state, offer)
    cost = "" if offer.command.parts else tr(offer_cost(state, offer, short=True))
    return _Cells(tr(offer_name(state, offer)), tail, cost, figures, tr(remark), role)
