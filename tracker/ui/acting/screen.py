"""What the fight and the map share as screens on which turns are played."""

from rules.core.commands.turns import NEXT
from tracker.language.grammar import REDO, UNDO
from tracker.ui.acting.menu import Menu
from tracker.ui.command_runner import CommandRunner
from tracker.ui.view import View


class ActingScreen(View[None]):
    """A screen with the action menu, and the keys that pass the turn and undo."""

    runner: CommandRunner
    menu: Menu

    def take_letter(self, letter: str, key: str) -> bool:
        if taken := self.menu.take_letter(letter, key):
            self.problem = ""
        return taken

    def before_key(self, key: str) -> None:
        self.menu.before_key(key, was_refused=bool(self.problem))
        self.runner.model.said = ("", "plain")
        super().before_key(key)

    def action_point_at(self, index: int) -> None:
        self.menu.point_at(index)

    def action_next(self) -> None:
        if self.runner.session.state.fight.round:
            self.runner.carry_out(NEXT.command())
        else:
            from tracker.ui.forms.initiative import start_fight

            start_fight(self.runner)

    def action_undo(self) -> None:
        self.runner.carry_out(UNDO.command())

    def action_redo(self) -> None:
        self.runner.carry_out(REDO.command())
