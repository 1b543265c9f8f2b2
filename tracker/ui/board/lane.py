"""The initiative lane: who has acted, who acts, who is next, and where the round ends."""

from collections.abc import Sequence

from attrs import evolve

from rules.core.state import State
from rules.core.views import LaneEntry
from rules.text import msg
from tracker.i18n import tr
from tracker.present.terms import hit_points
from tracker.ui.board.marks import health_bar, name_role
from tracker.ui.board.stage import Stage
from tracker.ui.lines import fit, fit_name, fitted, span, width_of
from tracker.ui.palette import Role, Spans
from tracker.ui.widgets.panel import Panel

_NARROWEST_CARD = 11
_WIDEST_CARD = 18
# One card: its name, its health, and its marks where there is room.
Card = tuple[Spans, Spans, Spans]


class Lane(Panel):
    framed = True

    def __init__(self, stage: Stage) -> None:
        super().__init__()
        self.stage = stage
        self._under: list[int | None] = []

    def draw(self, width: int, height: int) -> Sequence[Spans]:
        state = self.stage.state
        self.heading = tr(msg("Initiative"))
        size = max(_NARROWEST_CARD, min(_WIDEST_CARD, width // 9))
        entries, ghost = self._entries(state, width // size + 1)
        rows: Card = ((), (), ())
        self._under = []
        for index, entry in enumerate(entries):
            cards = [(self._card(state, entry, size - 1, entry is ghost), size, entry.who)]
            if index and entry.round > entries[index - 1].round:
                boundary = _boundary(entry.round)
                cards.insert(0, (boundary, max(map(width_of, boundary)) + 1, 0))
            for card, cells, who in cards:
                if len(self._under) + cells - 1 > width:
                    return rows
                cells = min(cells, width - len(self._under))
                top, middle, bottom = (
                    (*row, *fitted(part, cells)) for row, part in zip(rows, card, strict=True)
                )
                rows = (top, middle, bottom)
                self._under += [who] * cells
        return rows

    def clicked(self, x: int, y: int, times: int) -> None:
        if 0 <= x < len(self._under) and (who := self._under[x]):
            self.stage.select(who)
            self.tracker.view.redraw()

    def _entries(self, state: State, most: int) -> tuple[list[LaneEntry], LaneEntry | None]:
        """The turns around the active one, with the place where a pending action would put it."""
        done: list[LaneEntry] = []
        coming: list[LaneEntry] = []
        for entry in state.system.scheduler(state.rules).lane(state):
            (done if entry.done else coming).append(entry)
            if len(coming) == most:
                break
        cost = self.stage.pending_cost
        landing = state.system.time_after(state, cost) if cost else None
        ghost = None
        self.aside = "" if landing is None else tr(msg("acts again at {tick}", tick=landing))
        if landing is not None:
            place = next(
                (n for n, entry in enumerate(coming) if n and (entry.time or 0) > landing), len(coming)
            )
            ghost = evolve(coming[0], active=False, time=landing, round=coming[place - 1].round)
            coming.insert(place, ghost)
        return done[-max(1, most // 4) :] + coming, ghost

    def _card(self, state: State, entry: LaneEntry, size: int, ghost: bool) -> Card:
        who = state.combatants[entry.who]
        holding = (
            who.id in state.fight.held
            and who.id not in state.fight.resumed
            and entry.round == state.fight.round
        )
        sign = (
            "▶"
            if entry.active
            else "↳"
            if ghost
            else "✗"
            if who.down
            else "‖"
            if holding
            else "✓"
            if entry.done
            else ""
        )
        role: Role = "active" if entry.active or ghost else "muted" if entry.done else name_role(who)
        name = f"{sign} {tr(who.name)}".lstrip()
        time = "" if entry.time is None else f"@{tr(entry.time)} "
        if ghost:
            return ((fit_name(name, size), role),), ((time, role),), ()
        points = hit_points(who)
        room = size - len(points) - len(time) - 1
        health: Spans = health_bar(who.hp / who.max_hp, min(room, 8)) if room > 1 else ()
        marks = fit(", ".join(tr(badge.text) for badge in self.stage.marks(who)), size)
        return (
            ((fit_name(name, size), role),),
            ((time, "title"), *health, (points, "muted")),
            ((marks, "muted"),),
        )


def _boundary(round_number: int) -> Card:
    return (
        (("┃", "title"), span(msg("round"), "title")),
        (("┃", "title"), (str(round_number), "title")),
        (("┃", "title"),),
    )
