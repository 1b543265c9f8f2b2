"""The home screen: resume, open, new and the examples, and the care of saved encounters."""

import os
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from textual.app import ComposeResult

from rules.registry import SYSTEM_IDS, load_system
from rules.text import Refusal, Text, listing, msg
from tracker.history.tree import History
from tracker.session import start
from tracker.session.examples import example_ids, example_system, example_title
from tracker.session.session import Session
from tracker.storage import manage
from tracker.storage.folder import SUFFIX, SaveInfo
from tracker.storage.reader import Damage
from tracker.ui.dialogs.ask import Ask
from tracker.ui.dialogs.picker import Picker
from tracker.ui.keymap import Hint
from tracker.ui.keys.table import bindings
from tracker.ui.lines import paragraph
from tracker.ui.messages import OpenFight
from tracker.ui.styles import Spans
from tracker.ui.view import View
from tracker.ui.widgets.choices import Choice, ChoiceList
from tracker.ui.widgets.hints import HintBar
from tracker.ui.widgets.panel import Drawing

Row = Choice[Callable[[], object]]


class HomeScreen(View[None]):
    PLACE = "home"
    BINDINGS = bindings(PLACE)

    def __init__(self) -> None:
        super().__init__()
        self.list = ChoiceList[Callable[[], object]](can_focus=False)
        self._said: Text = ""

    def compose(self) -> ComposeResult:
        yield Drawing(lambda width, height: [((self.tr(msg("Encounter tracker")), "strong"),)], id="header")
        yield self.list
        yield Drawing(self._notice, id="notice")
        yield HintBar(self._hints)

    def on_mount(self) -> None:
        self._relist()

    def on_screen_resume(self) -> None:
        self._relist()

    def on_option_list_option_selected(self) -> None:
        self.tracker.in_turn(self.action_open)

    def action_down(self) -> None:
        self.list.action_cursor_down()

    def action_up(self) -> None:
        self.list.action_cursor_up()

    def action_open(self) -> None:
        if self.is_active and self.list.current and self.list.current.value:
            self.list.current.value()

    def action_new(self) -> None:
        choices = [
            Choice(
                load_system(example_system(rules)).title,
                partial(self._ask_title, partial(start.empty_encounter, system_id=rules)),
                load_system(rules).about,
            )
            for rules in SYSTEM_IDS
        ]
        self.tracker.open(Picker(msg("Which rules?"), choices), lambda act: act())

    def action_carry(self) -> None:
        self._ask_title(partial(start.encounter_with_party, source=self._selected().path))

    def action_rename(self) -> None:
        shelved = self._selected()

        ask = Ask(msg("Title"), partial(manage.rename, shelved.path), shelved.title)
        self.tracker.open(ask, partial(self._done, ""))

    def action_duplicate(self) -> None:
        self._done(
            msg("The copy has dice of its own."),
            manage.duplicate(self._selected().path, self.tracker.language),
        )

    def action_delete(self) -> None:
        shelved = self._selected()
        manage.move(shelved.path, self.tracker.folder.bin)
        self._done(
            msg("“{title}” is deleted. {key} restores it.", title=shelved.title, key=self.hint("restore")[0])
        )

    def action_restore(self) -> None:
        def restore(path: Path) -> None:
            self._done(msg("Restored."), manage.move(path, self.tracker.folder))

        deleted = [_row(one, partial(restore, one.path)) for one in self.tracker.folder.bin.encounters()]
        if not deleted:
            raise Refusal(msg("No encounter has been deleted."))
        self.tracker.open(Picker(msg("Restore"), deleted), lambda act: act())

    def action_settings(self) -> None:
        from tracker.ui.screens.settings import SettingsDialog

        self.tracker.open(SettingsDialog())

    def action_help(self) -> None:
        from tracker.ui.dialogs.help import HelpDialog

        self.tracker.open(HelpDialog(self.PLACE))

    def _choices(self) -> Iterator[Row]:
        saved = self.tracker.folder.encounters()
        if saved:
            yield Choice(msg("Resume"), partial(self._open, saved[0].path), saved[0].title, subject=saved[0])
        yield Choice(msg("New encounter…"), self.action_new)
        yield Choice(msg("Open a file…"), self._ask_path)
        if any(self.tracker.folder.bin.path.glob(f"*{SUFFIX}")):
            yield Choice(msg("Restore a deleted encounter…"), self.action_restore)
        yield Choice(msg("Settings…"), self.action_settings)
        yield from (Choice(""), Choice(msg("Examples, which open as copies")))
        for rules in example_ids():
            yield Choice(
                example_title(rules, self.tracker.language),
                partial(self._open_example, rules),
                load_system(example_system(rules)).title,
            )
        if saved:
            yield from (Choice(""), Choice(msg("Saved encounters")))
            yield from (_row(one, partial(self._open, one.path)) for one in saved)

    def _relist(self, select: Path | None = None) -> None:
        choices = list(self._choices())
        rows = (
            n
            for n, choice in enumerate(choices)
            if n and isinstance(choice.subject, SaveInfo) and choice.subject.path == select
        )
        self.list.offer(choices, next(rows, self.list.highlighted))

    def _done(self, said: Text, select: Path | None = None) -> None:
        self._said = said
        self._relist(select)

    def _selected(self) -> SaveInfo:
        subject = self.list.current and self.list.current.subject
        if not isinstance(subject, SaveInfo):
            raise Refusal(msg("Select a saved encounter first."))
        return subject

    def _ask_title(self, make: Callable[[str], History]) -> None:
        def create(title: str) -> Session:
            return start.create_session(self.tracker.folder, make(title), self.tracker.language)

        self.tracker.open(Ask(msg("Title"), create, self.tr(msg("Encounter"))), self._enter)

    def _ask_path(self) -> None:
        def find(typed: str) -> Path:
            return self.tracker.folder.existing(os.path.expanduser(typed.strip().strip('"')))  # noqa: PTH111

        self.tracker.open(
            Ask(msg("Open a file"), find, about=msg("a path, or an encounter's name in the saves folder")),
            self._open,
        )

    def _open(self, path: Path) -> None:
        from tracker.ui.dialogs.text import TextDialog, plain_pages

        try:
            self._enter(start.open_session(self.tracker.folder, path, self.tracker.language))
        except Damage as damage:
            if not damage.sound:
                raise
            offer = msg("Copy what comes before that line to a new encounter? This file stays as it is.")
            pages = plain_pages(self.tr, [damage.cause, "", offer])
            self.tracker.open(
                TextDialog(msg("Recover"), pages, accept=msg("accept")),
                lambda _: self._done(msg("Recovered."), manage.recover(path, self.tracker.language)[0]),
            )

    def _open_example(self, rules: str) -> None:
        self._enter(start.open_example(self.tracker.folder, rules, self.tracker.language))

    def _enter(self, session: Session) -> None:
        self.post_message(OpenFight(session))

    def _notice(self, width: int, height: int) -> list[Spans]:
        if self.problem:
            return paragraph(self.tr(self.problem), width, "bad")
        return paragraph(
            self.tr(self._said or str(self.tracker.folder.path)), width, "warning" if self._said else "muted"
        )

    def _hints(self) -> list[Hint]:
        on_a_save = self.list.current and isinstance(self.list.current.subject, SaveInfo)
        care = ("carry", "rename", "duplicate", "delete") if on_a_save else ()
        return [*map(self.hint, ("open", *care, "quit", "new", "restore", "settings", "help"))]


def _row(shelved: SaveInfo, choose: Callable[[], object]) -> Row:
    detail = listing(
        [load_system(shelved.rules).title if shelved.rules in SYSTEM_IDS else "?", shelved.path.stem], " · "
    )
    return Choice(shelved.title, choose, detail, f"{shelved.changed:%Y-%m-%d %H:%M}", shelved)
