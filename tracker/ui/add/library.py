"""Adding combatants: search the library, with a number for how many, or make someone new."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from rules import limits
from rules.core.commands.mobs import MOB_FLAG
from rules.core.commands.roster import ADD, FROM, HIDDEN, IMPORT, NAME, RESERVE
from rules.core.commands.sheet import ARRIVES, SIDE
from rules.core.model.combatant import FOES, PARTY
from rules.core.model.command import Args, Command
from rules.core.model.state import State
from rules.core.syntax.common import COPIES
from rules.core.syntax.suggestions import by_spelling, name_matches
from rules.core.syntax.words import Flag
from rules.text import Refusal, Text, Word, fold, listing, msg, spaced
from tracker.storage.library import Creature, Library
from tracker.storage.roster_search import Scanner, looks_like_a_path
from tracker.storage.rosters import ROSTER_ENDINGS
from tracker.ui.add.roster_import import open_import
from tracker.ui.add.sheet_summary import gear_of, health_of
from tracker.ui.command_runner import CommandRunner
from tracker.ui.dialogs.picker import Picker
from tracker.ui.forms.form import open_form
from tracker.ui.keymap import Hint
from tracker.ui.sheet.editor import open_new_sheet
from tracker.ui.widgets.row_list import ListRow

Add = Callable[[], None]

_FLAGS: dict[Flag, Text] = {MOB_FLAG: msg("as a mob"), HIDDEN: HIDDEN.word, RESERVE: msg("in reserve")}
_FLAG_WORDS = by_spelling(flag.word for flag in _FLAGS)
_ROUND = "|".join((*Word("round", "раунд").spellings, *ARRIVES.word.spellings))
_ARRIVAL = re.compile(rf"\s+(?:{_ROUND})[\s=]*([0-9]{{1,6}})$", re.IGNORECASE)
_COUNT = re.compile(r"(?:^|\s+[xх×]?|(?<=[^\W\d]))([0-9]{1,6})$", re.IGNORECASE)
_IMPORT = msg("+ import a roster file…")
# The import row is offered only from this many letters on, since fewer may be a name, such as Imp.
_FEWEST_FOR_IMPORT = 4
_ABOUT = msg(
    "Type a name and how many: “gob 4”. Add “mob” for one turn between them, “hidden”, “reserve”, "
    "or “round 3” for a late arrival. A new name makes someone new."
)


class LibraryPicker(Picker[Add], keys="library"):
    def __init__(self, runner: CommandRunner) -> None:
        self._runner, self._state = runner, runner.session.state
        self._library = Library(self._state, runner.session.folder.library, runner.app.language)
        self._scanner = Scanner()
        problems = self._library.problems
        super().__init__(msg("Add"), about=listing(problems, " ") if problems else _ABOUT)

    def search(self, typed: str) -> list[ListRow[Add]]:
        if typed.strip().lower().endswith(ROSTER_ENDINGS) or self._may_be_a_path(typed):
            return [ListRow(_IMPORT, partial(open_import, self._runner, typed))]
        name, args = _understood(typed, self._library)
        found: list[ListRow[Add]] = []
        # Letters inside a word are more likely a new name, as Ann is in Tyrannosaur.
        inside: list[ListRow[Add]] = []
        for one in self._library.search(name)[: limits.COMBATANTS]:
            begins = not name or name_matches(name, dict.fromkeys(map(fold, one.names)))
            (found if begins else inside).extend(self._rows(one, args))
        new: list[ListRow[Add]] = [
            ListRow(
                label.fill(name=spaced(name, _told(args)) if name else "…"),
                partial(open_new_sheet, self._runner, NAME.to(name) | args | SIDE.to(side.id)),
            )
            for side, label in ((PARTY, msg("+ new party member {name}")), (FOES, msg("+ new foe {name}")))
        ]
        from_file: ListRow[Add] = ListRow(_IMPORT, partial(open_import, self._runner))
        if not typed.strip():
            return [*new, from_file, ListRow(msg("From the library")), *found]
        spellings = (*IMPORT.word.spellings, self.tr(_IMPORT).removeprefix("+ "))
        if len(name) >= _FEWEST_FOR_IMPORT and any(fold(one).startswith(fold(name)) for one in spellings):
            return [*found, from_file, *new, *inside]
        return [*found, *new, *inside]

    def _may_be_a_path(self, typed: str) -> bool:
        return looks_like_a_path(typed) and bool(self._scanner.along(typed) or self._scanner.awaited)

    def hints(self) -> list[Hint]:
        *first, closing = super().hints()
        return [*first, *([self.hint("options")] if self._command else []), closing]

    def action_options(self) -> None:
        if command := self._command:
            usual = [COPIES.id, SIDE.id, ARRIVES.id, *(flag.id for flag in _FLAGS)]
            self.dismiss(partial(open_form, self._runner, command, [FROM.id], usual))

    @property
    def _command(self) -> Command | None:
        """What the highlighted row would add, if it is from the library."""
        current = self.list.current
        return current.subject if current and isinstance(current.subject, Command) else None

    def _rows(self, creature: Creature, args: Args) -> Iterator[ListRow[Add]]:
        """Yield the row that adds a creature and, for several copies, another that adds them as a mob."""
        health, gear = _summary(creature, self._state)
        name, could_be_a_mob = creature.names[0], COPIES.id in args and MOB_FLAG.id not in args
        for one in [args, {**args, **MOB_FLAG.to()}] if could_be_a_mob else [args]:
            command = Command(ADD.id, {**NAME.to(name), **FROM.to(name), **one})
            yield ListRow(spaced(name, _told(one)), partial(self._add, command), gear, "", command, health)

    def _add(self, command: Command) -> None:
        for number in (COPIES, ARRIVES):
            number.checked(number.get(command, 1))
        self._runner.carry_out(command)


def _summary(creature: Creature, state: State) -> tuple[Text, Text]:
    """Describe a creature's health and gear. For a faulty sheet, give no health and the fault."""
    try:
        sheet = creature.sheet(state)
        return health_of(state, sheet), gear_of(state, sheet)
    except Refusal as refusal:
        return "", refusal.reason


def _understood(typed: str, library: Library) -> tuple[str, dict[str, Any]]:
    """Split what was typed into a name and the count, flags and round that follow it in any order."""
    name, args = " ".join(typed.split()), dict[str, Any]()
    # A creature's own name may end in a number, or in one of these words.
    while not (" " in name and library.search(name)):
        before, _, last = name.rpartition(" ")
        if before and fold(last) in _FLAG_WORDS:
            name, args[_FLAG_WORDS[fold(last)].id] = before, True
        elif ARRIVES.id not in args and (found := _ARRIVAL.search(name)):
            name, args[ARRIVES.id] = name[: found.start()], int(found[1])
        elif COPIES.id not in args and (found := _COUNT.search(name)):
            if found.start() and library.search(name):
                break
            name, args[COPIES.id] = name[: found.start()], int(found[1])
        else:
            break
    return name, {key: value for key, value in args.items() if (key, value) != (COPIES.id, 1)}


def _told(args: Args) -> Text:
    arrival = msg("arriving in round {round}", round=args[ARRIVES.id]) if ARRIVES.id in args else ""
    ways = listing([*(told for flag, told in _FLAGS.items() if flag.id in args), arrival])
    return spaced(f"×{args[COPIES.id]}" if COPIES.id in args else "", ways)
