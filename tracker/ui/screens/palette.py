"""The command palette: every row of the action table, and everything that a key does."""

from collections.abc import Callable, Iterator
from functools import partial

from rules.core.commands.loot import LOOT
from rules.core.commands.roster import IMPORT
from rules.core.definitions.wording import about_the_action
from rules.core.model.command import Args
from rules.core.protocol.action import Action, Actor
from rules.core.protocol.system import system_of
from rules.core.syntax.combatants import Naming
from rules.core.syntax.common import BY, WHO
from rules.core.syntax.param import Signature
from rules.core.syntax.usage import usage
from rules.text import captioned, msg
from tracker.language.grammar import AMEND, DROP, INSERT, by_topic
from tracker.ui.add.roster_import import open_import
from tracker.ui.command_runner import CommandRunner
from tracker.ui.dialogs.picker import Picker
from tracker.ui.forms.form import open_form
from tracker.ui.forms.loot import open_loot
from tracker.ui.keys.table import shortcuts_of_use
from tracker.ui.widgets.row_list import ListRow

# These would be pointless to reach by way of the palette.
_KEYS_LEFT_OUT = ("up", "down", "log_back", "log_on", "palette")


class Palette(Picker[Callable[[], object]]):
    # Narrow, so that the eye gets from an action to its word.
    WIDTH = 80


def open_palette(runner: CommandRunner) -> None:
    runner.app.open(Palette(msg("All actions"), _choices(runner)), lambda act: act())


def _choices(runner: CommandRunner) -> Iterator[ListRow[Callable[[], object]]]:
    """Yield a row for each action and key: what it does, and at the far end its word or key."""
    for rows in by_topic(system_of(runner.session.state)):
        yield ListRow(rows[0].topic)
        for row in rows:
            about = about_the_action(runner.session.state, row) or captioned(msg("As a command"), usage(row))
            begin = partial(_begin, runner, row)
            yield ListRow(row.summary, begin, aside=row.word, about=about, keywords=row.word.spellings)
    yield ListRow(msg("Keys"))
    screen = runner.screen
    for shortcut in shortcuts_of_use(runner.session.state, *screen.PLACES):
        if shortcut.name not in _KEYS_LEFT_OUT:
            run, key = partial(screen.run_action, shortcut.name), screen.hint(shortcut.name)[0]
            yield ListRow(shortcut.about, run, aside=key, keywords=(screen.tr(shortcut.label),))


def _begin(runner: CommandRunner, row: Signature) -> None:
    """Do at once what takes no arguments, and open a form for the rest."""
    if row is IMPORT:
        open_import(runner)
    elif row in (AMEND, DROP, INSERT):
        # The replay is where a step is picked, and it has a key for each of these.
        runner.app.in_turn(runner.screen.run_action, "replay")
    elif row is LOOT:
        open_loot(runner)
    elif all(param.rare for param in row.params) and not row.param(BY.id):
        runner.carry_out(row.command())
    else:
        open_form(runner, row.command(_aimed(runner, row)))


def _aimed(runner: CommandRunner, row: Signature) -> Args:
    """Fill in the selected or marked combatants as an action's actors or targets, whichever fits."""
    selected, active = runner.model.selected, runner.session.state.active
    if selected is None:
        return {}
    chosen, who = [one.id for one in runner.model.targets], row.param(WHO.id)
    if isinstance(row, Action) and row.param(BY.id):
        if row.for_groups and runner.model.marked:
            return BY.naming(chosen)
        # A selected ally does an action that has no target. A foe is only ever a target.
        ally_acts = active and selected.is_friend(active) and not who
        spends_own = selected.in_party and row.actor is Actor.ASIDE
        if selected is not active and (active is None or ally_acts or spends_own):
            return BY.naming([selected.id])
    if not isinstance(who, Naming) or not who.positional:
        return {}
    if isinstance(row, Action) and row.actor is not Actor.NONE and active and chosen == [active.id]:
        return {}
    return who.naming(chosen if who.is_list else [selected.id])
