"""Starting a fight, with the initiative totals that the heroes rolled at the table."""

from collections.abc import Iterable, Sequence

from rich.cells import cell_len
from textual.widget import Widget

from rules.core.commands.turns import START, TOTALS
from rules.core.mechanics import initiative
from rules.core.model.combatant import Combatant
from rules.core.model.command import Command
from rules.core.syntax.numbers import read_whole
from rules.dice.typed_faces import Throw
from rules.text import dice_text, msg, spaced
from tracker.present.sums import grouped
from tracker.session.answers import DieRequest
from tracker.ui.command_runner import CommandRunner
from tracker.ui.dialogs.controls import ControlsDialog
from tracker.ui.lines import fit_name
from tracker.ui.widgets.controls import Controls, WithLabel
from tracker.ui.widgets.panel import Drawing
from tracker.ui.widgets.text_box import TextBox

_ABOUT = msg("Type each total, with its modifier, and press ⏎. On an empty line, ⏎ has the rest rolled.")
_NOTE_ROWS, _LONGEST_NAME = 3, 20


class InitiativeDialog(ControlsDialog):
    WIDTH = 60

    def __init__(self, runner: CommandRunner, heroes: Sequence[Combatant]) -> None:
        super().__init__(msg("The heroes' initiative"))
        self._runner, self._heroes = runner, heroes
        self._boxes = [TextBox() for _ in heroes]

    def contents(self) -> Iterable[Widget]:
        state = self._runner.session.state
        names = [fit_name(self.tr(who.mob or who.name), _LONGEST_NAME).rstrip() for who in self._heroes]
        dice = [dice_text(str(initiative.initiative_dice(state, who))) for who in self._heroes]
        labels = [self.tr(spaced(*label)) for label in zip(names, dice, strict=True)]
        column = max(map(cell_len, labels)) + 1
        yield Controls(
            *(WithLabel(label, box, column) for label, box in zip(labels, self._boxes, strict=True))
        )
        yield Drawing(lambda width, _: self.note(_ABOUT, width), rows=_NOTE_ROWS)

    def rows_wanted(self, width: int) -> int:
        return len(self._heroes) + _NOTE_ROWS

    def on_mount(self) -> None:
        self.set_focus(self._boxes[0])

    def action_submit(self) -> None:
        """Go on to the next hero after a total, or else start the fight."""
        totals = tuple(
            (who.id, read_whole(TOTALS.word, box.text.strip()))
            for who, box in zip(self._heroes, self._boxes, strict=True)
            if box.text.strip()
        )
        if any(box is self.focused and box.text.strip() for box in self._boxes[:-1]):
            self.action_move(1)
        else:
            command = START.command(TOTALS.to(totals) if totals else {})
            self._runner.carry_out(command, self.finish, self._left_to_the_tracker(command))

    def _left_to_the_tracker(self, command: Command) -> list[Throw]:
        """List the throws that have the tracker roll the heroes' initiative, so nobody is asked twice."""
        session, throws = self._runner.session, list[Throw]()
        while isinstance(asked := session.propose(command, throws), DieRequest):
            if asked.need.purpose != initiative.PURPOSE or not session.state.who(asked.need.who).in_party:
                break
            throws.append(None)
        return throws


def start_fight(runner: CommandRunner) -> None:
    """Start the fight. If any hero rolls for initiative, their totals are asked for first."""
    state = runner.session.state
    heroes = (who for who in state.present if who.in_party and initiative.awaits_roll(state, who))
    if rolling := [mob[0] for mob in grouped(heroes, lambda who: who.mob or who.id)]:
        runner.app.open(InitiativeDialog(runner, rolling))
    else:
        runner.carry_out(START.command())
