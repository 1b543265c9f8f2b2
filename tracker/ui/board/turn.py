"""The turn panel: what the active combatant has left, and what it can do. It is also the action menu."""

from collections.abc import Sequence

from rich.cells import cell_len

from rules.core.analysis.offers import Offer
from rules.core.mechanics.seating import is_decided
from rules.core.protocol.system import views_of
from rules.text import Text, msg
from tracker.present.chances import brief_odds, offer_cost, offer_name
from tracker.ui.board.model import BoardModel
from tracker.ui.board.pieces import view_lines
from tracker.ui.lines import fit, highlighted, paragraph, window
from tracker.ui.styles import Role, Spans
from tracker.ui.widgets.panel import Panel

_ODDS_COLUMN = 15
_FIRST_STEPS = (
    ("add", msg("add the party and their foes")),
    ("edit", msg("edit the selected one's sheet")),
    ("next", msg("start the fight")),
    ("palette", msg("find any other action")),
    ("home", msg("home, to carry the party on")),
)


class TurnPanel(Panel):
    framed = True

    def __init__(self, model: BoardModel) -> None:
        super().__init__()
        self.model = model
        self._first = self._above = 0

    def draw(self, width: int, height: int) -> Sequence[Spans]:
        model, state = self.model, self.model.state
        actor, target = state.active, model.selected
        if actor is None or target is None:
            self.heading, self.aside, self.accent = self.tr(msg("No fight")), "", "title"
            return self._first_steps(width) if model.pinned is None else ()
        self.heading, self.accent = self.tr(msg("{name}'s turn", name=actor.name)), "active"
        lines = view_lines(self.tr, views_of(state).turn_lines(state, actor), width)
        if is_decided(state):
            lines.insert(0, ((self.tr(msg("Only one side is left standing.")), "warning"),))
        self._above, room, offers = len(lines), max(1, height - len(lines)), model.offers
        self._first = 0 if model.menu is None else window(len(offers), model.menu, room, self._first)
        more = " ↓" if self._first + room < len(offers) else ""
        self.aside = (
            f"→ {fit(self.tr(target.name), width // 3).rstrip()}{more}"
            if target is not actor
            else more.strip()
        )
        visible = offers[self._first : self._first + room]
        names = [self.tr(offer_name(state, offer)) for offer in visible]
        costs = [self.tr(offer_cost(state, offer)) for offer in visible]
        outlooks = [(self.tr(text).rstrip(), role) for text, role in map(_outlook, visible)]
        name_width, cost_width, odds_width = (
            max(map(cell_len, column), default=0) for column in (names, costs, [text for text, _ in outlooks])
        )
        name_width = min(name_width, max(8, width - cost_width - min(odds_width, _ODDS_COLUMN) - 2))
        for index, row in enumerate(zip(visible, names, costs, outlooks, strict=True), self._first):
            offer, name, cost, outlook = row
            role: Role = "muted" if offer.refusal else "plain"
            line: Spans = ((f"{fit(name, name_width)} {cost:>{cost_width}} ", role), outlook)
            lines.append(highlighted(line, width) if index == model.menu else line)
        return lines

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
        steps = _FIRST_STEPS if self.model.everyone else _FIRST_STEPS[:1]
        hint = self.tracker.keymap.hint
        lines: list[Spans] = [
            ((f"{self.tr(hint('fight', name)[0])}  ", "key"), (self.tr(text), "plain"))
            for name, text in steps
        ]
        if not self.model.everyone:
            lines += [
                (),
                *paragraph(
                    self.tr(msg("Every step is saved as you make it, and can be undone.")), width, "muted"
                ),
            ]
        return lines


def _outlook(offer: Offer) -> tuple[Text, Role]:
    if offer.refusal or offer.odds is None:
        return offer.refusal.brief if offer.refusal else "", "muted"
    futile = offer.odds.chance == 0 and not any(offer.odds.damage or ())
    return brief_odds(offer.odds), "muted" if futile else "good"
