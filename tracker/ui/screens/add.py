"""Adding combatants: search the library, with a number for how many, or make someone new."""

import re
from collections.abc import Callable, Mapping
from functools import partial

from rules import limits
from rules.core.commands.roster import FROM, NAME
from rules.core.model.combatant import FOES, PARTY
from rules.core.model.command import Command
from rules.core.model.state import State
from rules.core.protocol.system import system_of
from rules.core.syntax.common import COPIES
from rules.core.syntax.suggestions import by_spelling
from rules.core.syntax.words import Flag
from rules.text import Refusal, Text, Word, fold, listing, msg, spaced
from tracker.storage.library import Creature, Library
from tracker.ui.command_runner import CommandRunner
from tracker.ui.dialogs.picker import Picker
from tracker.ui.forms.form import open_form
from tracker.ui.sheet.editor import open_new_sheet
from tracker.ui.widgets.choices import Choice

_COUNT = re.compile(r"(?:^|\s+[xх×]?|(?<=[^\W\d]))([0-9]{1,6})\s*$", re.IGNORECASE)
_ABOUT = msg("Type a name, then any number, “hidden” or “reserve”: “gob 4”. A new name makes someone new.")


class LibraryPicker(Picker[Callable[[], None]]):
    def __init__(self, runner: CommandRunner) -> None:
        self._runner, self._state = runner, runner.session.state
        self._library = Library(self._state, runner.session.folder.library, runner.app.language)
        params = system_of(self._state).actions["add"].params
        self._flags = [param.word for param in params if isinstance(param, Flag)]
        problems = self._library.problems
        super().__init__(msg("Add"), about=listing(problems, " ") if problems else _ABOUT)

    def search(self, typed: str) -> list[Choice[Callable[[], None]]]:
        runner = self._runner
        name, args = _understood(typed, self._library, by_spelling(self._flags))
        suffix = spaced(
            f"×{args['copies']}" if "copies" in args else "", *(one for one in self._flags if one.id in args)
        )
        found = [self._row(one, suffix, args) for one in self._library.search(name)[: limits.COMBATANTS]]
        filled = {"name": name, **args}
        new: list[Choice[Callable[[], None]]] = [
            Choice(
                label.fill(name=spaced(name, suffix) if name else "…"),
                partial(open_new_sheet, runner, {**filled, "side": side.id}),
            )
            for side, label in ((PARTY, msg("+ new party member {name}")), (FOES, msg("+ new foe {name}")))
        ]
        if typed.strip():
            return [*found, *new]
        from_file = Choice(msg("+ import a roster file…"), self._import)
        return [*new, from_file, Choice(msg("From the library")), *found]

    def _import(self) -> None:
        open_form(self._runner, Command("import"))

    def _row(self, creature: Creature, suffix: Text, args: dict[str, int]) -> Choice[Callable[[], None]]:
        health, gear = _summary(self._state, creature)
        return Choice(
            spaced(creature.names[0], suffix),
            partial(_add, self._runner, creature, args),
            gear,
            figure=health,
        )


def _understood(typed: str, library: Library, flags: Mapping[str, Word]) -> tuple[str, dict[str, int]]:
    """The name that was typed, and the count and flags that follow it."""
    words, args = typed.split(), dict[str, int]()
    while len(words) > 1 and fold(words[-1]) in flags:
        args[flags[fold(words.pop())].id] = True
    name = " ".join(words)
    counted = _COUNT.search(name)
    if counted and not (counted.start() and library.search(name)):
        name = name[: counted.start()]
        if int(counted[1]) != 1:
            args["copies"] = int(counted[1])
    return name, args


def _add(runner: CommandRunner, creature: Creature, args: dict[str, int]) -> None:
    name = creature.names[0]
    COPIES.checked(args.get(COPIES.id, 1))
    runner.carry_out(Command("add", NAME.to(name) | FROM.to(name) | args))


def _summary(state: State, creature: Creature) -> tuple[Text, Text]:
    """Its health, and its gear or else what is wrong with it."""
    try:
        sheet = creature.sheet(state)
    except Refusal as refusal:
        return "", refusal.reason
    hp = system_of(state).full_health(sheet.args)
    gear = (
        spaced(part.args["label"], part.args.get("dice", "")) for part in sheet.parts if "label" in part.args
    )
    return msg("HP {points}", points=hp), listing(gear)
