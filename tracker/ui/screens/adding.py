"""Adding combatants: search the library, with a number for how many, or make someone new."""

import re
from functools import partial

from rules import limits
from rules.core.command import Command
from rules.core.state import FOES, PARTY, State
from rules.text import Refusal, Text, listing, msg, spaced
from tracker.language.writing import spell, write
from tracker.storage.library import Creature, Library
from tracker.ui.desk import Desk
from tracker.ui.screens.form import Form
from tracker.ui.screens.picker import Picker
from tracker.ui.screens.sheet import SheetEditor
from tracker.ui.widgets.choices import Choice

_COUNT = re.compile(r"(?:^|\s+[xх×]?|(?<=[^\W\d]))([0-9]{1,6})\s*$", re.IGNORECASE)
_ABOUT = msg("Type a name, and a number for several: “gob 4”. A name that is not here makes someone new.")


def library_picker(desk: Desk) -> Picker:
    state = desk.session.state
    library = Library(state, desk.session.folder.library)

    def search(typed: str) -> list[Choice]:
        counted = _COUNT.search(typed)
        if counted and library.search(typed.strip()) and counted.start():
            counted = None
        name = (typed[: counted.start()] if counted else typed).strip()
        copies = {"copies": int(counted[1])} if counted and int(counted[1]) != 1 else {}
        times = f"×{copies['copies']}" if copies else ""
        found = [
            Choice(spaced(one.names[0], times), partial(_add, desk, one, copies), _summary(state, one))
            for one in library.search(name)[: limits.COMBATANTS]
        ]
        filled = {"name": name, **{key: str(value) for key, value in copies.items()}}
        new = [
            Choice(
                label.fill(name=spaced(name, times) if name else "…"),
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


async def _add(desk: Desk, creature: Creature, copies: dict[str, int]) -> None:
    name = creature.names[0]
    await desk.perform(write(desk.session.state, Command("add", {"name": name, "from": name, **copies})))


async def _make(desk: Desk, filled: dict[str, str]) -> None:
    await desk.app.push_screen(SheetEditor(desk, None, filled))


def _summary(state: State, creature: Creature) -> Text:
    try:
        sheet = creature.sheet(state)
    except Refusal as refusal:
        return refusal.reason
    hp = sheet.args.get("hp") or state.system.max_hp({**state.system.default_fields, **sheet.args})
    gear = (
        spaced(part.args["label"], part.args.get("dice", "")) for part in sheet.parts if "label" in part.args
    )
    return listing([msg("HP {points}", points=hp), *gear])
