"""The status panel: all that bears on the selected combatant."""

from collections.abc import Iterator, Sequence

from rules.core.model.combatant import SIDES, WAYS_OUT, Combatant
from rules.core.model.entries import Cue, Item
from rules.core.model.state import State
from rules.core.protocol.system import views_of
from rules.core.protocol.views import Badge, Line, Row
from rules.text import captioned, dotted, listing, msg, spaced, word_for
from tracker.present.roster_narration import cue_timing
from tracker.present.terms import describe_condition, health_in_words, hit_points
from tracker.ui.board.model import BoardModel
from tracker.ui.board.pieces import health_bar, name_role, supplies, view_lines
from tracker.ui.lines import Translate, apart, joined, width_of
from tracker.ui.styles import Spans
from tracker.ui.widgets.panel import Panel


class Status(Panel):
    framed = True

    def __init__(self, model: BoardModel) -> None:
        super().__init__()
        self.model = model
        self._first, self._shown = 0, 0

    def draw(self, width: int, height: int) -> Sequence[Spans]:
        who = self.model.selected
        if who is None:
            self.heading, self.aside = self.tr(msg("Status")), ""
            return ()
        lines = status_lines(self.tracker.language.tr, self.model.state, who, width)
        self._first = max(0, min(self._first, len(lines) - height)) if self._shown == who.id else 0
        self._shown, self.heading, self.accent = who.id, self.tr(who.name), name_role(who)
        self.aside = self.tr(
            listing([word_for(who.side, SIDES), "↓" if len(lines) > self._first + height else ""], " ")
        )
        return lines[self._first :]

    def wheeled(self, direction: int) -> None:
        self._first += direction
        self.redraw()


def status_lines(tr: Translate, state: State, who: Combatant, width: int) -> list[Spans]:
    badges = list(views_of(state).badges(state, who))
    figures = joined(((tr(badge.text), "strong") for badge in badges if badge.is_figure), " ")
    health: Spans = (
        *health_bar(who.hp / who.max_hp, 20 if width > 50 else 10),
        (f"{hit_points(who)} ", "strong"),
        (tr(word_for(who.out, WAYS_OUT) if who.out else health_in_words(who.hp, who.max_hp)), "muted"),
    )
    # The figures may cut the word for its health, but not its hit points.
    if figures and width_of(health[:-1]) + width_of(figures) < width:
        health, badges = apart(health, figures, width), [badge for badge in badges if not badge.is_figure]
    return [health, *view_lines(tr, _lines(state, who, badges), width)]


def _lines(state: State, who: Combatant, badges: Sequence[Badge]) -> Iterator[Line]:
    if who.conditions:
        yield Row(
            "",
            listing((describe_condition(state, condition) for condition in who.conditions), "; "),
            "warning",
        )
    if badges:
        yield Row("", listing(badge.text for badge in badges), badges[0].tone)
    if left := list(supplies(state, who)):
        yield Row("", dotted(*left), "good")
    yield from (Row("", note) for note in who.about.splitlines())
    yield from views_of(state).status_lines(state, who)
    if items := [
        item.describe(state.definitions) for item in who.every(Item) if item.left and not item.refill
    ]:
        yield Row("", listing(items, "; "))
    for cue in state.stocked(Cue):
        if cue.who == who.id:
            yield Row("", spaced("⚑", captioned(cue_timing(state, cue), cue.text)), "muted")
    # Monsters break the creation rules as a matter of course; the sheet editor lists theirs.
    if who.in_party:
        yield from (
            Row("", listing(["! ", problem], ""), "muted") for problem in views_of(state).problems(state, who)
        )
