"""The form of a past step, filled in as it was played, which amends it."""

from rules.core.model.command import Command
from rules.core.protocol.system import system_of
from rules.core.syntax.tokens import Token
from rules.text import Text, dotted, msg
from tracker.history.amend import state_before
from tracker.history.step_dice import dice_of
from tracker.language.formatter import with_its_actor, write
from tracker.language.grammar import AMEND, COMMAND, STEP
from tracker.ui.command_runner import CommandRunner
from tracker.ui.forms.form import CommandForm, bound_of


class AmendmentForm(CommandForm):
    """Shows a step's dice in their fields. Those that are left alone are kept, and do not count as typed."""

    def __init__(self, runner: CommandRunner, number: int) -> None:
        history = runner.session.history
        self._number, before = number, state_before(history, number)
        self._old = with_its_actor(before, history.line[number - 1].step.command)
        action = system_of(before).actions[self._old.verb]
        self._dice = {slot: faces for slot, faces in dice_of(history, number).items() if action.param(slot)}
        dice = {slot: Token(",".join(map(str, faces))) for slot, faces in self._dice.items()}
        bound = bound_of(before, action, self._old, runner.app.language)
        super().__init__(runner, action, {**bound, **dice}, state=before)

    def _heading(self) -> Text:
        return dotted(msg("Amend step {step}", step=self._number), super()._heading())

    def _command(self) -> Command:
        new = self._old
        if any(text != self._at_first.get(question) for question, text in self._answers().items()):
            new = super()._command()
            new = new.without(*(slot for slot, faces in self._dice.items() if new.args.get(slot) == faces))
        line = write(self._state, new, self.tracker.language)
        return AMEND.command(STEP.to(self._number) | COMMAND.to(line))
