"""The forecast, filling in while the fights are played in other processes."""

import sys
from collections.abc import Iterable
from contextlib import closing, redirect_stderr
from copy import deepcopy

from rich.cells import cell_len
from textual.worker import Worker, get_current_worker

from rules.core.analysis.forecast import require_forecast
from rules.core.analysis.tally import Tally
from rules.core.model.state import State
from rules.core.protocol.system import system_of
from rules.text import Refusal, Text, msg, spaced
from tracker.present import forecasts
from tracker.session.forecast_pool import DEFAULT_FIGHTS, forecast
from tracker.ui.command_runner import CommandRunner
from tracker.ui.dialogs.text import TextDialog
from tracker.ui.keymap import Hint
from tracker.ui.lines import Translate, bar, fit, paragraph
from tracker.ui.styles import Role, Spans

_BAR = 24


class ForecastDialog(TextDialog):
    def __init__(self, state: State) -> None:
        require_forecast(state)
        super().__init__(msg("Forecast"), self._pages_so_far)
        self.state, self.tally = state, Tally()

    def hints(self) -> list[Hint]:
        *others, closing_hint = super().hints()
        return [
            *others,
            closing_hint if self.tally.fights == DEFAULT_FIGHTS else self.hint("close", msg("cancel")),
        ]

    def rows_wanted(self, width: int) -> None:
        return None

    def on_mount(self) -> None:
        # Closing the dialog cancels its workers.
        self.run_worker(self._play, thread=True)

    def _play(self) -> None:
        try:
            self._follow(get_current_worker())
        except Refusal as refusal:
            self.call_later(self.complain, refusal.reason)

    def _follow(self, worker: Worker[None]) -> None:
        # A fork would copy the app's threads mid-stride, so the processes are spawned.
        with closing(forecast(self.state, DEFAULT_FIGHTS, seed=0, start_method="spawn")) as tallies:
            # Spawning hands on the descriptor of standard error, and Textual's stand-in has none.
            with redirect_stderr(sys.__stderr__):
                tally = next(tallies, None)
            while tally is not None and not worker.is_cancelled:
                if tally.fights != self.tally.fights:
                    self.tally = deepcopy(tally)
                    self.call_later(self.redraw)
                tally = next(tallies, None)

    def _pages_so_far(self, width: int) -> list[Spans]:
        state, tally = self.state, self.tally
        progress = self.tr(msg("Playing: {done} of {all}", done=tally.fights, all=DEFAULT_FIGHTS))
        lines: list[Spans] = [(*bar(tally.fights, DEFAULT_FIGHTS, _BAR, "title"), (progress, "plain"))]
        if tally.fights == DEFAULT_FIGHTS:
            lines = [((self.tr(forecasts.length(tally)), "strong"),)]
        if tally.fights:
            lines += _bars(self.tr, forecasts.outcome_rows(state, tally), "party")
            lines += [
                (),
                ((self.tr(forecasts.DOWN_HEADING), "title"),),
                *_bars(self.tr, forecasts.down_rows(state, tally), "foe"),
            ]
        return [
            *lines,
            (),
            *paragraph(self.tr(spaced(system_of(state).tactic_notes, forecasts.METHOD)), width, "muted"),
        ]


def _bars(tr: Translate, rows: Iterable[tuple[Text, float, Text]], role: Role) -> list[Spans]:
    named = [(tr(name), share, told) for name, share, told in rows]
    column = min(_BAR, max(16, *(cell_len(name) for name, _, _ in named)))
    return [
        ((f"{fit(name, column)} ", "plain"), *bar(share, 1, _BAR, role), (tr(told), "plain"))
        for name, share, told in named
    ]


def open_forecast(runner: CommandRunner) -> None:
    runner.app.open(ForecastDialog(runner.session.state))
