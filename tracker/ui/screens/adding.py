"""Adding combatants: search the library, with a number for how many, or make someone new."""

import re
from collections.abc import Mapping
from functools import partial

from rules import limits
from rules.core.command import Command
from rules.core.state import FOES, PARTY, State
from rules.core.table import Kind
from rules.text import Refusal, Text, Word, fold, listing, msg, spaced
from tracker.language.spelling import by_spelling
from tracker.language.writing import spell, write
from tracker.storage.library import Creature, Library
from tracker.ui.desk import Desk
from tracker.ui.screens.form import Form
from tracker.ui.screens.picker import Picker
from tracker.ui.screens.sheet import SheetEditor
from tracker.ui.widgets.choices import Choice

_COUNT = re.compile(r"(?:^|\s+[xх×]?|(?<=[^\W\d]))([0-9]{1,6})\s*$", re.IGNORECASE)
_ABOUT = msg("Type a name, then any number, “hidden” or “reserve”: “gob 4”. A new name makes someone new.")


def library_picker(desk: Desk) -> Picker:
    state = desk.session.state
    library = Library(state, desk.session.folder.library)
    flag_words = [param.word for param in state.system.actions["add"].params if param.kind is Kind.FLAG]
    flags = by_spelling(flag_words)

    def search(typed: str) -> list[Choice]:
        name, args = _understood(typed, library, flags)
        suffix = spaced(
            f"×{args['copies']}" if "copies" in args else "", *(one for one in flag_words if one.id in args)
        )
        found = [
            Choice(spaced(one.names[0], suffix), partial(_add, desk, one, args), _summary(state, one))
            for one in library.search(name)[: limits.COMBATANTS]
        ]
        filled = {"name": name, **{key: str(value) for key, value in args.items()}}
        new = [
            Choice(
                label.fill(name=spaced(name, suffix) if name else "…"),
                partial(_make, desk, {**filled, "side": spell(side)}),
            )
            for side, label in ((PARTY, msg("+ new party member {name}")), (FOES, msg("+ new foe {name}")))
        ]
        from_file = Choice(
            msg("+ import a roster file…"),
            lambda: desk.app.push_screen(Form.of_command(desk, Command("import"))),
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


async def _add(desk: Desk, creature: Creature, args: dict[str, int]) -> None:
    name = creature.names[0]
    await desk.perform(write(desk.session.state, Command("add", {"name": name, "from": name, **args})))


async def _make(desk: Desk, filled: dict[str, str]) -> None:
    await desk.app.push_screen(SheetEditor(desk, None, filled))


def _summary(state: State, creature: Creature) -> Text:
    try:
        sheet = creature.sheet(state)
    except Refusal as refusal:
        return refusal.reason
    hp = state.system.full_health(sheet.args)
    gear = (
        spaced(part.args["label"], part.args.get("dice", "")) for part in sheet.parts if "label" in part.args
    )
    return listing([msg("HP {points}", points=hp), *gear])
