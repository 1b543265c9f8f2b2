"""The roster: everyone's health, distance and conditions, a row each, or one for a mob."""

from collections import Counter
from collections.abc import Sequence

from rich.cells import cell_len

from rules.core.mechanics.targets import distance_between, melee_reach
from rules.core.model.abilities import Weapon
from rules.core.model.state import State
from rules.core.protocol.system import system_of, views_of
from rules.text import msg, signed
from tracker.present.terms import health_band, hit_points
from tracker.ui.board.entries import RosterEntry, mob_health, mob_name
from tracker.ui.board.model import BoardModel
from tracker.ui.board.pieces import health_bar, name_role
from tracker.ui.lines import fit_name, joined, window
from tracker.ui.styles import Span, Spans
from tracker.ui.widgets.panel import Panel

_SHORTEST_NAME = 12
_ROOM_FOR_WORDS = 13


class RosterPanel(Panel):
    framed = True

    def __init__(self, model: BoardModel) -> None:
        super().__init__()
        self.model = model
        self._first = 0
        self._shown: list[RosterEntry] = []
        self._selected: RosterEntry | None = None

    @property
    def rows_wanted(self) -> int:
        return max(3, len(self.model.entries))

    def draw(self, width: int, height: int) -> Sequence[Spans]:
        entries, state = self.model.entries, self.model.state
        self._shown = shown = self._in_view(height)
        self.heading = self.tr(msg("Roster"))
        last = self._first + len(shown)
        self.aside = f"{self._first + 1}–{last} / {len(entries)}" if len(entries) > height else ""
        names = [self._label(entry) for entry in shown]
        points = [_hit_points(entry) for entry in shown]
        reach = _longest_reach(state)
        distances = [self._distance(entry, reach) for entry in shown]
        name_width, points_width, distance_width = (
            max(map(cell_len, column), default=0)
            for column in (names, points, [text for text, _ in distances])
        )
        # The bar gives way first and then the name, so that the numbers never have to.
        room = width - 4 - points_width - distance_width
        name_width = min(name_width, max(_SHORTEST_NAME, room // 2), room)
        spare = room - name_width - _ROOM_FOR_WORDS
        cells = 10 if spare > 10 and width > 54 else 5 if spare > 0 else 0
        return [
            (
                *self._signs(entry),
                (
                    fit_name(name, name_width),
                    "chosen" if entry is self._selected else name_role(entry.standing[0]),
                ),
                (" ", "plain"),
                *(health_bar(_share(entry), cells) if cells else ()),
                (f"{figures:>{points_width}} ", "plain" if cells else health_band(_share(entry))[1]),
                (f"{apart:>{distance_width}}" if entry.standing[0].stands else "", role),
                *self._words(entry),
            )
            for entry, name, figures, (apart, role) in zip(shown, names, points, distances, strict=True)
        ]

    def clicked(self, x: int, y: int, times: int) -> object:
        if y >= len(self._shown):
            return None
        entry = self._shown[y]
        self.model.select(entry.nearest(self.model.state).id)
        self.tracker.view.redraw()
        if times > 1 and entry.is_mob:
            return self.screen.run_action("open_mob")
        return self.screen.run_action("act") if times > 1 and self.model.pinned is None else None

    def wheeled(self, direction: int) -> None:
        if 0 <= self.model.index_of(self.model.selected) + direction < len(self.model.entries):
            self.model.select_next(direction)
            self.tracker.view.redraw()

    def _in_view(self, height: int) -> list[RosterEntry]:
        """The rows around the selected one. If the active one is not among them, it is pinned to an edge."""
        model, entries = self.model, self.model.entries
        selected, active = (
            model.index_of(model.selected),
            model.index_of(model.state.active or model.selected),
        )
        self._selected = entries[selected] if entries else None
        self._first = window(len(entries), active, height, self._first)
        self._first = window(len(entries), selected, height, self._first)
        shown = entries[self._first : self._first + height]
        if height > 2 and not self._first <= active < self._first + height:
            shown[0 if active < self._first else -1] = entries[active]
        return shown

    def _signs(self, entry: RosterEntry) -> Spans:
        model, ids = self.model, {who.id for who in entry.members if not entry.is_heading}
        sign = (
            "◎"
            if ids & model.caught
            else "●"
            if ids & model.marked
            else "›"
            if entry is self._selected
            else " "
        )
        return ("▶" if model.state.fight.turn in ids else " ", "active"), (sign, "key")

    def _label(self, entry: RosterEntry) -> str:
        if entry.is_mob:
            return f"{'▾' if entry.is_heading else '▸'}{self.tr(mob_name(entry.members))}"
        return " " * entry.is_indented + self.tr(entry.members[0].name)

    def _distance(self, entry: RosterEntry, reach: int) -> Span:
        """Write the distance from whoever has the turn to a combatant, or to a mob's nearest member."""
        state = self.model.state
        active = state.active
        if active is None or active.at is None:
            return "", "plain"
        others = (who for who in entry.standing if who is not active and who.stands)
        found = [apart for who in others if (apart := distance_between(active, who)) is not None]
        if not found or (active.mob and entry.is_mob and entry.members[0].mob == active.mob):
            return "", "plain"
        length = self.tr(system_of(state).scale.length(min(found)))
        return (f"•{length} ", "active") if min(found) <= reach else (f"{length} ", "muted")

    def _words(self, entry: RosterEntry) -> Spans:
        model, language = self.model, self.tracker.language
        change = self._change(entry)
        lead: Spans = ((change, "chosen"), (" ", "plain")) if change else ()
        if not entry.is_mob:
            return (*lead, *model.marks(entry.members[0], language))
        if entry.is_heading:
            return ()
        marked = sum(who.id in model.marked for who in entry.members)
        # For members who cannot fight, only the first mark counts, which says why.
        counts = Counter(
            (text.removesuffix(", "), role)
            for who in entry.members
            for text, role in model.marks(who, language)[: None if who.stands else 1]
        )
        standing = entry.standing
        shared = {
            self.tr(one.text)
            for one in views_of(model.state).badges(model.state, standing[0])
            if one.is_figure
        }
        # Their number comes first, or a row that is cut short would say that the whole mob is down.
        gone = {
            text.removesuffix(", ")
            for who in entry.members
            if not who.stands
            for text, _ in model.marks(who, language)[:1]
        }
        tallies: list[Span] = [
            (
                text
                if count == (len(standing) if text in shared else len(entry.members))
                else f"{count}× {text}"
                if text in gone
                else f"{text} ×{count}",
                role,
            )
            for (text, role), count in sorted(counts.items(), key=lambda found: found[0][1] != "bad")
        ]
        return (*lead, *joined([(f"●{marked}" if marked else "", "key"), *tallies], ", "))

    def _change(self, entry: RosterEntry) -> str:
        """In a replay, what the step shown did to its hit points, or that it changed something else."""
        changes = [who.hp - was.hp for who in entry.members if (was := self.model.earlier(who))]
        return signed(sum(changes)) if sum(changes) else "Δ" if changes else ""


def _hit_points(entry: RosterEntry) -> str:
    if not entry.is_mob:
        return hit_points(entry.members[0])
    return "{}/{}".format(*mob_health(entry.members))


def _share(entry: RosterEntry) -> float:
    left, most = mob_health(entry.members) if entry.is_mob else (entry.members[0].hp, entry.members[0].max_hp)
    return left / most


def _longest_reach(state: State) -> int:
    entries = state.active.entries if state.active else ()
    return max([melee_reach(state), *(one.reach or 0 for one in entries if isinstance(one, Weapon))])
