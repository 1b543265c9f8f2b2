from tracker.ui.command_runner import CommandRunner


def open_map(runner: CommandRunner) -> None:
    runner.app.bell()
