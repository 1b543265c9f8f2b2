from functools import partial

from rules.core.model.combatant import Combatant
from tracker.ui.board.status import status_lines
from tracker.ui.command_runner import CommandRunner
from tracker.ui.dialogs.text import TextDialog


def open_viewer(runner: CommandRunner, who: Combatant) -> None:
    runner.app.open(TextDialog(who.name, partial(status_lines, runner.screen.tr, runner.session.state, who)))
