"""What if: asking for a try, its chart, and the key that makes the chosen one real."""

from collections.abc import Callable
from functools import partial

from attrs import evolve

from rules.core.analysis.forecast import require_forecast
from rules.core.analysis.sweep import Forecast, Trial, Try
from rules.core.syntax.tokens import without_quoted
from rules.text import Refusal, Text, counted, dotted, msg, spaced
from tracker.campaign.party import state_with_party
from tracker.language.completion import Completion, complete
from tracker.present import forecasts
from tracker.session.forecaster import DEFAULT_FIGHTS
from tracker.session.tries import state_after, tries_of
from tracker.ui.command_runner import CommandRunner
from tracker.ui.dialogs.ask import Ask
from tracker.ui.forecast.chart import ChartDialog
from tracker.ui.keymap import Hint, paired
from tracker.ui.styles import Spans
from tracker.ui.widgets.panel import Drawing
from tracker.ui.widgets.tab_box import TabBox

_HEADING = msg("What if?")
_HOW_TO = msg(
    "Type any commands, with ; between them, such as “set @foes hp=12”. "
    "{{8,12,16}} or {{1..6}} in place of a value tries each. Nothing changes until you say so."
)


def trial_of(runner: CommandRunner) -> tuple[Trial, list[Text]]:
    """Give the fight to play, and notes on it. A campaign's prepared one has the party as it now stands."""
    state, notes = runner.session.state, []
    if found := state_with_party(runner.app.folder, runner.session.save.path, state):
        state, notes = found[0], [forecasts.party_note(found[1])]
    require_forecast(state)
    return Trial(state), notes


def with_tries(runner: CommandRunner, trial: Trial, line: str) -> Forecast:
    tries = tries_of(runner.session.context, trial.state, [line])
    return Forecast(evolve(trial, tries=tries), DEFAULT_FIGHTS)


class TriesDialog(ChartDialog[Try, Forecast], keys="tries"):
    """Charts the fight as it is and after each try of a line, and answers with the one to make real."""

    ROWS_OF_TEXT = 11

    def __init__(self, runner: CommandRunner, trial: Trial, line: str) -> None:
        super().__init__(_HEADING)
        self._runner, self._line, self.sweep = runner, line, with_tries(runner, trial, line)

    @property
    def variants(self) -> range:
        return range(len(self.sweep.trial.tries) + 1)

    def open(self) -> None:
        self._runner.app.open(self, partial(_make_real, self._runner))

    def contents(self) -> list[Drawing]:
        return [Drawing(self._lines)]

    def hints(self) -> list[Hint]:
        moving = paired(self.hint("count(-1)"), self.hint("count(1)"))
        return [self.hint("accept"), moving, self.hint("ask"), self.hint("close")]

    def action_ask(self) -> None:
        ask_for_a_try(self._runner, self.sweep.trial, self.action_close, self._line)

    def action_accept(self) -> None:
        if not self.chosen:
            raise Refusal(msg("That is the fight as it is. Pick a try with →."))
        self.dismiss(self.sweep.trial.tries[self.chosen - 1])

    def _lines(self, width: int, height: int) -> list[Spans]:
        forecast, chosen, tries = self.sweep, self.chosen, self.sweep.trial.tries
        as_it_is, tally = self.tr(forecasts.AS_IT_IS), forecast.tallies.get(chosen)
        labels = [as_it_is, *(one.value or ("—" if len(tries) > 1 else self.tr(msg("try"))) for one in tries)]
        if len(tries) * len(as_it_is) > width // 2:
            # So long a label would widen every column.
            labels[0] = ""
        is_compared = bool(chosen and tally)
        change = (
            spaced(forecasts.CHANGE, forecasts.change(forecast, chosen, plainly=True)) if is_compared else ""
        )
        done, steps = tally.fights if tally else 0, len(tries[chosen - 1].commands) if chosen else 0
        about = spaced(
            *(forecasts.shifts_in_use(forecast, chosen) if is_compared else ()),
            counted("It takes {n} step.", "It takes {n} steps.", steps) if steps > 1 else "",
        )
        progress = dotted(forecasts.progress(done, forecast.fights), forecasts.length(tally) if tally else "")
        return [
            *self.two_rows(tries[chosen - 1].line if chosen else msg("The fight as it is"), width),
            *self.chart(labels, forecast.chance(0) if forecast.tallies else 0, 0, width, height),
            (),
            *self.two_rows(dotted(change, self.figures()), width),
            ((self.tr(progress), "muted"),),
            *self.note(about, width),
        ]


def ask_for_a_try(runner: CommandRunner, trial: Trial, leave: Callable[[], None], line: str = "") -> None:
    """Ask for a line and chart it. `leave` closes the screen that asks, which frees the workers."""

    def completions(text: str) -> list[Completion]:
        start = without_quoted(text).rfind(";") + 1
        found = complete(trial.state, text[start:], runner.app.language)
        return [Completion(start, one.applied_to(text[start:])) for one in found]

    def show(dialog: TriesDialog) -> None:
        leave()
        dialog.open()

    read = partial(TriesDialog, runner, trial)
    runner.app.open(Ask(_HEADING, read, TabBox(completions, line), _HOW_TO), show)


def _make_real(runner: CommandRunner, one: Try) -> None:
    session = runner.session
    # A campaign's party was only supposed, so a command may yet be refused. Then none is carried out.
    state_after(session.context, session.state, one.commands)
    for command in one.commands[:-1]:
        session.execute(command)
    runner.perform(one.commands[-1])
