"""The initiative lane: who has acted, who acts, who is next, and where the round ends."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from rich.cells import cell_len

from rules.core.model.entries import Cue
from rules.core.model.state import State
from rules.core.protocol.system import scheduler_of, views_of
from rules.core.protocol.views import LaneEntry
from rules.text import Text, captioned, dotted, msg, spaced
from tracker.present.terms import hit_points
from tracker.ui.board.alerts import coming
from tracker.ui.board.entries import mob_health, mob_name
from tracker.ui.board.model import BoardModel
from tracker.ui.board.pieces import health_bar, name_role
from tracker.ui.lines import Translate, fit, fit_name, fitted
from tracker.ui.styles import Role, Span, Spans
from tracker.ui.widgets.panel import Panel

_NARROWEST_CARD = 11
_WIDEST_CARD = 18
# A card's three rows: a name, its health, and its marks where there is room.
Rows = tuple[Spans, Spans, Spans]
# A card's rows, its width, and whom a click on it selects.
Card = tuple[Rows, int, int | None]
# The turns that share a card: one, or those of a mob that follow each other.
Run = Sequence[LaneEntry]


class Lane(Panel):
    framed = True

    def __init__(self, model: BoardModel) -> None:
        super().__init__()
        self.model = model
        self._cards: list[Card] = []

    def draw(self, width: int, height: int) -> Sequence[Spans]:
        self._cards = self._deal(self.model.state, width)
        return [
            tuple([part for rows, _, _ in self._cards for part in rows[row]]) for row in range(min(height, 3))
        ]

    def _deal(self, state: State, width: int) -> list[Card]:
        size = max(_NARROWEST_CARD, min(_WIDEST_CARD, width // 9))
        runs, due = _around_the_turn(state, width // size + 1), coming(state)
        landing = (
            views_of(state).time_after(state, self.model.pending_cost) if self.model.pending_cost else None
        )
        self.heading = self.tr(msg("Initiative"))
        self.aside = fit(self.tr(_outlook(landing, due)), width * 2 // 3).rstrip()
        ghost = (
            [self._ghost(state.active.name, landing, size)] if landing is not None and state.active else []
        )
        # The card that shows where a pending action would put the actor is never the one left out.
        room = width + 1 - sum(cells for _, cells, _ in ghost)
        cards: list[Card] = []
        before_landing = 0
        for index, run in enumerate(runs):
            first = run[0]
            new_round = index and first.round > runs[index - 1][0].round
            for card in (
                *([_boundary(self.tr, first.round, first.round in due)] if new_round else ()),
                self._card(state, run, size),
            ):
                room -= card[1]
                if room >= 0:
                    cards.append(card)
                    before_landing += landing is not None and (first.time or 0) <= landing
        cards[before_landing:before_landing] = ghost
        return cards

    def clicked(self, x: int, y: int, times: int) -> None:
        under = [who for _, cells, who in self._cards for _ in range(cells)]
        if 0 <= x < len(under) and (who := under[x]):
            self.model.select(who)
            self.tracker.view.redraw()

    def _ghost(self, name: str, landing: float, size: int) -> Card:
        return _card(
            (f"↳ {self.tr(name)}", "active"), None, (f"@{self.tr(landing)}", "active"), (), size, None
        )

    def _card(self, state: State, run: Run, size: int) -> Card:
        members = [state.combatants[entry.who] for entry in run]
        # A mob is crossed out only once all of it is down.
        able = [one for one in run if one.active or not state.combatants[one.who].down] or run
        entry = next((one for one in able if not one.done), able[0])
        who, done = state.combatants[entry.who], sum(one.done for one in run)
        signs = (
            ("▶", entry.active),
            ("✗", who.down),
            ("‖", state.fight.is_holding(who.id)),
            ("✓", entry.done),
            (
                "⚑",
                any(
                    cue.who == who.id and cue.hp is None and cue.round in (None, entry.round)
                    for cue in state.stocked(Cue)
                ),
            ),
        )
        sign = next((f"{sign} " for sign, applies in signs if applies), "")
        role: Role = "active" if entry.active else "muted" if entry.done else name_role(who)
        is_mob = len(run) > 1
        left, most = mob_health(state.members(who.mob)) if who.mob and is_mob else (who.hp, who.max_hp)
        # Where there is more to say, the bar says enough and the roster has the figures.
        label: Span = (f"{left}/{most}" if is_mob else hit_points(who), "muted")
        if entry.time is not None:
            label = f"@{self.tr(entry.time)}", "title"
        elif done and entry.active:
            label = f"✓{done}", "active"
        name = sign + self.tr(mob_name(members) if is_mob else who.name)
        marks = () if is_mob else self.model.marks(who, self.tracker.language)
        return _card((name, role), left / most, label, marks, size, who.id)


def _outlook(landing: float | None, due: dict[int, Text]) -> Text:
    if landing is not None:
        return msg("acts again at {tick}", tick=landing)
    rounds = (captioned(msg("round {round}", round=number), what) for number, what in due.items())
    return spaced("⚑", dotted(*rounds)) if due else ""


@lru_cache(maxsize=256)
def _card(name: Span, share: float | None, label: Span, marks: Spans, size: int, who: int | None) -> Card:
    """Draw a card `size` wide, or wider if its figures or a long name need that."""
    size = max(size, min(cell_len(name[0]) + 1, _WIDEST_CARD), len(label[0]) + 1)
    cells = min(8, size - len(label[0]) - 2)
    health = health_bar(share, cells) if share is not None and cells > 1 else ()
    told = fit("".join(text for text, _ in marks), size - 1)
    rows = (
        fitted(((fit_name(name[0], size - 1), name[1]),), size),
        fitted((*health, label), size),
        fitted(((told, "muted"),), size),
    )
    return rows, size, who


def _around_the_turn(state: State, most: int) -> list[Run]:
    """List the last few turns and those to come. Of those who are down, only heroes are kept."""
    everyone = state.combatants
    lane = scheduler_of(state).lane(state)
    turns = (
        entry
        for entry in lane
        if entry.active or everyone[entry.who].hp or everyone[entry.who].in_party or not state.fight.round
    )
    done: list[Run] = []
    ahead: list[Run] = []
    for _, together in groupby(turns, lambda entry: (everyone[entry.who].mob or entry, entry.round)):
        run = list(together)
        (done if run[-1].done else ahead).append(run)
        if len(ahead) == most:
            break
    return done[-max(1, most // 4) :] + ahead


def _boundary(tr: Translate, round_number: int, is_cued: bool) -> Card:
    word, number = tr(msg("round")), f"{round_number}{' ⚑' * is_cued}"
    size = max(len(word), len(number)) + 2

    def row(text: str) -> Spans:
        return ((fit(f"┃{text}", size), "title"),)

    return (row(word), row(number), row("")), size, None
