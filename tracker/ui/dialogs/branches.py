"""The tree of branches, to switch between."""

from rules.core.model.command import Command
from rules.text import msg
from tracker.history.tree import History
from tracker.language.grammar import BRANCH, SWITCH
from tracker.present.summaries import branch_tree
from tracker.ui.dialogs.picker import Picker
from tracker.ui.widgets.row_list import ListRow

_ONLY_ONE = msg("Undo some steps and play on, or amend one, and the other line is kept here as a branch.")


def branch_picker(history: History) -> Picker[Command]:
    branches = list(branch_tree(history))
    choices = (
        ListRow(branch.label, SWITCH.command(BRANCH.to(branch.number)), branch.standing)
        for branch in branches
    )
    current = next(index for index, branch in enumerate(branches) if branch.current)
    return Picker(msg("Branches"), choices, _ONLY_ONE if len(branches) == 1 else "", index=current)
