"""The dialog that sets the field up: how far off the foes are, and which way."""

from collections.abc import Iterable

from attrs import evolve
from textual.widget import Widget

from rules.core.commands import battlefield
from rules.core.model.command import Command
from rules.core.protocol.system import system_of
from rules.core.syntax.param import Scope
from rules.core.syntax.suggestions import some_of
from rules.core.syntax.tokens import Token
from rules.text import Refusal, msg
from tracker.history.steps import trial_step
from tracker.ui.battlefield.drawing import draw_field
from tracker.ui.battlefield.scene import scene_of
from tracker.ui.command_runner import CommandRunner
from tracker.ui.dialogs.dialog import Dialog
from tracker.ui.keymap import Hint, paired
from tracker.ui.keys.table import bindings
from tracker.ui.styles import Spans
from tracker.ui.widgets.controls import WithLabel
from tracker.ui.widgets.panel import Drawing
from tracker.ui.widgets.text_box import TextBox

_USUAL_REACHES = 12
_PICTURE_ROWS = 13
_DIRECTIONS = battlefield.DIRECTION.choices


class DeployDialog(Dialog[Command]):
    PLACE = "deploy"
    BINDINGS = bindings(PLACE)

    def __init__(self, runner: CommandRunner) -> None:
        self._session = runner.session
        self._marked = [who for who in runner.model.everyone if who.id in runner.model.marked]
        names = some_of(who.name for who in self._marked)
        super().__init__(
            msg("How far off: {names}?", names=names) if names else msg("How far off are the foes?")
        )
        scale = system_of(self._session.state).scale
        self._unit, self._direction = self.tr(scale.unit.fill(length="")).strip(), 0
        self.text_box = TextBox(str(_USUAL_REACHES * scale.reach))

    def contents(self) -> Iterable[Widget]:
        yield WithLabel(msg("Distance, {unit}", unit=self._unit), self.text_box)
        yield Drawing(self._draw)

    def rows_wanted(self, width: int) -> int:
        return 3 + _PICTURE_ROWS

    def hints(self) -> list[Hint]:
        return [paired(self.hint("turn(-1)"), self.hint("turn(1)")), self.hint("answer"), *super().hints()]

    def on_mount(self) -> None:
        self.set_focus(self.text_box)
        self.text_box.select_all()

    def action_turn(self, step: int) -> None:
        self._direction = (self._direction + step) % len(_DIRECTIONS)

    def action_answer(self) -> None:
        command = self._command()
        trial_step(self._session.history, command)
        self.dismiss(command)

    def _command(self) -> Command:
        """The unit may be typed after the number."""
        typed = Token(self.text_box.text.strip().removesuffix(self._unit).strip())
        args = battlefield.HOW_FAR.to(battlefield.HOW_FAR.parse(typed, Scope(self._session.state)))
        args |= battlefield.DIRECTION.to(_DIRECTIONS[self._direction].id)
        args |= battlefield.DEPLOYED.naming(who.id for who in self._marked) if self._marked else {}
        return battlefield.DEPLOY.command(args)

    def _draw(self, width: int, height: int) -> list[Spans]:
        names = map(self.tr, _DIRECTIONS)
        choice: Spans = tuple(
            (f"[{name}]", "chosen") if index == self._direction else (f" {name} ", "muted")
            for index, name in enumerate(names)
        )
        try:
            after = trial_step(self._session.history, self._command())[1].state
        except Refusal as refusal:
            return [choice, (), *self.note(refusal.reason, width)]
        return [choice, (), *draw_field(self.tr, evolve(scene_of(after), movement=0), width, height - 2)]
