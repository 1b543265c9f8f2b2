"""The command palette: every row of the action table, and everything that a key does."""

from collections.abc import Callable, Iterator
from functools import partial

from rules.core.model.command import Command
from rules.core.protocol.action import Actor
from rules.core.protocol.system import system_of
from rules.core.syntax.combatants import Group, Naming
from rules.core.syntax.param import Signature
from rules.text import listing, msg
from tracker.language.formatter import usage
from tracker.language.grammar import by_topic
from tracker.ui.command_runner import CommandRunner
from tracker.ui.dialogs.picker import Picker
from tracker.ui.forms.form import open_form
from tracker.ui.keys.table import shortcuts
from tracker.ui.widgets.choices import Choice

_ONLY_MOVE_THE_EYE = ("up", "down", "log_back", "log_on", "palette")


class Palette(Picker[Callable[[], object]]):
    # Narrow, so that the eye gets from an action to its word.
    WIDTH = 80


def open_palette(runner: CommandRunner) -> None:
    runner.app.open(Palette(msg("All actions"), _choices(runner)), lambda act: act())


def _choices(runner: CommandRunner) -> Iterator[Choice[Callable[[], object]]]:
    """Each reads as what it does, with the word or key that does it at the far end."""
    for rows in by_topic(system_of(runner.session.state)):
        yield Choice(rows[0].topic)
        for row in rows:
            about = listing([msg("As a command"), usage(row)], ": ")
            begin = partial(_begin, runner, row)
            yield Choice(row.summary, begin, aside=row.word, about=about, keywords=row.word.spellings)
    yield Choice(msg("Keys"))
    screen = runner.screen
    for shortcut in shortcuts(screen.PLACE):
        if shortcut.name not in _ONLY_MOVE_THE_EYE:
            run, key = partial(screen.run_action, shortcut.name), screen.hint(shortcut.name)[0]
            yield Choice(shortcut.about, run, aside=key, keywords=(screen.tr(shortcut.label),))


def _begin(runner: CommandRunner, row: Signature) -> None:
    """Do at once what takes no arguments; open a form, aimed at the selected, for the rest."""
    if all(param.rare for param in row.params) and not row.param("by"):
        runner.carry_out(Command(row.word.id))
        return
    args: dict[str, object] = {}
    selected, who = runner.model.selected, row.param("who")
    active = runner.session.state.active
    # Selecting an ally, then an action with no target, means that the ally does it. A foe is only a target.
    ally_acts = selected and active and selected is not active and selected.side == active.side and not who
    spends_own = selected and selected.in_party and getattr(row, "actor", None) is Actor.ASIDE
    if (
        selected
        and row.param("by")
        and (active is None or ally_acts or (spends_own and selected is not active))
    ):
        args["by"] = selected.id
    elif selected and isinstance(who, Naming):
        args["who"] = tuple(one.id for one in runner.model.targets) if isinstance(who, Group) else selected.id
    open_form(runner, Command(row.word.id, args))
