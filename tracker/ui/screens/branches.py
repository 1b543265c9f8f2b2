"""The tree of branches, to switch between."""

from functools import partial

from rules.core.command import Command
from rules.text import msg
from tracker.present.standing import branch_tree
from tracker.ui.desk import Desk
from tracker.ui.screens.picker import Picker, narrowing
from tracker.ui.widgets.choices import Choice


def branch_picker(desk: Desk) -> Picker:
    branches = list(branch_tree(desk.session.history))
    choices = [
        Choice(
            branch.label,
            partial(desk.carry_out, Command("switch", {"branch": branch.number})),
            branch.standing,
        )
        for branch in branches
    ]
    current = next(index for index, branch in enumerate(branches) if branch.current)
    return Picker(msg("Branches"), narrowing(lambda: choices), index=current)
