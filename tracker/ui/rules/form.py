"""The form of a rule or a definition, which shows what the change being typed would do to the fight."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property

from textual.timer import Timer
from textual.widget import Widget

from rules.core.analysis.forecast import require_forecast
from rules.core.analysis.sweep import Forecast
from rules.text import Refusal, Text, dotted, msg, spaced
from tracker.present import forecasts
from tracker.present.terms import percent
from tracker.ui.forecast.live import follow
from tracker.ui.forecast.tries import trial_of, with_tries
from tracker.ui.forms.form import CommandForm
from tracker.ui.lines import paragraph
from tracker.ui.styles import Spans
from tracker.ui.widgets.panel import Drawing

# Nothing is played until the typing has paused for so long.
_PAUSE_SECONDS = 0.25
_ROWS = 3


class RuleForm(CommandForm):
    # The line whose figures are shown. The one with which the form opens is not tried.
    _tried: str | None = None
    _told: Text = ""
    _pause: Timer | None = None

    @cached_property
    def _figures(self) -> Drawing | None:
        """The panel for the forecast, or None if there is no fight to forecast."""
        with suppress(Refusal):
            require_forecast(self.runner.session.state)
            return Drawing(self._draw_figures, id="figures")
        return None

    def contents(self) -> Iterable[Widget]:
        return [*super().contents(), *([] if self._figures is None else [self._figures])]

    def rows_wanted(self, width: int) -> int:
        return super().rows_wanted(width) + _ROWS * (self._figures is not None)

    def redraw(self) -> None:
        super().redraw()
        if self._figures is not None and self._tried not in (None, self.line):
            self.workers.cancel_node(self)
            if self._pause:
                self._pause.stop()
            self._pause = self.set_timer(_PAUSE_SECONDS, self._play)
            self._tell("")
        self._tried = self.line

    def _play(self) -> None:
        # The form itself says what is wrong with a line.
        with suppress(Refusal):
            forecast = with_tries(self.runner, trial_of(self.runner)[0], self.line)
            follow(self, forecast, self._show)

    def _show(self, forecast: Forecast, is_last: bool) -> None:
        if 1 in forecast.tallies:
            chances = spaced(
                forecasts.PARTY_WIN, percent(forecast.chance(0)), "→", percent(forecast.chance(1))
            )
            change = spaced(
                forecasts.CHANGE, forecasts.change(forecast, 1, plainly=True), "" if is_last else "…"
            )
            self._tell(dotted(chances, change, spaced(*forecasts.shifts_in_use(forecast, 1))))

    def _tell(self, text: Text) -> None:
        assert self._figures is not None
        self._told = text
        self._figures.redraw()

    def _draw_figures(self, width: int, height: int) -> list[Spans]:
        waiting = msg("As you type a change, this shows what it would do to the party's chance.")
        return paragraph(self.tr(self._told or waiting), width, "strong" if self._told else "muted")
