"""The turn panel: what the active combatant has left, and what it can do. It is also the action menu."""

from collections.abc import Iterator, Sequence

from rules.core.commands.loot import piles, takers
from rules.core.mechanics.seating import is_decided, standing_teams
from rules.core.mechanics.targets import distance_between, melee_reach
from rules.core.model.combatant import Combatant
from rules.core.model.state import State
from rules.core.protocol.system import system_of, views_of
from rules.core.protocol.views import Line, Row
from rules.text import captioned, counted, dotted, listing, msg, spaced
from tracker.ui.board.model import BoardModel
from tracker.ui.board.offer_table import offer_table
from tracker.ui.board.pieces import supplies, view_lines
from tracker.ui.lines import fit_name, highlighted, paragraph, window
from tracker.ui.styles import Spans
from tracker.ui.widgets.panel import Panel

# Enough for the lines above the actions, and for their headings.
_ROWS_ABOVE = 4
_NEXT_STEPS = {
    "loot": msg("deal out the loot"),
    "add": msg("add the party and their foes"),
    "bring": msg("bring the party from another encounter"),
    "edit": msg("edit the selected one's sheet"),
    "map": msg("say how far off the foes are"),
    "forecast": msg("see whether the fight is fair"),
    "next": msg("start the fight"),
    "give": msg("hand a thing over"),
    "camp": msg("make camp"),
    "palette": msg("find any other action"),
    "home": msg("home, to carry the party on"),
}
_MOST_NEXT_STEPS = 7


class TurnPanel(Panel):
    framed = True

    def __init__(self, model: BoardModel) -> None:
        super().__init__()
        self.model = model
        self._first = self._above = 0

    @property
    def rows_wanted(self) -> int:
        return max(_MOST_NEXT_STEPS, len(self.model.every_offer) + _ROWS_ABOVE)

    def draw(self, width: int, height: int) -> Sequence[Spans]:
        model, state = self.model, self.model.state
        actor, target = state.active, model.selected
        if actor is None or target is None:
            self.heading, self.aside, self.accent = self.tr(msg("No fight")), "", "title"
            return self._first_steps(width) if model.pinned is None else ()
        lines = view_lines(self.tr, _lines_above(state, actor, target), width)[: max(0, height - 3)]
        self._above, offers = len(lines) + 1, model.offers
        room = max(1, height - self._above)
        self._first = 0 if model.menu is None else window(len(offers), max(0, model.menu), room, self._first)
        shown = offers[self._first : self._first + room]
        headings, *rows = offer_table(self.tr, state, shown, width)
        if model.menu is not None and 0 <= (chosen := model.menu - self._first) < len(rows):
            rows[chosen] = highlighted(rows[chosen], width)
        self._title(actor, target, width, has_more=self._first + room < len(offers))
        return [*lines, headings, *rows]

    def _title(self, actor: Combatant, target: Combatant, width: int, *, has_more: bool) -> None:
        name, other = (fit_name(self.tr(who.name), width // 3).rstrip() for who in (actor, target))
        self.heading, self.accent = self.tr(msg("{name}'s turn", name=name)), "active"
        apart = distance_between(actor, target)
        length = "" if apart is None else system_of(self.model.state).scale.length(apart)
        aimed = "" if target is actor else listing([f"→ {other}", length])
        self.aside = self.tr(spaced(aimed, "↓" if has_more else ""))

    def clicked(self, x: int, y: int, times: int) -> object:
        index = self._first + y - self._above
        if self.model.pinned is None and self._first <= index < len(self.model.offers):
            return self.screen.run_action(f"point_at({index})")
        return None

    def wheeled(self, direction: int) -> object:
        if self.model.pinned is None and self.model.offers:
            index = max(0, min(len(self.model.offers) - 1, (self.model.menu or 0) + direction))
            return None if index == self.model.menu else self.screen.run_action(f"point_at({index})")
        return None

    def _first_steps(self, width: int) -> list[Spans]:
        everyone = self.model.everyone
        hint = self.tracker.keymap.hint
        lines: list[Spans] = [
            ((f"{self.tr(hint('fight', name)[0])}  ", "key"), (self.tr(_NEXT_STEPS[name]), "plain"))
            for name in _next_steps(self.model.state)[:_MOST_NEXT_STEPS]
        ]
        if not everyone:
            lines += [
                (),
                *paragraph(
                    self.tr(msg("Every step is saved as you make it, and can be undone.")), width, "muted"
                ),
            ]
        return lines


def _next_steps(state: State) -> list[str]:
    """Name the keys that help outside a fight: those that prepare one, or those for after it."""
    everyone = state.combatants.values()
    if not everyone:
        return ["add", "bring"]
    loot = ["loot"] if takers(state) and piles(state) else []
    if is_decided(state):
        return [*loot, "give", "camp", "add", "edit", "palette", "home"]
    bring = [] if any(who.in_party for who in everyone) else ["bring"]
    forecast = ["forecast"] if system_of(state).tactic and len(standing_teams(everyone)) > 1 else []
    return [*loot, "add", *bring, "edit", "map", *forecast, "next", "palette", "home"]


def _lines_above(state: State, actor: Combatant, target: Combatant) -> Iterator[Line]:
    if is_decided(state):
        yield Row("", msg("Only one side is left standing."), "warning")
    views = views_of(state)
    yield from views.turn_lines(state, actor)
    gap = (distance_between(actor, target) or 0) - melee_reach(state)
    if gap > 0 and (later := list(views.movement_after_actions(state, actor))):
        # The movement that is left now, and after each further action, against what it takes to get there.
        lefts, length = [views.movement(state, actor) or 0, *later], system_of(state).scale.length
        to_spare = sum(left >= gap for left in lefts) - 1
        if to_spare > 0:
            told = counted("even after {n} action", "even after {n} actions", to_spare)
        else:
            told = (
                msg("{distance} short", distance=length(gap - lefts[0]))
                if to_spare
                else msg("only by moving first")
            )
        yield Row(msg("To reach"), captioned(length(gap), told))
    if left := list(supplies(state, actor)):
        yield Row(msg("In hand"), dotted(*left))
