from tracker.ui.command_runner import CommandRunner


def open_bring(runner: CommandRunner) -> None:
    runner.app.bell()
