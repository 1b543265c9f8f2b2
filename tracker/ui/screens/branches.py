"""The tree of branches, to switch between."""

from functools import partial

from rules.core.model.command import Command
from rules.text import msg
from tracker.present.summaries import branch_tree
from tracker.ui.command_runner import CommandRunner
from tracker.ui.screens.picker import Picker, narrowing
from tracker.ui.widgets.choices import Choice


def branch_picker(runner: CommandRunner) -> Picker:
    branches = list(branch_tree(runner.session.history))
    choices = [
        Choice(
            branch.label,
            partial(runner.carry_out, Command("switch", {"branch": branch.number})),
            branch.standing,
        )
        for branch in branches
    ]
    current = next(index for index, branch in enumerate(branches) if branch.current)
    return Picker(msg("Branches"), narrowing(lambda: choices), index=current)
