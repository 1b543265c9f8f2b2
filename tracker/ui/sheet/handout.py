from rules.core.model.combatant import Combatant
from tracker.ui.command_runner import CommandRunner


def open_handout(runner: CommandRunner, who: Combatant) -> None:
    runner.app.bell()
