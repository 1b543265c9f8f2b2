"""Adding combatants: search the library, with a number for how many, or make someone new."""

import re
from collections.abc import Mapping
from functools import partial

from rules import limits
from rules.core.model.command import Command
from rules.core.model.state import FOES, PARTY, State
from rules.core.protocol.action import Kind
from rules.core.protocol.system import system_of
from rules.core.syntax.suggestions import by_spelling
from rules.text import Refusal, Text, Word, fold, listing, msg, spaced
from tracker.i18n import language, language_named
from tracker.language.formatter import spell, write
from tracker.storage.library import Creature, Library
from tracker.ui.command_runner import CommandRunner
from tracker.ui.screens.form import Form
from tracker.ui.screens.picker import Picker
from tracker.ui.screens.sheet import SheetEditor
from tracker.ui.widgets.choices import Choice

_COUNT = re.compile(r"(?:^|\s+[xх×]?|(?<=[^\W\d]))([0-9]{1,6})\s*$", re.IGNORECASE)
_ABOUT = msg("Type a name, then any number, “hidden” or “reserve”: “gob 4”. A new name makes someone new.")


def library_picker(runner: CommandRunner) -> Picker:
    state = runner.session.state
    library = Library(state, runner.session.folder.library, language_named(language()))
    flag_words = [param.word for param in system_of(state).actions["add"].params if param.kind is Kind.FLAG]
    flags = by_spelling(flag_words)

    def search(typed: str) -> list[Choice]:
        name, args = _understood(typed, library, flags)
        suffix = spaced(
            f"×{args['copies']}" if "copies" in args else "", *(one for one in flag_words if one.id in args)
        )
        found = [
            Choice(spaced(one.names[0], suffix), partial(_add, runner, one, args), _summary(state, one))
            for one in library.search(name)[: limits.COMBATANTS]
        ]
        filled = {"name": name, **{key: str(value) for key, value in args.items()}}
        new = [
            Choice(
                label.fill(name=spaced(name, suffix) if name else "…"),
                partial(_make, runner, {**filled, "side": spell(side)}),
            )
            for side, label in ((PARTY, msg("+ new party member {name}")), (FOES, msg("+ new foe {name}")))
        ]
        from_file = Choice(
            msg("+ import a roster file…"),
            lambda: runner.app.push_screen(Form.of_command(runner, Command("import"))),
        )
        return [*found, *new] if typed.strip() else [*new, from_file, *found]

    return Picker(msg("Add"), search, listing(library.problems, " ") if library.problems else _ABOUT)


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


async def _add(runner: CommandRunner, creature: Creature, args: dict[str, int]) -> None:
    name = creature.names[0]
    await runner.perform(write(runner.session.state, Command("add", {"name": name, "from": name, **args})))


async def _make(runner: CommandRunner, filled: dict[str, str]) -> None:
    await runner.app.push_screen(SheetEditor(runner, None, filled))


def _summary(state: State, creature: Creature) -> Text:
    try:
        sheet = creature.sheet(state)
    except Refusal as refusal:
        return refusal.reason
    hp = system_of(state).full_health(sheet.args)
    gear = (
        spaced(part.args["label"], part.args.get("dice", "")) for part in sheet.parts if "label" in part.args
    )
    return listing([msg("HP {points}", points=hp), *gear])
