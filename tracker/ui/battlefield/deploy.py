"""The dialog that sets the field up: how far off the foes are, and which way."""

from attrs import evolve

from rules.core.commands import battlefield
from rules.core.model.command import Command
from rules.core.model.state import State
from rules.core.protocol.system import system_of
from rules.core.syntax.param import Scope
from rules.core.syntax.suggestions import some_of
from rules.core.syntax.tokens import Token
from rules.text import Refusal, msg
from tracker.history.steps import trial_step
from tracker.ui.battlefield.drawing import draw_field
from tracker.ui.battlefield.scene import scene_of
from tracker.ui.command_runner import CommandRunner
from tracker.ui.dialogs.ask import Ask
from tracker.ui.keymap import Hint, paired
from tracker.ui.styles import Spans

_USUAL_REACHES = 12
_PICTURE_ROWS = 13
_DIRECTIONS = battlefield.DIRECTION.choices


class DeployDialog(Ask[Command], keys="deploy"):
    def __init__(self, runner: CommandRunner) -> None:
        self._session = runner.session
        self._marked = [who for who in runner.model.everyone if who.id in runner.model.marked]
        names = some_of(who.name for who in self._marked)
        heading = msg("How far off: {names}?", names=names) if names else msg("How far off are the foes?")
        scale = system_of(self._session.state).scale
        self._unit, self._direction = self.tr(scale.unit.fill(length="")).strip(), 0
        label = msg("Distance, {unit}", unit=self._unit)
        super().__init__(
            heading, lambda text: self._tried(text)[0], str(_USUAL_REACHES * scale.reach), label=label
        )

    def rows_wanted(self, width: int) -> int:
        return 3 + _PICTURE_ROWS

    def hints(self) -> list[Hint]:
        return [paired(self.hint("turn(-1)"), self.hint("turn(1)")), *super().hints()]

    def action_turn(self, step: int) -> None:
        self._direction = (self._direction + step) % len(_DIRECTIONS)

    def _tried(self, text: str) -> tuple[Command, State]:
        """Try out a typed distance, which may end with its unit, and return its command and the result."""
        typed = Token(text.strip().removesuffix(self._unit).strip())
        args = battlefield.HOW_FAR.to(battlefield.HOW_FAR.parse(typed, Scope(self._session.state)))
        args |= battlefield.DIRECTION.to(_DIRECTIONS[self._direction].id)
        args |= battlefield.DEPLOYED.naming(who.id for who in self._marked) if self._marked else {}
        command = battlefield.DEPLOY.command(args)
        return command, trial_step(self._session.history, command)[1].state

    def draw_below(self, width: int, height: int) -> list[Spans]:
        names = map(self.tr, _DIRECTIONS)
        choice: Spans = tuple(
            (f"[{name}]", "chosen") if index == self._direction else (f" {name} ", "muted")
            for index, name in enumerate(names)
        )
        try:
            after = self._tried(self.text_box.text)[1]
        except Refusal as refusal:
            return [choice, (), *self.note(refusal.reason, width)]
        return [choice, (), *draw_field(self.tr, evolve(scene_of(after), movement=0), width, height - 2)]
