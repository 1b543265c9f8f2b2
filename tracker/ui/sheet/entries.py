"""The editor's list: skills, gear and notes, and what else can be done with a sheet."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from attrs import frozen

from rules.core.commands.awards import AWARD
from rules.core.commands.gear import KIND, UNEQUIP
from rules.core.commands.roster import FILE, NAME, RENAME
from rules.core.commands.sheet import ABOUT, SET
from rules.core.model.combatant import Combatant
from rules.core.model.command import Command
from rules.core.model.entries import Entry
from rules.core.protocol.sheet import EntryLine, Sheet, capitalised
from rules.core.protocol.system import system_of
from rules.core.syntax.common import GROUP, LABEL, WHO
from rules.text import Text, listing, msg, spaced
from tracker.language.grammar import EXPORT, FRESH
from tracker.storage.files import explained, safe_stem
from tracker.ui.command_runner import CommandRunner
from tracker.ui.dialogs.ask import Ask
from tracker.ui.forms.form import open_form
from tracker.ui.sheet.handout import open_handout
from tracker.ui.sheet.layout import detail_tone
from tracker.ui.widgets.row_list import ListRow


@frozen
class RowActions:
    """What ⏎, Space and Delete do on a row."""

    open: Callable[[], object] | None = None
    use: Command | None = None
    remove: Command | None = None


@frozen
class EntryRows:
    """Makes the rows of one combatant's list."""

    runner: CommandRunner
    who: Combatant

    def of(self, sheet: Sheet) -> Iterator[ListRow[RowActions]]:
        actions = system_of(self.runner.session.state).actions
        for section in sheet.sections:
            if section.lines or section.verbs:
                yield ListRow(section.title, aside=section.note)
            yield from (self._line(line, depth) for depth, line in section.flattened())
            yield from (self._verb(verb) for verb in section.verbs)
        yield ListRow(ABOUT.title, aside=msg("the players never see these"))
        notes = self.who.about.splitlines()
        for index, note in enumerate(notes):
            change = partial(self._with_note, notes, index)
            yield ListRow(
                _indented(note), RowActions(partial(self._ask_note, note, change), remove=change(""))
            )
        add_note = partial(self._ask_note, "", partial(self._with_note, notes, len(notes)))
        yield ListRow(_indented(msg("+ note…")), RowActions(add_note))
        yield ListRow(msg("The whole sheet"))
        if AWARD.id in actions:
            yield self._verb(AWARD.id)
        rename = RENAME.command(WHO.to(self.who.id) | NAME.to(self.who.name))
        for label, act in (
            (msg("Rename…"), partial(open_form, self.runner, rename, [WHO.id])),
            (msg("Keep in the library…"), self._keep_in_library),
            (msg("Write a handout for its player"), partial(open_handout, self.runner, self.who)),
        ):
            yield ListRow(_indented(label), RowActions(act))

    def _line(self, line: EntryLine, depth: int) -> ListRow[RowActions]:
        actions = None if line.members else RowActions()
        if entry := line.entry:
            removal = self._on_the_sheet(Command(UNEQUIP.id, LABEL.to(entry.label) | KIND.to(entry.tag)))
            actions = RowActions(partial(self._edit, entry), line.command, removal)
        return ListRow(
            _indented(line.name, depth + 1),
            actions,
            line.detail,
            subject=entry and (entry.tag, entry.label),
            figure=line.value,
            tone=detail_tone(line),
        )

    def _verb(self, verb: str) -> ListRow[RowActions]:
        system = system_of(self.runner.session.state)
        word, adds = system.actions[verb].word, any(kind.tag == verb for kind in system.entry_kinds)
        return ListRow(
            _indented(listing([spaced("+", word.in_prose) if adds else capitalised(word), "…"], "")),
            RowActions(partial(self._open_form, Command(verb))),
            subject=verb,
            about=system.actions[verb].summary,
        )

    def _on_the_sheet(self, command: Command) -> Command:
        return command.with_args(GROUP.to((self.who.id,)))

    def _open_form(self, command: Command, *fixed: str) -> None:
        open_form(self.runner, self._on_the_sheet(command), [GROUP.id, *fixed])

    def _edit(self, entry: Entry) -> None:
        """Open an entry's form. Its bearer and label get no field, since another label would add an entry."""
        label = system_of(self.runner.session.state).actions[entry.tag].params[1]
        self._open_form(
            Command(entry.tag, entry.corrections(self.runner.session.state.definitions)), label.id
        )

    def _with_note(self, notes: Sequence[str], index: int, text: str) -> Command:
        changed = [*notes[:index], *filter(None, [text.strip()]), *notes[index + 1 :]]
        return self._on_the_sheet(Command(SET.id, ABOUT.to("\n".join(changed))))

    def _ask_note(self, note: str, change: Callable[[str], Command]) -> None:
        def write(text: str) -> None:
            if text.strip() != note:
                self.runner.carry_out(change(text))

        self.runner.app.open(Ask(ABOUT.title, write, note, ABOUT.hint))

    def _keep_in_library(self) -> None:
        library, system = self.runner.session.folder.library, system_of(self.runner.session.state)
        with explained(library):
            library.mkdir(parents=True, exist_ok=True)
        path = library / f"{safe_stem(self.who.name)}.{system.id}.toml"
        self._open_form(EXPORT.command(FILE.to(str(path)) | FRESH.to()))


def _indented(text: Text, depth: int = 1) -> Text:
    return listing(["  " * depth, text], "")
