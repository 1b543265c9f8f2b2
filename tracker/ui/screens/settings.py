"""The settings: the encounter's house rules, the language and the theme."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from rules.core.definitions.defining import RULE, RULE_NAME, RULE_VALUE
from rules.core.model.command import Command
from rules.core.protocol.system import system_of
from rules.core.syntax.param import Param, Scope
from rules.core.syntax.tokens import Token
from rules.core.syntax.words import Listed
from rules.text import Text, msg, word_for
from tracker.i18n import LANGUAGES
from tracker.ui.command_runner import CommandRunner
from tracker.ui.cycling import next_in
from tracker.ui.dialogs.ask import Ask
from tracker.ui.dialogs.picker import Picker
from tracker.ui.keymap import Hint
from tracker.ui.widgets.row_list import ListRow

Change = Callable[[], None]
_LANGUAGE_NAMES = {"en": "English", "ru": "Русский"}
_THEME_NAMES = {"dark": msg("dark"), "light": msg("light")}


class SettingsDialog(Picker[Change]):
    """Lists the settings, and stays open as they change. Given a runner, it has the house rules too."""

    def __init__(self, runner: CommandRunner | None = None) -> None:
        super().__init__(msg("Settings"))
        self._runner = runner
        self.choices = list(self._settings())

    def hints(self) -> list[Hint]:
        moving, _, closing = super().hints()
        return [moving, self.hint("choose", msg("change")), closing]

    def chosen(self, value: Change) -> None:
        try:
            value()
        finally:
            # A setting that could not be stored has still changed for this run.
            self._relist()

    def _relist(self) -> None:
        was = self.list.current
        self.choices = list(self._settings())
        found = self.search(self.text_box.text)
        rows = (row for row, choice in enumerate(found) if was and choice.subject == was.subject)
        self.list.offer(found, next(rows, 0))
        self.text_box.placeholder = self.tr(msg("type to search"))

    def _settings(self) -> Iterator[ListRow[Change]]:
        app = self.tracker
        if runner := self._runner:
            state = runner.session.state
            for index, (name, rule) in enumerate(system_of(state).house_rules.items()):
                if not index:
                    yield ListRow(msg("House rules, kept with this encounter"))
                value = state.rules[name]
                told = (
                    word_for(str(value), rule.param.choices) if isinstance(rule.param, Listed) else str(value)
                )
                change = partial(self._change_rule, runner, rule.param)
                yield self._row(
                    rule.param.word.in_prose, told, rule.param.hint, change, rule.param.word.spellings
                )
        yield ListRow(msg("The tracker"))
        yield self._row(
            msg("language"),
            _LANGUAGE_NAMES[app.language.code],
            " / ".join(_LANGUAGE_NAMES.values()),
            partial(app.switch_language, next_in(LANGUAGES, app.language.code)),
            ("language", "язык"),
        )
        kept = msg("Kept in {path}, where keys can be changed too.", path=str(app.settings.path))
        theme = _THEME_NAMES[app.settings.theme]
        yield self._row(msg("theme"), theme, msg("Dark or light"), app.switch_theme, ("theme", "тема"), kept)

    def _row(
        self,
        name: Text,
        value: Text,
        detail: Text,
        change: Change,
        spellings: tuple[str, ...],
        about: Text = "",
    ) -> ListRow[Change]:
        label = self.tr(name).capitalize()
        return ListRow(
            label, change, detail, subject=spellings, figure=value, about=about, keywords=spellings
        )

    def _change_rule(self, runner: CommandRunner, rule: Param[Any]) -> None:
        """Go to the rule's next value, or ask for its number."""
        current = runner.session.state.rules[rule.id]

        def change_to(value: int | str) -> bool:
            runner.carry_out(Command(RULE.id, RULE_NAME.to(rule.id) | RULE_VALUE.to(value)))
            return True

        def store(typed: str) -> bool:
            return change_to(rule.parse(Token(typed.strip()), Scope(runner.session.state)))

        if isinstance(rule, Listed):
            change_to(next_in([word.id for word in rule.choices], current))
        else:
            heading = self.tr(rule.word.in_prose).capitalize()
            self.tracker.open(Ask(heading, store, str(current), rule.hint), lambda _: self._relist())
