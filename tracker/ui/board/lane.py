"""The initiative lane: who has acted, who acts, who is next, and where the round ends."""

from collections.abc import Sequence
from functools import lru_cache

from textual.geometry import Size

from rules.core.model.state import State
from rules.core.protocol.system import scheduler_of, views_of
from rules.core.protocol.views import LaneEntry
from rules.text import msg
from tracker.present.terms import hit_points
from tracker.ui.board.model import BoardModel
from tracker.ui.board.pieces import health_bar, name_role
from tracker.ui.lines import Translate, fit, fit_name, fitted
from tracker.ui.styles import Role, Span, Spans
from tracker.ui.widgets.panel import ROOMY_HEIGHT, Panel

_NARROWEST_CARD = 11
_WIDEST_CARD = 18
# Its three rows: a name, its health, and its marks where there is room.
Rows = tuple[Spans, Spans, Spans]
# A card's rows, its width, and whom a click on it selects.
Card = tuple[Rows, int, int | None]


class Lane(Panel):
    framed = True

    def __init__(self, model: BoardModel) -> None:
        super().__init__()
        self.model = model
        self._cards: list[Card] = []

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return 5 if viewport.height >= ROOMY_HEIGHT else 3

    def draw(self, width: int, height: int) -> Sequence[Spans]:
        state = self.model.state
        size = max(_NARROWEST_CARD, min(_WIDEST_CARD, width // 9))
        entries = _around_the_turn(state, width // size + 1)
        landing = (
            views_of(state).time_after(state, self.model.pending_cost) if self.model.pending_cost else None
        )
        self.heading = self.tr(msg("Initiative"))
        self.aside = "" if landing is None else self.tr(msg("acts again at {tick}", tick=landing))
        # The card that shows where a pending action would put the actor is never the one left out.
        room = width + 1 - (0 if landing is None else size)
        cards: list[Card] = []
        before_landing = 0
        for index, entry in enumerate(entries):
            new_round = index and entry.round > entries[index - 1].round
            for card in (
                *([_boundary(self.tr, entry.round)] if new_round else ()),
                self._card(state, entry, size),
            ):
                room -= card[1]
                if room >= 0:
                    cards.append(card)
                    before_landing += landing is not None and (entry.time or 0) <= landing
        if landing is not None and state.active:
            ghost = _rows(
                (f"↳ {self.tr(state.active.name)}", "active"),
                None,
                (f"@{self.tr(landing)}", "active"),
                (),
                size,
            )
            cards.insert(before_landing, (ghost, size, None))
        self._cards = cards
        return [tuple([part for rows, _, _ in cards for part in rows[row]]) for row in range(min(height, 3))]

    def clicked(self, x: int, y: int, times: int) -> None:
        under = [who for _, cells, who in self._cards for _ in range(cells)]
        if 0 <= x < len(under) and (who := under[x]):
            self.model.select(who)
            self.tracker.view.redraw()

    def _card(self, state: State, entry: LaneEntry, size: int) -> Card:
        who = state.combatants[entry.who]
        signs = (
            ("▶", entry.active),
            ("✗", who.down),
            ("‖", state.fight.is_holding(who.id)),
            ("✓", entry.done),
        )
        sign = next((f"{sign} " for sign, applies in signs if applies), "")
        role: Role = "active" if entry.active else "muted" if entry.done else name_role(who)
        # Where a time is shown, the bar says enough and the roster has the figures.
        label: Span = (
            (hit_points(who), "muted") if entry.time is None else (f"@{self.tr(entry.time)}", "title")
        )
        return (
            _rows(
                (sign + self.tr(who.name), role),
                who.hp / who.max_hp,
                label,
                self.model.marks(who, self.tracker.language),
                size,
            ),
            size,
            who.id,
        )


@lru_cache(maxsize=256)
def _rows(name: Span, share: float | None, label: Span, marks: Spans, size: int) -> Rows:
    cells = min(8, size - len(label[0]) - 2)
    health = health_bar(share, cells) if share is not None and cells > 1 else ()
    told = fit("".join(text for text, _ in marks), size - 1)
    return (
        fitted(((fit_name(name[0], size - 1), name[1]),), size),
        fitted((*health, label), size),
        fitted(((told, "muted"),), size),
    )


def _around_the_turn(state: State, most: int) -> list[LaneEntry]:
    """The last few turns and those to come. The downed get no turn, and so no card."""
    done: list[LaneEntry] = []
    coming: list[LaneEntry] = []
    for entry in scheduler_of(state).lane(state):
        if entry.active or state.combatants[entry.who].hp or not state.fight.round:
            (done if entry.done else coming).append(entry)
        if len(coming) == most:
            break
    return done[-max(1, most // 4) :] + coming


def _boundary(tr: Translate, round_number: int) -> Card:
    word = tr(msg("round"))
    size = max(len(word), len(str(round_number))) + 2

    def row(text: str) -> Spans:
        return ((fit(f"┃{text}", size), "title"),)

    return (row(word), row(str(round_number)), row("")), size, None
