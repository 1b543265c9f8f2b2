"""The settings: the language and the theme."""

from collections.abc import Callable, Iterator
from functools import partial

from rules.text import msg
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
        super().__init__(msg("Settings"), self._settings())

    def hints(self) -> list[Hint]:
        moving, _, closing = super().hints()
        return [moving, self.hint("choose", msg("change")), closing]

    def chosen(self, value: Change) -> None:
        try:
            value()
        finally:
            # A setting that could not be stored has still changed for this run.
            self.relist(self._settings())
            self.text_box.placeholder = self.tr(msg("type to search"))

    def _settings(self) -> Iterator[ListRow[Change]]:
        app = self.tracker
        yield ListRow(
            self.tr(msg("language")).capitalize(),
            partial(app.switch_language, next_in(LANGUAGES, app.language.code)),
            " / ".join(_LANGUAGE_NAMES.values()),
            figure=_LANGUAGE_NAMES[app.language.code],
            subject="language",
            keywords=("language", "язык"),
        )
        yield ListRow(
            self.tr(msg("theme")).capitalize(),
            app.switch_theme,
            msg("Dark or light"),
            figure=_THEME_NAMES[app.settings.theme],
            about=msg("Kept in {path}, where keys can be changed too.", path=str(app.settings.path)),
            subject="theme",
            keywords=("theme", "тема"),
        )
