"""What the keys mean while a command is being typed."""

from functools import partial

from textual.app import ComposeResult
from textual.widget import Widget

from rules.text import dotted, fold
from tracker.language.completion import complete, require_sure_names, with_labels_finished
from tracker.language.parser import bind_line
from tracker.session.preview import Preview, preview
from tracker.ui.app import InTracker
from tracker.ui.command_runner import CommandRunner
from tracker.ui.keymap import Hint
from tracker.ui.styles import Spans
from tracker.ui.widgets.command_line import CommandLine
from tracker.ui.widgets.panel import Drawing

_MOST_CANDIDATES = 12
# These words are not commands, but people type them at a prompt to get help or to leave.
_APP_WORDS = {
    **dict.fromkeys(("help", "?", "помощь", "справка"), "help"),
    **dict.fromkeys(("quit", "q", "exit", "выход"), "quit"),
}


class Typing(InTracker, Widget, keys="line"):
    """The row with the command line, and the keys that work while it is open."""

    def __init__(self, runner: CommandRunner) -> None:
        super().__init__()
        self.runner = runner
        self.line = CommandLine(lambda text: complete(runner.session.state, text, runner.app.language))

    def compose(self) -> ComposeResult:
        yield from (Drawing(self._prompt), self.line)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.active

    def action_close(self) -> None:
        self.stop()

    def action_complete(self, direction: int) -> None:
        self.line.cycle(direction)

    def action_recall(self, direction: int) -> None:
        self.line.recall(direction)

    def _prompt(self, width: int, height: int) -> list[Spans]:
        return [((":", "key" if self.active else "frame"),)]

    @property
    def active(self) -> bool:
        return self.line.active

    def begin(self, text: str = "") -> None:
        self.line.open(text)

    def stop(self, *, remember: bool = False) -> None:
        self.line.finish(remember=remember)

    def action_submit(self) -> None:
        if action := _APP_WORDS.get(fold(self.line.text.strip())):
            self.stop()
            self.tracker.in_turn(self.runner.screen.run_action, action)
        elif self.line.text.strip():
            line, session = self._meant(self.line.text), self.runner.session
            command = session.parse(line)
            require_sure_names(session.state, *bind_line(session.state, line))
            self.runner.carry_out(command, partial(self.stop, remember=True))
        else:
            self.stop()

    def _meant(self, text: str) -> str:
        return with_labels_finished(self.runner.session.state, text, self.tracker.language)

    def action_form(self) -> None:
        from tracker.ui.forms.form import form_of_line

        form = form_of_line(self.runner, self._meant(self.line.text))
        self.stop()
        self.tracker.open(form)

    def action_forecast(self) -> None:
        from tracker.ui.forecast.tries import TriesDialog, trial_of

        dialog = TriesDialog(self.runner, trial_of(self.runner)[0], self.line.text)
        self.stop(remember=True)
        dialog.open()

    def preview(self) -> Preview:
        """Preview a line. For a half-typed word, show what Tab would complete it to instead of an error."""
        text = self.line.text
        if fold(text.strip()) in _APP_WORDS:
            return Preview("")
        outlook = preview(self.runner.session, self._meant(text))
        if outlook.tone == "bad" and not text.endswith(" ") and (found := self.line.options):
            completed = found[0].applied_to(text)
            if completed.strip() != text:
                return Preview(dotted(found[0].word, found[0].hint), "muted")
        return outlook

    def hints(self) -> list[Hint]:
        found, current = self.line.options, self.line.current
        first = max(0, (current or 0) - 2)
        words = [f"[{one.word}]" if index == current else one.word for index, one in enumerate(found)]
        offered: list[Hint] = [
            ("Tab" if not index else "·", word, "tab")
            for index, word in enumerate(words[first:][:_MOST_CANDIDATES])
        ]
        return [*offered, *map(self.hint, ("submit", "recall(1)", "form", "close"))]
