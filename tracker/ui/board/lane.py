"""The initiative lane: who has acted, who acts, who is next, and where the round ends."""

from collections.abc import Sequence

from rules.core.state import State
from rules.core.views import LaneEntry
from rules.text import msg
from tracker.i18n import tr
from tracker.present.standing import is_holding
from tracker.present.terms import hit_points
from tracker.ui.board.marks import health_bar, name_role
from tracker.ui.board.stage import Stage
from tracker.ui.lines import fit, fit_name, fitted, span, width_of
from tracker.ui.palette import Role, Span, Spans
from tracker.ui.widgets.panel import Panel

_NARROWEST_CARD = 11
_WIDEST_CARD = 18
# Its three rows: a name, its health, and its marks where there is room.
Rows = tuple[Spans, Spans, Spans]
# A card's rows, its width, and whom a click on it selects.
Card = tuple[Rows, int, int | None]


class Lane(Panel):
    framed = True

    def __init__(self, stage: Stage) -> None:
        super().__init__()
        self.stage = stage
        self._under: list[int | None] = []

    def draw(self, width: int, height: int) -> Sequence[Spans]:
        state = self.stage.state
        size = max(_NARROWEST_CARD, min(_WIDEST_CARD, width // 9))
        entries = _around_the_turn(state, width // size + 1)
        landing = state.system.time_after(state, self.stage.pending_cost) if self.stage.pending_cost else None
        self.heading = tr(msg("Initiative"))
        self.aside = "" if landing is None else tr(msg("acts again at {tick}", tick=landing))
        # The card that shows where a pending action would put the actor is never the one left out.
        room = width + 1 - (0 if landing is None else size)
        cards: list[Card] = []
        before_landing = 0
        for index, entry in enumerate(entries):
            new_round = index and entry.round > entries[index - 1].round
            for card in (*([_boundary(entry.round)] if new_round else ()), self._card(state, entry, size)):
                room -= card[1]
                if room >= 0:
                    cards.append(card)
                    before_landing += landing is not None and (entry.time or 0) <= landing
        if landing is not None and state.active:
            name = fit_name(f"↳ {tr(state.active.name)}", size - 1)
            cards.insert(
                before_landing, ((((name, "active"),), ((f"@{tr(landing)}", "active"),), ()), size, None)
            )
        self._under = [who for _, cells, who in cards for _ in range(cells)]
        return [
            tuple(part for rows, cells, _ in cards for part in fitted(rows[row], cells))
            for row in range(min(height, 3))
        ]

    def clicked(self, x: int, y: int, times: int) -> None:
        if 0 <= x < len(self._under) and (who := self._under[x]):
            self.stage.select(who)
            self.tracker.view.redraw()

    def _card(self, state: State, entry: LaneEntry, size: int) -> Card:
        who = state.combatants[entry.who]
        signs = (("▶", entry.active), ("✗", who.down), ("‖", is_holding(state, who)), ("✓", entry.done))
        sign = next((f"{sign} " for sign, applies in signs if applies), "")
        role: Role = "active" if entry.active else "muted" if entry.done else name_role(who)
        # Where a time is shown, the bar says enough and the roster has the figures.
        label: Span = (hit_points(who), "muted") if entry.time is None else (f"@{tr(entry.time)}", "title")
        cells = min(8, size - len(label[0]) - 2)
        health = health_bar(who.hp / who.max_hp, cells) if cells > 1 else ()
        marks = fit(", ".join(tr(badge.text) for badge in self.stage.marks(who)), size - 1)
        return (
            (((fit_name(sign + tr(who.name), size - 1), role),), (*health, label), ((marks, "muted"),)),
            size,
            who.id,
        )


def _around_the_turn(state: State, most: int) -> list[LaneEntry]:
    """The last few turns and those to come. The downed get no turn, and so no card."""
    done: list[LaneEntry] = []
    coming: list[LaneEntry] = []
    for entry in state.system.scheduler(state.rules).lane(state):
        if entry.active or state.combatants[entry.who].hp or not state.fight.round:
            (done if entry.done else coming).append(entry)
        if len(coming) == most:
            break
    return done[-max(1, most // 4) :] + coming


def _boundary(round_number: int) -> Card:
    rule: Span = ("┃", "title")
    rows: Rows = ((rule, span(msg("round"), "title")), (rule, span(round_number, "title")), (rule,))
    return rows, max(map(width_of, rows)) + 1, None
