"""The forecast, whose figures firm up while the fights are played in other processes."""

from collections import Counter
from collections.abc import Iterator, Sequence

from attrs import evolve
from rich.cells import cell_len

from rules.core.analysis.balance import require_balance
from rules.core.analysis.forecast import teams_of
from rules.core.analysis.sweep import Forecast, Trial
from rules.core.analysis.tally import Tally
from rules.text import Text, msg
from tracker.present import forecasts, usage
from tracker.session.forecaster import DEFAULT_FIGHTS
from tracker.ui.command_runner import CommandRunner
from tracker.ui.dialogs.text import TextDialog
from tracker.ui.forecast.balance import BalanceDialog
from tracker.ui.forecast.live import follow
from tracker.ui.forecast.tries import ask_for_a_try, trial_of
from tracker.ui.keymap import Hint
from tracker.ui.lines import bar, fit_name, paragraph
from tracker.ui.styles import Role, Spans

_BAR = 24
_SCROLL_BAR = 2
_LONGEST_NAME = 28
_ACTION_COLUMN = 40
_FIGURE_COLUMN = 8
# About as many as one combatant's actions take.
_USAGE_ROWS = 5


class ForecastDialog(TextDialog, keys="forecast"):
    def __init__(self, runner: CommandRunner, trial: Trial, notes: Sequence[Text]) -> None:
        super().__init__(msg("Forecast"), self._pages_so_far)
        self.runner, self.trial, self.tally = runner, trial, Tally()
        self._notes = [*notes, *forecasts.tie_notes(trial.state)]

    def hints(self) -> list[Hint]:
        spread = self.hint("spread", msg("foes focus") if self.trial.spread else "")
        return [*(self.hint(one) for one in ("ask", "balance")), spread, *super().hints()]

    def rows_wanted(self, width: int) -> int:
        """Leave room for the figures that are still to come."""
        return len(self._pages_so_far(width)) + _USAGE_ROWS * len(self.trial.state.combatants)

    def on_mount(self) -> None:
        self._play()

    def action_spread(self) -> None:
        self.trial, self.tally = evolve(self.trial, spread=not self.trial.spread), Tally()
        self._play()

    def action_ask(self) -> None:
        ask_for_a_try(self.runner, self.trial, self.action_close)

    def action_balance(self) -> None:
        require_balance(self.trial.state)
        self.dismiss()
        self.tracker.open(BalanceDialog(self.trial, self.runner.model.selected), self.runner.carry_out)

    def _play(self) -> None:
        follow(self, Forecast(self.trial, DEFAULT_FIGHTS), self._show)

    def _show(self, forecast: Forecast, is_last: bool) -> None:
        self.tally = forecast.tallies[0]
        self.redraw()

    def _pages_so_far(self, width: int) -> list[Spans]:
        state, tally, width = self.trial.state, self.tally, width - _SCROLL_BAR
        if not tally.fights:
            # One made-up fight gives the rows their names and places, and its figures are not shown.
            tally = Tally(Counter([0]), Counter(teams_of(state)[:1]))
        outcomes, danger, downs = (
            list(rows(state, tally))
            for rows in (forecasts.outcome_rows, forecasts.danger_rows, forecasts.down_rows)
        )
        column = min(_LONGEST_NAME, max(cell_len(self.tr(row[0])) for row in (*outcomes, *danger, *downs)))
        heroes = sum(who.in_party and who.due for who in state.combatants.values())

        def bars(rows: Sequence[forecasts.Share], role: Role, text: Role = "plain") -> list[Spans]:
            return [
                ((f"{fit_name(self.tr(name), column)}  ", text), *bar(share, 1, _BAR, role), (told, text))
                for name, share, told in (self._so_far(name, share) for name, share, _ in rows)
            ]

        played = forecasts.progress(self.tally.fights, DEFAULT_FIGHTS)
        length = self.tr(forecasts.length(tally)) if self.tally.fights else "…"
        return [
            *bars(outcomes[: bool(heroes)], "party", "strong"),
            *bars(outcomes[bool(heroes) :], "foe"),
            *bars(danger, "warning", "strong"),
            ((length, "strong"),),
            ((self.tr(played), "muted"),),
            *(line for note in self._notes for line in paragraph(self.tr(note), width, "warning")),
            (),
            ((self.tr(forecasts.DOWN_HEADING), "title"),),
            *bars(downs[:heroes], "party"),
            *bars(downs[heroes:], "foe"),
            (),
            *(self._usage(width) if self.tally.fights else ()),
            *paragraph(self.tr(forecasts.method(state, spread=self.trial.spread)), width, "muted"),
        ]

    def _usage(self, width: int) -> Iterator[Spans]:
        def row(title: Text, figures: Sequence[Text], role: Role, indent: str = "") -> Spans:
            name = indent + fit_name(self.tr(title), _ACTION_COLUMN - len(indent))
            return (name, role), *((f"{self.tr(one):>{_FIGURE_COLUMN}}", role) for one in figures)

        yield row(usage.HEADING, usage.COLUMNS, "title")
        for name, own in usage.usages(self.trial.state, self.tally).items():
            yield row(name, (), "strong")
            yield from (row(title, figures, "plain", "  ") for title, *figures in usage.usage_rows(own))
            if never := usage.never_taken(own):
                yield from (
                    (("  ", "plain"), *line) for line in paragraph(self.tr(never), width - 2, "warning")
                )
        yield ()

    def _so_far(self, name: Text, share: float) -> tuple[Text, float, str]:
        return (name, share, forecasts.roughly(self.tally, share)) if self.tally.fights else (name, 0, "")


def open_forecast(runner: CommandRunner) -> None:
    runner.app.open(ForecastDialog(runner, *trial_of(runner)))
