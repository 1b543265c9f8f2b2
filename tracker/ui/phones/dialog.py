from tracker.ui.command_runner import CommandRunner


def open_phones(runner: CommandRunner) -> None:
    runner.app.bell()
