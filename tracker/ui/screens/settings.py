"""The settings: the language and the theme."""

from collections.abc import Callable, Iterator
from functools import partial

from rules.text import Text, msg
from tracker.i18n import LANGUAGES
from tracker.ui.cycling import next_in
from tracker.ui.dialogs.picker import Picker
from tracker.ui.keymap import Hint
from tracker.ui.widgets.row_list import ListRow

Change = Callable[[], None]
_LANGUAGE_NAMES = {"en": "English", "ru": "Русский"}
_THEME_NAMES = {"dark": msg("dark"), "light": msg("light")}


class SettingsDialog(Picker[Change]):
    """Lists the settings, and stays open as they change."""

    def __init__(self) -> None:
        super().__init__(msg("Settings"))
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
