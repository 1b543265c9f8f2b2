"""The replay: the real board at any past moment. Looking changes nothing."""

from bisect import bisect_left, bisect_right
from pathlib import Path

from textual.app import ComposeResult
from textual.timer import Timer

from rules.core.model.combatant import Combatant
from rules.core.model.command import Command
from rules.core.model.events import RoundBegan
from rules.core.protocol.system import system_of
from rules.text import Refusal, Text, fold, listing, msg, spaced
from tracker.history.moves import beginning
from tracker.history.records import Step
from tracker.history.tree import History
from tracker.language.formatter import write, write_step
from tracker.language.grammar import AMEND, COMMAND, DROP, GOTO, INSERT, STEP
from tracker.session.start import open_session
from tracker.storage.reader import SaveReader
from tracker.ui.board.model import BoardModel
from tracker.ui.dialogs.ask import Ask
from tracker.ui.dialogs.help import HelpDialog
from tracker.ui.keymap import Hint, paired
from tracker.ui.messages import OpenFight
from tracker.ui.screens.board_screen import BoardScreen
from tracker.ui.widgets.hints import HintBar
from tracker.ui.widgets.timeline import Timeline

# The speeds of playing, in steps a second.
_SPEEDS = (0.5, 1, 2, 4, 8, 16)


