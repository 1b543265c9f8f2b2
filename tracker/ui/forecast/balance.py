"""Balancing: a chart of the party's chance against each number of a foe, and a key that makes it so."""

from attrs import evolve

from rules.core.analysis.balance import Balance
from rules.core.analysis.sweep import Trial
from rules.core.analysis.what_if import FoeKind, all_copies
from rules.core.model.combatant import Combatant
from rules.core.model.command import Command
from rules.text import Refusal, dotted, msg
from tracker.present import forecasts
from tracker.ui.cycling import next_in
from tracker.ui.forecast.chart import ChartDialog
from tracker.ui.keymap import Hint, paired
from tracker.ui.styles import Spans
from tracker.ui.widgets.panel import Drawing

# The party's wanted chance to win, and the step by which it changes, in percent.
_FIRST_GOAL = 80
_GOAL_STEP = 5


class BalanceDialog(ChartDialog[Command, Balance], keys="balance"):
    """Charts the party's chance against each number of a foe, and answers with a command to set it."""

    def __init__(self, trial: Trial, selected: Combatant | None) -> None:
        super().__init__(msg("How many foes?"))
        self._trial, self._kinds, self._goal = trial, all_copies(trial.state), _FIRST_GOAL
        self._vary(max(self._kinds, key=lambda kind: (selected in kind.members, len(kind.members))))

    @property
    def chosen(self) -> int:
        """The number of foes under the cursor: the best one found so far, until the user moves it."""
        return self.moved_to or self.sweep.count or 1

    def chance(self, variant: int) -> float:
        """Return the best chance of this count and any greater one, since more foes are never easier."""
        return max(self.sweep.chance(count) for count in self.sweep.tallies if count >= variant)

    def contents(self) -> list[Drawing]:
        return [Drawing(self._lines)]

    def hints(self) -> list[Hint]:
        return [
            self.hint("accept"),
            paired(self.hint("count(-1)"), self.hint("count(1)")),
            paired(self.hint("goal(1)"), self.hint("goal(-1)")),
            *([self.hint("kind(1)")] if len(self._kinds) > 1 else []),
            self.hint("close"),
        ]

    def action_goal(self, direction: int) -> None:
        self._goal = min(max(self._goal + direction * _GOAL_STEP, _GOAL_STEP), 100)
        self.sweep, self.moved_to = evolve(self.sweep, goal=self._goal / 100), None
        self.play()

    def action_kind(self, direction: int) -> None:
        self._vary(next_in(self._kinds, self.sweep.kind, direction))
        self.play()

    def action_accept(self) -> None:
        if not (self.is_settled or self.moved_to):
            raise Refusal(msg("The answer is not settled yet. Wait a moment, or pick a number with ← and →."))
        if (change := self.sweep.kind.change(self._trial.state, self.chosen)) is None:
            raise Refusal(msg("There are just so many already."))
        self.dismiss(change)

    def _lines(self, width: int, height: int) -> list[Spans]:
        balance, name, figures = self.sweep, self.sweep.kind.name, self.figures()
        verdict = forecasts.verdict(balance) if self.is_settled else msg("Playing: {name}…", name=name)
        about = msg(
            "Now there are {count}, marked •. The line is the goal, and ▒ is a rough guess.",
            count=balance.present,
        )
        return [
            *self.two_rows(verdict, width, "strong" if self.is_settled else "muted"),
            *self.chart(list(map(str, balance.tallies)), balance.goal, balance.present, width, height),
            (),
            *self.two_rows(figures and dotted(f"{name} ×{self.chosen}", figures), width),
            *self.note(about, width),
        ]

    def _vary(self, kind: FoeKind) -> None:
        self.sweep, self.moved_to = Balance(evolve(self._trial, copies=kind), self._goal / 100), None
