"""`make reference`: write docs/commands.md from the action tables, the key tables and the limits."""

from pathlib import Path

from rules import limits
from rules.core.syntax.numbers import Copies
from rules.core.syntax.usage import usage
from rules.core.syntax.words import Flag
from rules.registry import SYSTEM_IDS, load_system
from tests.support import tr
from tracker.console.arguments import CALLS, PRINT_A_DOCUMENT
from tracker.language.grammar import by_topic, signatures
from tracker.ui.keys import table as keys
from tracker.ui.keys.shortcut import CHANGEABLE

PAGE = Path(__file__).parents[2] / "docs/commands.md"
TEMPLATE = Path(__file__).with_name("reference.md")

CALL_ARGUMENTS = {
    "demo": "[tempo|pentad|tempo-boss|pentad-boss]",
    "run": "FILE [--rules R] [--from FILE] [--seed N] [--json] [--keep-going]",
    "show": "FILE [--at STEP] [--json]",
    "report": "FILE [--gm]",
    "forecast": "FILE [--fights N] [--margin P] [--foes focus|spread] [--party FILE] [--seed N] [--json]",
    "balance": "FILE WHO --win P [--party FILE] [--seed N] [--json]",
    "sheet": "FILE WHO [--html]",
    "serve": "FILE [--host H] [--port N]",
    "commands": "[RULES]",
}
LIMITS = {
    "Dice in a roll": limits.DICE_PER_ROLL,
    "Sides of a die": limits.SIDES,
    "Explosions of one die, after which it stops": limits.EXPLOSIONS,
    "Brackets inside one another in dice": limits.BRACKET_DEPTH,
    "What a multiplication in dice can come to": limits.PRODUCT,
    "Digits in a number": limits.DIGITS,
    "A sheet's field": limits.FIELD,
    "A cost": limits.COST,
    "A potency, or a figure of a layer of armour": limits.FIGURE,
    "Hours at a time": limits.HOURS,
    "Copies at a time": limits.COPIES,
    "Combatants": limits.COMBATANTS,
    "Entries, and conditions, on one sheet": limits.ENTRIES_PER_SHEET,
    "Layers in a piece of armour": limits.LAYERS,
    "Letters in a name or title": limits.NAME_LENGTH,
    "Letters in a line": limits.LINE_LENGTH,
    "Bytes in a roster or settings file": limits.FILE_BYTES,
    "Commands inside a command (`odds`, `amend`), not counting `each`": 1,
    "Commands that `then` joins": limits.COMMANDS_IN_EACH,
    "Further turns that a mob waits in one `next mob`, on the tick clock": limits.TURNS_WAITED,
    "A coordinate either way, a reach, a range or a radius": limits.COORDINATE,
    "Cues, landmarks and brews together": limits.STOCK,
    "Letters in a sheet's notes": limits.NOTES_LENGTH,
    "Outcomes of dice whose odds are asked for": limits.ODDS_OUTCOMES,
    "Changes made by one step": limits.EVENTS_PER_STEP,
    "Fights in a forecast": limits.FIGHTS,
}
KEY_PLACES = {
    "In a fight": "fight",
    "In the replay": "replay",
    "At home": "home",
    "On the map": "map",
    "In a sheet": "sheet",
    "In the forecast": "forecast",
    "In balancing": "balance",
    "In the dialog of the players' pages": "phones",
    "When a phone has sent a request": "request",
}


def table(headings, rows):
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines)


def verbs(rows):
    """Each verb with its own arguments. The rare ones, which most actions share, are under Options."""
    cells = ([f"`{tr(usage(row))}`", row.word.russian, tr(row.summary)] for row in rows)
    return table(["Command", "In Russian", "Does"], cells)


def options(params):
    def written(param):
        return f"`{param.id}`" if isinstance(param, Flag) else f"`{param.id}=`"

    def meaning(param):
        values = ", ".join(f"`{word.id}` ({word.russian})" for word in getattr(param, "choices", ()))
        return f"{tr(param.hint).rstrip('.')}: {values}" if values else tr(param.hint)

    cells = {(written(param), ", ".join(param.word.spellings[1:]), meaning(param)): None for param in params}
    return table(["Option", "In Russian", "Means"], sorted(cells))


def named(rows):
    return [
        param
        for row in rows
        for param in row.params
        if not param.positional and not isinstance(param, Copies)
    ]


def key_table(place):
    """A key with no sentence of its own, such as an arrow, goes with the one before it."""
    rows = []
    for one in keys.shortcuts(place):
        written = " ".join(f"`{key}`" for key in one.keys)
        if place in CHANGEABLE:
            rows.append([written, f"`{one.name}`", tr(one.about)])
        elif one.about:
            rows.append([written, tr(one.about)])
        elif rows:
            rows[-1][0] += f", {written}"
    return table(["Keys", "Name", "Does"] if place in CHANGEABLE else ["Keys", "Does"], rows)


def page():
    plain = load_system("plain")
    common = [row for rows in by_topic(plain) for row in rows]
    shared = {(param.id, tr(param.hint)) for param in named(common)}
    systems = []
    for system in (load_system(rules) for rules in SYSTEM_IDS if rules != plain.id):
        rows = [row for rows in by_topic(system) for row in rows]
        own_rows = [row for row in rows if row.word.id not in signatures(plain)]
        own_params = [param for param in named(rows) if (param.id, tr(param.hint)) not in shared]
        house_rules = options(rule.param for rule in system.house_rules.values()).replace("=`", "`")
        title = tr(system.title)
        systems += [f"## {title}", verbs(own_rows), f"### {title}'s fields and options", options(own_params)]
        systems += [f"### {title}'s house rules", house_rules.replace("| Option ", "| Rule ")]
    output = dict.fromkeys(PRINT_A_DOCUMENT, " [--output FILE]")
    calls = (
        [
            f"`tracker {name} {CALL_ARGUMENTS.get(name, 'FILE')}{output.get(name, '')}`",
            tr(summary),
        ]
        for name, summary in CALLS.items()
    )
    return TEMPLATE.read_text("utf-8").format(
        calls=table(["Call", "Does"], calls),
        common=verbs(common),
        options=options(named(common)),
        systems="\n\n".join(systems),
        keys="\n\n".join(f"### {title}\n\n{key_table(place)}" for title, place in KEY_PLACES.items()),
        limits=table(["Of", "At most"], ([name, f"{limit:,}"] for name, limit in LIMITS.items())),
    )


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