class ReplayScreen(BoardScreen[Command | str], keys="replay"):
    """Shows the board at any past step. It answers with a command for the fight, or a line to begin.

    `path` is the file, when the replay was opened by itself and has no fight beneath it."""

    def __init__(self, history: History, at: int, path: Path | None = None) -> None:
        super().__init__(BoardModel(history, at), self._mode)
        self.history, self.path = history, path
        self._speed = _SPEEDS.index(1)
        self._player: Timer | None = None
        self._only: Combatant | None = None
        self._sought = ""

    @classmethod
    def of_file(cls, path: Path) -> "ReplayScreen":
        history = SaveReader(path).history
        return cls(history, history.at, path)

    def compose(self) -> ComposeResult:
        self.model.pick_target()
        line = self.history.line
        rounds = [node.number for node in line if RoundBegan in map(type, node.summary.events)]
        yield self.board
        yield Timeline(len(line), rounds, lambda: self.model.at, self.action_show_step)
        yield HintBar(self._hints)

    def redraw(self) -> None:
        if not self.model.picked_by_hand:
            self.model.pick_target()
        narrowed = listing([self._only.name if self._only else "", self._sought])
        matching = msg("Only {what}; steps: {count}", what=narrowed, count=len(self.model.only_steps or ()))
        said = "" if self.model.only_steps is None else matching
        self.model.notice = (self.problem, "bad") if self.problem else (said, "warning")
        super().redraw()

    def action_show_step(self, number: int) -> None:
        self.model.pinned = max(0, min(len(self.history.line), number))
        self.redraw()

    def action_step_back(self) -> None:
        steps, at = self.model.only_steps, self.model.at
        earlier = range(at) if steps is None else steps[: bisect_left(steps, at)]
        self.model.pinned = earlier[-1] if earlier else at

    def action_step_on(self) -> None:
        steps, at = self.model.only_steps, self.model.at
        later = (
            range(at + 1, len(self.history.line) + 1) if steps is None else steps[bisect_right(steps, at) :]
        )
        self.model.pinned = later[0] if later else at

    def action_turn_back(self) -> None:
        self._jump("turn", -1)

    def action_turn_on(self) -> None:
        self._jump("turn", 1)

    def action_round_back(self) -> None:
        self._jump("round", -1)

    def action_round_on(self) -> None:
        self._jump("round", 1)

    def action_first(self) -> None:
        self.model.pinned = 0

    def action_last(self) -> None:
        self.model.pinned = len(self.history.line)

    def action_play(self) -> None:
        if not self._player and self.model.at == len(self.history.line):
            self.model.pinned = 0
        self._play(not self._player)

    def action_faster(self) -> None:
        self._speed = min(self._speed + 1, len(_SPEEDS) - 1)
        self._play(bool(self._player))

    def action_slower(self) -> None:
        self._speed = max(self._speed - 1, 0)
        self._play(bool(self._player))

    def action_filter(self) -> None:
        self._only = None if self._only else self.model.selected
        self._narrow()

    def action_search(self) -> None:
        def keep_to(sought: str) -> None:
            self._sought = sought
            self._narrow()

        about = msg("The log and the arrow keys keep to the steps that have this. Leave it empty for all.")
        self.tracker.open(Ask(msg("Search the log"), str.strip, self._sought, about), keep_to)

    def action_play_on(self) -> None:
        self._back_to_the_fight(GOTO.command(STEP.to(self.model.at)))

    def action_amend(self) -> None:
        """Ask for the step's form. A step with nothing to fill in, such as most `next`s, is retyped."""
        number = self._shown_step()
        step = self.history.line[number - 1].step
        action = system_of(self.history.state_at(number - 1)).actions.get(step.command.verb)
        if action and any(step.dice or not param.rare for param in action.params):
            self._back_to_the_fight(AMEND.command(STEP.to(number)))
        else:
            self.action_retype()

    def action_retype(self) -> None:
        number = self._shown_step()
        before, old = self.history.state_at(number - 1), self.history.line[number - 1].step.command
        language = self.tracker.language
        amend = AMEND.command(STEP.to(number) | COMMAND.to(write_step(before, old, language)))
        self._back_to_the_fight(f"{write(before, amend, language)} ")

    def action_insert(self) -> None:
        """Begin an `insert` command or, after the last step, an ordinary one."""
        is_last = self.model.at == self.history.at
        self._back_to_the_fight(" " if is_last else f"{self.tr(INSERT.word)} {self.model.at + 1} ")

    def action_drop(self) -> None:
        self._back_to_the_fight(DROP.command(STEP.to(self._shown_step())))

    def action_help(self) -> None:
        self.tracker.open(HelpDialog(*self.PLACES))

    def action_leave(self) -> None:
        if self.path:
            self.app.exit()
        else:
            self.dismiss()

    def _back_to_the_fight(self, wanted: Command | str) -> None:
        """Return to the fight. A replay of a file first opens it to play, unless it has changed since."""
        if self.path is None:
            self.dismiss(wanted)
            return
        session = open_session(self.tracker.folder, self.path, self.tracker.language)
        shown, stored = (history.line[: self.model.at] for history in (self.history, session.history))
        if [node.step for node in shown] != [node.step for node in stored]:
            session.close()
            raise Refusal(msg("Another program has changed {path}. Open it again.", path=str(self.path)))
        self.post_message(OpenFight(session, wanted))

    def _shown_step(self) -> int:
        if not self.model.at:
            raise Refusal(msg("Steps are numbered from 1."))
        return self.model.at

    def _jump(self, unit: str, direction: int) -> None:
        step = beginning(self.history, unit, self.model.at, direction)
        self.model.pinned = step or (len(self.history.line) if direction > 0 else 0)

    def _play(self, playing: bool) -> None:
        if self._player:
            self._player.stop()
        self._player = self.set_interval(1 / _SPEEDS[self._speed], self._tick) if playing else None

    def _tick(self) -> None:
        before = self.model.at
        self.action_step_on()
        if self.model.at in (before, len(self.history.line)):
            self._play(False)
        self.redraw()

    def _narrow(self) -> None:
        only, sought, model = self._only, fold(self._sought), self.model
        steps = [
            node.number
            for node in self.history.line
            if (only is None or _involves(node.step, only.id))
            and (not sought or sought in fold(model.told(node.number, self.tracker.language)))
        ]
        model.only_steps = steps if only or sought else None
        if model.only_steps and model.at not in steps:
            model.pinned = steps[max(0, bisect_right(steps, model.at) - 1)]

    def _mode(self) -> Text:
        return spaced(msg("REPLAY"), "▶" if self._player else "‖", listing(["×", _SPEEDS[self._speed]], ""))

    def _hints(self) -> list[Hint]:
        def pair(back: str, on: str) -> Hint:
            return paired(self.hint(back), self.hint(on))

        moves = [
            pair("step_back", "step_on"),
            pair("turn_back", "turn_on"),
            self.hint("play", msg("pause") if self._player else ""),
        ]
        rest = [*map(self.hint, ("play_on", "amend", "leave", "search", "filter", "insert", "drop"))]
        return [*moves, *rest, pair("round_back", "round_on"), pair("slower", "faster"), self.hint("help")]


def _involves(step: Step, who: int) -> bool:
    return who in step.minted or any(
        getattr(event, role, None) == who
        for event in step.events
        for role in ("who", "target", "other", "by")
    )
