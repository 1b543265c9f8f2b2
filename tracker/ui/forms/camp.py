"""Making camp: the hours, who keeps watch, and what that will do to each hero."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from operator import attrgetter

from rich.cells import cell_len
from textual.widget import Widget

from rules.core.commands.health import HEAL
from rules.core.commands.turns import END
from rules.core.model.combatant import Combatant
from rules.core.model.command import Command
from rules.core.model.entries import Item
from rules.core.protocol.camp import Camp, Figure
from rules.core.protocol.system import system_of
from rules.core.syntax.common import FORCE, GROUP
from rules.core.syntax.param import Scope
from rules.text import Refusal, Text, listing, msg, spaced, word_for
from tracker.history.steps import trial_step
from tracker.session.camp import CampResult, campers, outcomes
from tracker.ui.command_runner import CommandRunner
from tracker.ui.dialogs.controls import ControlsDialog
from tracker.ui.dialogs.text import TextDialog
from tracker.ui.forms.form import open_form
from tracker.ui.forms.questions import FormQuestion
from tracker.ui.lines import divider, fit, paragraph
from tracker.ui.styles import Spans
from tracker.ui.widgets.checklist import Checklist
from tracker.ui.widgets.controls import Dropdown, Tick, WithLabel
from tracker.ui.widgets.panel import Drawing
from tracker.ui.widgets.row_list import ListRow, RowList
from tracker.ui.widgets.text_box import TextBox

_CAMP = msg("Camp")
_HOW = msg("The camp is for")
_HEALTH: Figure = msg("HP"), attrgetter("hp")
_ROWS_FOR_HOURS = 4
_MOST_ROWS = 12
_NOTE_ROWS = 6


class CampDialog(ControlsDialog):
    WIDTH = 90

    def __init__(self, runner: CommandRunner, camp: Camp) -> None:
        super().__init__(_CAMP)
        self._runner, self._camp, self._state = runner, camp, runner.session.state
        self._heroes = campers(self._state)
        self._hours = TextBox(str(camp.hours.usual(self._state)) if camp.hours else "")
        self._way = Dropdown([(way.word, way) for way in camp.ways], camp.ways[0])
        self._care = Tick()
        self._resting = Checklist(who.id for who in self._heroes)
        self._table = self._resting if camp.hours else RowList[int](can_focus=False)
        self._outcomes: Sequence[CampResult] = ()
        self._refusal: Text = ""
        # The values of the controls for which the outcomes were last worked out.
        self._shown_for: object = None

    def contents(self) -> Iterable[Widget]:
        rows: list[tuple[Text, Widget]] = []
        if hours := self._camp.hours:
            rows = [(hours.param.title, self._hours), (_HOW, self._way), (hours.care.title, self._care)]
        column = max((cell_len(self.tr(label)) for label, _ in rows), default=0)
        yield from (WithLabel(label, control, column + 1) for label, control in rows)
        self._show_outcomes()
        self._table.styles.margin = (1, 0, 0, 0) if rows else 0
        yield from (self._table, Drawing(self._draw_note, rows=_NOTE_ROWS))

    def rows_wanted(self, width: int) -> int:
        return _ROWS_FOR_HOURS * bool(self._camp.hours) + 1 + min(len(self._heroes), _MOST_ROWS) + _NOTE_ROWS

    def submit_label(self) -> Text:
        return msg("make camp")

    def on_mount(self) -> None:
        if self._camp.hours:
            self.set_focus(self._hours)
            self._hours.select_all()

    def redraw(self) -> None:
        self._show_outcomes()
        super().redraw()

    def action_submit(self) -> None:
        self._runner.carry_out(self._command(), self.finish)

    def _command(self) -> Command:
        way, hours = self._way.selection or self._camp.ways[0], self._camp.hours
        if hours is None:
            return way.command()
        asked = FormQuestion(hours.param, self.tr(hours.param.title))
        args = hours.param.to(asked.value(self._hours.text.strip(), Scope(self._state)))
        watch = {who.id for who in self._heroes} - self._resting.ticked
        resting = [
            who.id for who in self._state.combatants.values() if who.out is None and who.id not in watch
        ]
        if not resting:
            return hours.all_awake.command(args)
        args |= hours.care.to(self._care.value and way.param(hours.care.id) is not None)
        return way.command(args | (hours.resting.naming(resting) if watch else {}))

    def _show_outcomes(self) -> None:
        asked = self._hours.text, self._way.selection, self._care.value, set(self._resting.ticked)
        if asked == self._shown_for:
            return
        self._shown_for, self._refusal = asked, ""
        try:
            self._outcomes = outcomes(self._runner.session.history, self._command())
        except Refusal as refusal:
            self._outcomes = [CampResult(who, who, who) for who in self._heroes]
            self._refusal = refusal.reason
        if self._camp.hours:
            self._resting.show(self._rows())
        else:
            self._table.offer(self._rows())
            self._table.highlighted = None

    def _rows(self) -> list[ListRow[int]]:
        figures = (_HEALTH, *self._camp.figures)
        columns = [[self.tr(title), *(_change(one, of) for one in self._outcomes)] for title, of in figures]
        widths = [max(map(cell_len, column)) for column in columns]
        heading, *lines = ("  ".join(map(fit, cells, widths)) for cells in zip(*columns, strict=True))
        rows = (ListRow(who.name, who.id, figure=line) for who, line in zip(self._heroes, lines, strict=True))
        return [ListRow(msg("Who rests") if self._camp.hours else "", figure=heading), *rows]

    def _draw_note(self, width: int, height: int) -> list[Spans]:
        if problem := self.problem or self._refusal:
            return [divider(width), *paragraph(self.tr(problem), width, "bad")]
        told = self.tr(spaced(self._watch(), self._worn_off(), _refilled(self._outcomes)))
        return [divider(width), *paragraph(told, width, "warning"), *self.note(self._camp.about, width)]

    def _watch(self) -> Text:
        names = listing(who.name for who in self._heroes if who.id not in self._resting.ticked)
        return msg("On watch: {names}.", names=names) if names else ""

    def _worn_off(self) -> Text:
        words, bearers = system_of(self._state).vocabulary.conditions, dict[str, list[str]]()
        for one in self._outcomes:
            for condition in one.before.conditions:
                if not one.high.condition(condition.label):
                    bearers.setdefault(condition.label, []).append(one.before.name)
        ended = (spaced(word_for(label, words), f"({', '.join(names)})") for label, names in bearers.items())
        return msg("Wears off: {conditions}.", conditions=listing(ended, "; ")) if bearers else ""


def _refilled(after_camp: Iterable[CampResult]) -> Text:
    refilled = listing(
        spaced(item.label, f"({one.before.name})")
        for one in after_camp
        for item in one.before.every(Item)
        if item.used and one.high.find(Item, item.label) != item
    )
    return msg("Full again: {items}.", items=refilled) if refilled else ""


def _change(outcome: CampResult, figure: Callable[[Combatant], int]) -> str:
    """Write a figure before and after camp. One that depends on a die is given as a range."""
    before, (low, high) = figure(outcome.before), sorted([figure(outcome.low), figure(outcome.high)])
    if low != high:
        return f"{before} → {low}–{high}"
    return str(before) if low == before else f"{before} → {low}"


def open_camp(runner: CommandRunner) -> None:
    """Open the camp dialog, or offer to end the fight first, or to heal where a camp would do nothing."""
    state = runner.session.state
    camp, heroes = system_of(state).camp, campers(state)
    if not heroes:
        raise Refusal(msg("There is nobody here to make camp."))
    if state.fight.round and camp.ways[0].param(FORCE.id):
        told = msg("Nobody makes camp during a fight. End it, and make camp?")
        go_on = partial(open_camp, runner)
        _offer(runner, told, msg("end the fight"), lambda: runner.carry_out(END.command(), go_on))
    elif camp.figures or trial_step(runner.session.history, camp.ways[0].command())[0].events:
        runner.app.open(CampDialog(runner, camp))
    else:
        healing = Command(HEAL.id, GROUP.naming(who.id for who in heroes))
        told = msg("Nothing here comes back at camp by itself. The party can be healed.")
        _offer(runner, told, msg("heal the party…"), lambda: open_form(runner, healing))


def _offer(runner: CommandRunner, told: Text, accept: Text, act: Callable[[], None]) -> None:
    runner.app.open(TextDialog(_CAMP, [told], accept=accept), lambda _: act())
