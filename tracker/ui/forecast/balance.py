"""Balancing: a chart of the party's chance against each number of a foe, and a key that makes it so."""

from collections.abc import Iterable, Iterator
from math import ceil

from attrs import evolve
from textual.widget import Widget

from rules.core.analysis.balance import Balance
from rules.core.analysis.sweep import Trial
from rules.core.analysis.what_if import all_copies
from rules.core.model.combatant import PARTY, Combatant
from rules.core.model.command import Command
from rules.text import Refusal, Text, listing, msg, spaced
from tracker.present import forecasts
from tracker.present.terms import percent
from tracker.ui.cycling import next_in
from tracker.ui.dialogs.dialog import Dialog
from tracker.ui.forecast.live import follow
from tracker.ui.keymap import Hint, paired
from tracker.ui.keys.table import bindings
from tracker.ui.lines import paragraph, window
from tracker.ui.styles import Role, Span, Spans
from tracker.ui.widgets.panel import Drawing

# The party's wanted chance to win, and the step by which it changes, in percent.
_FIRST_GOAL = 80
_GOAL_STEP = 5
_HEIGHT = 10
_EIGHTHS = " ▁▂▃▄▅▆▇█"
_AXIS = 6
_WIDEST_COLUMN = 5
_ROWS_OF_TEXT = 9


class BalanceDialog(Dialog[Command]):
    """Charts the party's chance against each number of a foe, and answers with a command to set it."""

    PLACE = "balance"
    BINDINGS = bindings(PLACE)
    balance: Balance

    def __init__(self, trial: Trial, selected: Combatant | None) -> None:
        super().__init__(msg("How many foes?"))
        self._trial, self._kinds, self._goal = trial, all_copies(trial.state), _FIRST_GOAL
        self._kind = max(self._kinds, key=lambda kind: (selected in kind.members, len(kind.members)))
        self._start_over()

    @property
    def chosen(self) -> int:
        """The number of foes under the cursor: the best one found so far, until the user moves it."""
        return self._moved_to or self.balance.count or 1

    def contents(self) -> Iterable[Widget]:
        return [Drawing(self._lines)]

    def rows_wanted(self, width: int) -> int:
        return _HEIGHT + _ROWS_OF_TEXT

    def hints(self) -> list[Hint]:
        return [
            self.hint("accept"),
            paired(self.hint("count(-1)"), self.hint("count(1)")),
            paired(self.hint("goal(1)"), self.hint("goal(-1)")),
            *([self.hint("kind(1)")] if len(self._kinds) > 1 else []),
            self.hint("close"),
        ]

    def on_mount(self) -> None:
        self._play()

    def action_count(self, direction: int) -> None:
        further = [count for count in self.balance.tallies if (count - self.chosen) * direction > 0]
        self._moved_to = min(further, key=lambda count: count * direction, default=self.chosen)

    def action_goal(self, direction: int) -> None:
        self._goal = min(max(self._goal + direction * _GOAL_STEP, _GOAL_STEP), 100)
        self.balance, self._moved_to = evolve(self.balance, goal=self._goal / 100), 0
        self._play()

    def action_kind(self, direction: int) -> None:
        self._kind = next_in(self._kinds, self._kind, direction)
        self._start_over()
        self._play()

    def action_accept(self) -> None:
        if not (self._is_settled or self._moved_to):
            raise Refusal(msg("The answer is not settled yet. Wait a moment, or pick a number with ← and →."))
        if (change := self._kind.change(self._trial.state, self.chosen)) is None:
            raise Refusal(msg("There are just so many already."))
        self.dismiss(change)

    def _start_over(self) -> None:
        self.balance = Balance(evolve(self._trial, copies=self._kind), self._goal / 100)
        self._moved_to, self._is_settled = 0, False

    def _play(self) -> None:
        self._is_settled = False
        follow(self, self.balance, self._show)

    def _show(self, balance: Balance, is_last: bool) -> None:
        self.balance, self._is_settled = balance, is_last
        self.redraw()

    def _lines(self, width: int, height: int) -> list[Spans]:
        name, chart_height = self._kind.name, max(2, height - _ROWS_OF_TEXT)
        verdict = forecasts.verdict(self.balance) if self._is_settled else msg("Playing: {name}…", name=name)
        about = msg("Now there are {count}, marked •. The line is the goal.", count=self.balance.present)
        return [
            *[*paragraph(self.tr(verdict), width, "strong" if self._is_settled else "muted"), ()][:2],
            *_chart(self.balance, self.chosen, width, chart_height),
            (),
            *[*paragraph(self.tr(self._about_the_chosen()), width, "strong"), ()][:2],
            *self.note(about, width),
        ]

    def _about_the_chosen(self) -> Text:
        if (tally := self.balance.tallies.get(self.chosen)) is None:
            return ""
        wins = spaced(msg("{side} win", side=PARTY), forecasts.with_margin(tally, tally.wins[PARTY.id]))
        down = spaced(forecasts.HERO_DOWN, percent(tally.hero_down / tally.fights))
        return listing([f"{self._kind.name} ×{self.chosen}", wins, down], " · ")


def _chart(balance: Balance, chosen: int, width: int, height: int) -> Iterator[Spans]:
    """A column for each count that has been played, then the counts, and then their marks."""
    counts = list(balance.tallies)
    column = min(
        _WIDEST_COLUMN, max(len(str(max(counts, default=0))) + 1, (width - _AXIS) // (len(counts) or 1))
    )
    room = (width - _AXIS) // column
    first = window(len(counts), counts.index(chosen) if chosen in counts else 0, room)
    counts, goal_row = counts[first : first + room], ceil(round(balance.goal * height, 6)) - 1

    def role(count: int) -> Role:
        return "strong" if count == chosen else "party" if balance.chance(count) >= balance.goal else "foe"

    for row in reversed(range(height)):
        # The goal's line is drawn at the top of its row, or through the middle if that is nearer.
        gap = " " if row != goal_row else "▔" if balance.goal * height - row > 0.75 else "─"
        label = percent(balance.goal) if row == goal_row else "100%" if row == height - 1 else ""
        line: list[Span] = [(f"{label:>4}", "warning" if row == goal_row else "muted"), (" │", "frame")]
        for count in counts:
            eighths = min(8, round((balance.chance(count) * height - row) * 8))
            block = _EIGHTHS[eighths] * (column - 1) if eighths > 0 else ""
            line += [(gap * (column - len(block)), "warning"), (block, role(count))]
        yield (*line, (gap * (width - _AXIS - column * len(counts)), "warning"))
    margin: Span = (" " * _AXIS, "plain")
    yield margin, *((f" {count:^{column - 1}}", "strong" if count == chosen else "plain") for count in counts)
    marks = ("•" * (count == balance.present) + "▲" * (count == chosen) for count in counts)
    yield margin, *((f"{mark:^{column - 1}}".rjust(column), "strong") for mark in marks)
