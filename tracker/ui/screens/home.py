"""The home screen: resume, open, new and the examples, and the care of saved encounters."""

import os
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from textual.app import ComposeResult

from rules.registry import SYSTEM_IDS, load_system
from rules.text import Refusal, Text, listing, msg
from tracker.history.tree import History
from tracker.i18n import language, language_named, tr
from tracker.session import start
from tracker.session.examples import example_ids, example_title
from tracker.session.session import Session
from tracker.storage import manage
from tracker.storage.folder import SUFFIX, SaveInfo
from tracker.storage.reader import Damage
from tracker.ui import keys
from tracker.ui.calling import call_and_wait
from tracker.ui.lines import paragraph, span
from tracker.ui.screens.ask import Ask, Close
from tracker.ui.screens.base import View
from tracker.ui.screens.picker import Picker, narrowing
from tracker.ui.styles import Spans
from tracker.ui.widgets.choices import Choice, ChoiceList
from tracker.ui.widgets.hints import Hint, HintBar
from tracker.ui.widgets.panel import Drawing


class HomeScreen(View):
    SHORTCUTS = keys.HOME

    def __init__(self) -> None:
        super().__init__()
        self.list = ChoiceList(self.action_open)
        self.list.framed = True
        self._said: Text = ""

    def compose(self) -> ComposeResult:
        yield Drawing(lambda width, height: [(span(msg("Encounter tracker"), "strong"),)], id="header")
        yield self.list
        yield Drawing(self._notice, id="notice")
        yield HintBar(self._hints)

    def on_mount(self) -> None:
        self._relist()

    def on_screen_resume(self) -> None:
        self._relist()

    def action_down(self) -> None:
        self.list.move(1)

    def action_up(self) -> None:
        self.list.move(-1)

    async def action_open(self) -> None:
        if self.list.current:
            await call_and_wait(self.list.current.choose)

    async def action_new(self) -> None:
        choices = [
            Choice(
                load_system(rules).title,
                partial(self._ask_title, partial(start.empty_encounter, system_id=rules)),
                load_system(rules).about,
            )
            for rules in SYSTEM_IDS
        ]
        await self.app.push_screen(Picker(msg("Which rules?"), narrowing(lambda: choices)))

    async def action_carry(self) -> None:
        await self._ask_title(partial(start.encounter_with_party, source=self._selected().path))

    async def action_rename(self) -> None:
        shelved = self._selected()

        async def answer(title: str, close: Close) -> None:
            renamed = manage.rename(shelved.path, title)
            close()
            self._done("", renamed)

        await self.app.push_screen(Ask(msg("Title"), answer, shelved.title))

    def action_duplicate(self) -> None:
        self._done(
            msg("The copy has dice of its own."),
            manage.duplicate(self._selected().path, language_named(language())),
        )

    def action_delete(self) -> None:
        shelved = self._selected()
        manage.move(shelved.path, self.tracker.folder.bin)
        self._done(
            msg("“{title}” is deleted. {key} restores it.", title=shelved.title, key=self.hint("restore")[0])
        )

    async def action_restore(self) -> None:
        def restore(path: Path) -> None:
            self._done(msg("Restored."), manage.move(path, self.tracker.folder))

        deleted = [_row(one, partial(restore, one.path)) for one in self.tracker.folder.bin.encounters()]
        if not deleted:
            raise Refusal(msg("No encounter has been deleted."))
        await self.app.push_screen(Picker(msg("Restore"), narrowing(lambda: deleted)))

    async def action_settings(self) -> None:
        from tracker.ui.screens.settings import settings_picker

        await self.app.push_screen(settings_picker(self.tracker))

    async def action_help(self) -> None:
        from tracker.ui.screens.help import help_screen

        await self.app.push_screen(help_screen(self.tracker.keymap, self.SHORTCUTS))

    def _choices(self) -> Iterator[Choice]:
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
            yield Choice(example_title(rules), partial(self._open_example, rules), load_system(rules).title)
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
        self.list.offer(choices, next(rows, self.list.index))

    def _done(self, said: Text, select: Path | None = None) -> None:
        self._said = said
        self._relist(select)

    def _selected(self) -> SaveInfo:
        subject = self.list.current and self.list.current.subject
        if not isinstance(subject, SaveInfo):
            raise Refusal(msg("Select a saved encounter first."))
        return subject

    async def _ask_title(self, make: Callable[[str], History]) -> None:
        async def answer(title: str, close: Close) -> None:
            await self._enter(start.create_session(self.tracker.folder, make(title)))

        await self.app.push_screen(Ask(msg("Title"), answer, tr(msg("Encounter"))))

    async def _ask_path(self) -> None:
        async def answer(typed: str, close: Close) -> None:
            await self._open(self.tracker.folder.existing(os.path.expanduser(typed.strip().strip('"'))))  # noqa: PTH111

        await self.app.push_screen(
            Ask(msg("Open a file"), answer, about=msg("a path, or an encounter's name in the saves folder"))
        )

    async def _open(self, path: Path) -> None:
        from tracker.ui.screens.text import TextDialog, plain_pages

        try:
            await self._enter(start.open_session(self.tracker.folder, path))
        except Damage as damage:
            if not damage.sound:
                raise
            offer = msg("Copy what comes before that line to a new encounter? This file stays as it is.")
            pages = plain_pages([damage.cause, "", offer])
            await self.app.push_screen(
                TextDialog(
                    msg("Recover"),
                    pages,
                    lambda: self._done(
                        msg("Recovered."), manage.recover(path, language_named(language()))[0]
                    ),
                )
            )

    async def _open_example(self, rules: str) -> None:
        await self._enter(start.open_example(self.tracker.folder, rules))

    async def _enter(self, session: Session) -> None:
        from tracker.ui.screens.fight import FightScreen

        await self.tracker.go_to(FightScreen(session))

    def _notice(self, width: int, height: int) -> list[Spans]:
        if self.problem:
            return paragraph(self.problem, width, "bad")
        return paragraph(
            self._said or str(self.tracker.folder.path), width, "warning" if self._said else "muted"
        )

    def _hints(self) -> list[Hint]:
        on_a_save = self.list.current and isinstance(self.list.current.subject, SaveInfo)
        care = ("carry", "rename", "duplicate", "delete") if on_a_save else ()
        return [*map(self.hint, ("open", *care, "quit", "new", "restore", "settings", "help"))]


def _row(shelved: SaveInfo, choose: Callable[[], object]) -> Choice:
    detail = listing(
        [load_system(shelved.rules).title if shelved.rules in SYSTEM_IDS else "?", shelved.path.stem], " · "
    )
    return Choice(shelved.title, choose, detail, f"{shelved.changed:%Y-%m-%d %H:%M}", shelved)
