from tracker.ui.command_runner import CommandRunner


def open_camp(runner: CommandRunner) -> None:
    runner.app.bell()
