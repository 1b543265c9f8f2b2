"""The rules screen, on which house rules and definitions are found, changed, put back and kept as a book."""

from pathlib import Path

from rules.text import Refusal, msg
from tracker.storage.books import keep_book
from tracker.ui.command_runner import CommandRunner
from tracker.ui.dialogs.ask import Ask
from tracker.ui.dialogs.picker import Picker
from tracker.ui.keymap import Hint
from tracker.ui.rules.rows import RuleActions, RuleRows


class RulesDialog(Picker[RuleActions], keys="rules"):
    """Lists the rules. It stays open as they change, and lists them anew after each step."""

    WIDTH = 120

    def __init__(self, runner: CommandRunner) -> None:
        super().__init__(msg("The rules of this encounter"), RuleRows(runner))
        self._runner, self._listed = runner, runner.session.state

    def hints(self) -> list[Hint]:
        actions = self.list.current.value if self.list.current else None
        put_back = [self.hint("put_back", actions.label)] if actions and actions.put_back else []
        closing = super().hints()[-1]
        change = [self.hint("choose", msg("change"))] if actions else []
        return [*change, *put_back, self.hint("keep"), closing]

    def chosen(self, value: RuleActions) -> None:
        value.change()

    def before_key(self, key: str) -> None:
        self.about = ""
        super().before_key(key)

    def redraw(self) -> None:
        if self._runner.session.state is not self._listed:
            self._relist()
        super().redraw()

    def action_put_back(self) -> None:
        if (row := self.list.current) and row.value and row.subject:
            if row.value.put_back is None:
                raise Refusal(msg("This is as the book has it."))
            self._runner.carry_out(row.value.put_back)

    def action_keep(self) -> None:
        session, app = self._runner.session, self.tracker

        def keep(name: str) -> Path:
            return keep_book(app.folder, name, session.state, app.language)

        def tell(path: Path) -> None:
            told = msg("“{name}” is now offered on the home screen. It is in {folder}")
            self.about = told.fill(name=path.stem, folder=str(path.parent))

        about = msg("A book is a text file of these rules, from which a new encounter or campaign can start.")
        app.open(Ask(msg("The book's name"), keep, about=about), tell)

    def _relist(self) -> None:
        """List the rules anew, and go to the first new one if there is any."""
        rows, known = list(RuleRows(self._runner)), {row.subject for row in self.choices}
        new = [index for index, row in enumerate(rows) if row.subject not in known]
        if new:
            self.text_box.fill("")
        self._listed = self._runner.session.state
        self.relist(rows)
        if new:
            self.list.highlighted = new[0]
