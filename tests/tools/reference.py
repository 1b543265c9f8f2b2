"""`make reference`: write commands.md in each language from the tables of actions, keys and limits."""

import re
import tomllib
from pathlib import Path

from rules import limits
from rules.core.definitions.defining import DEFINING_ROWS, OWN_ACTION
from rules.core.definitions.keys import ACTION_NAMES, TARGET
from rules.core.mechanics import values
from rules.core.syntax.numbers import Copies
from rules.core.syntax.usage import usage
from rules.core.syntax.words import Flag
from rules.dice.formula import RUSSIAN_KEYWORDS
from rules.registry import SYSTEM_IDS, load_system
from rules.text import Word
from tests.support import language, tr, use_language
from tracker.console.arguments import CALLS, PRINT_A_DOCUMENT
from tracker.language.grammar import by_topic, signatures
from tracker.ui.keys import table as keys
from tracker.ui.keys.shortcut import CHANGEABLE

HERE = Path(__file__).parent
DOCS = HERE.parents[1] / "docs"
PAGES = {"en": DOCS / "commands.md", "ru": DOCS / "ru/commands.md"}
TEMPLATES = {"en": HERE / "reference.md", "ru": HERE / "reference.ru.md"}
# The Russian for this file's own phrases. The program's come from its catalog.
RUSSIAN = tomllib.loads((HERE / "reference.ru.toml").read_text("utf-8"))

CALL_ARGUMENTS = {
    "demo": "[tempo|pentad|tempo-boss|pentad-boss]",
    "run": "FILE [--rules SYSTEM|BOOK] [--from FILE] [--seed N] [--json] [--keep-going]",
    "show": "FILE [--at STEP] [--json]",
    "report": "FILE [--gm]",
    "forecast": "FILE [--fights N] [--margin P] [--foes focus|spread] [--party FILE] [--seed N] [--json] "
    "[--try COMMANDS]…",
    "balance": "FILE WHO --win P [--party FILE] [--seed N] [--json]",
    "sheet": "FILE WHO [--html]",
    "book": "FILE|SYSTEM",
    "serve": "FILE [--host H] [--port N]",
    "commands": "[RULES]",
}
LIMITS = {
    "Dice in a roll": limits.DICE_PER_ROLL,
    "Sides of a die": limits.SIDES,
    "Explosions of one die, after which it stops": limits.EXPLOSIONS,
    "Brackets inside one another in dice or a formula": limits.BRACKET_DEPTH,
    "What a multiplication in dice can come to": limits.PRODUCT,
    "Digits in a number": limits.DIGITS,
    "A field of Tempo's or Pentad's own": limits.FIELD,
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
    "A coordinate either way, a reach, a range, a radius, a cone or a push": limits.COORDINATE,
    "Cues, landmarks and brews together": limits.STOCK,
    "Letters in a sheet's notes": limits.NOTES_LENGTH,
    "Outcomes of dice whose odds are asked for": limits.ODDS_OUTCOMES,
    "Changes made by one step": limits.EVENTS_PER_STEP,
    "Bytes in a book of rules": limits.BOOK_BYTES,
    "Definitions in an encounter": limits.DEFINITIONS,
    "Letters in a formula": limits.FORMULA_LENGTH,
    "A formula's value at any point, a defined field, or the count of an item": limits.NUMBER,
    "Fields that follow one another, or actions in a row of `like=` or `then=`": limits.DEFINITION_DEPTH,
    "Actions that one may lead to by `then=` and `else=`, counting every way": limits.FOLLOW_UPS,
    "Reactions on offer after one step": limits.REACTIONS,
    "Fights in a forecast": limits.FIGHTS,
    "Tries in a forecast": limits.TRIES,
}
FORMULA_NAMES = {
    "hp": "the hit points that are left",
    "max_hp": "the most hit points",
    "party": "1 for one of the party, and 0 for anyone else",
    "round": "the fight's round",
    "skill": "as `skill.NAME`, the level in that skill",
    "has": "as `has.LABEL`, 1 with that condition and 0 without",
    "item": "as `item.LABEL`, how many of that item are left",
    "target": "as in `target.hp`, the target's field, pool or any of the above",
    "weapon": "the weapon's dice",
    "weapon.bonus": "the weapon's `bonus=`",
    "distance": "the distance to the target, or 0 without places",
    "face": "what the roll's kept dice show",
    "dealt": "in a trigger, the damage that set it off",
    "and": "1 if both sides hold",
    "or": "1 if either side holds",
    "not": "1 if what follows is 0",
    "if": "as `if(a, b, c)`, `b` if `a` holds and otherwise `c`",
    "min": "as `min(a, b)`, the least",
    "max": "as `max(a, b)`, the greatest",
    "floor": "as `floor(a)`, rounded down",
    "ceil": "as `ceil(a)`, rounded up",
}
KEY_PLACES = {
    "In a fight": "fight",
    "In the replay": "replay",
    "At home": "home",
    "On the map": "map",
    "In a sheet": "sheet",
    "In the forecast": "forecast",
    "In the chart of a try": "tries",
    "In balancing": "balance",
    "In the dialog of the players' pages": "phones",
    "When a phone has sent a request": "request",
}


def in_english():
    return language().code == "en"


def said(phrase):
    """One of this file's own phrases in the page's language."""
    if in_english():
        return phrase
    if phrase not in RUSSIAN:
        raise LookupError(f"{phrase!r} needs its Russian in reference.ru.toml")
    return RUSSIAN[phrase]


def both(word):
    """A word as the page's language spells it, and as the other does."""
    return (word.id, word.russian) if in_english() else (word.russian, word.id)


def table(headings, rows):
    lines = [map(said, headings), ["---"] * len(headings), *rows]
    return "\n".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines)


def verbs(rows):
    """Each verb with its own arguments. The rare ones, which most actions share, are under Options."""
    cells = ([f"`{tr(usage(row))}`", both(row.word)[1], tr(row.summary)] for row in rows)
    return table(["Command", "In Russian", "Does"], cells)


def options(params, heading="Option", sign="="):
    def written(param):
        return f"`{both(param.word)[0]}{'' if isinstance(param, Flag) else sign}`"

    def other_spellings(param):
        return ", ".join(one for one in dict.fromkeys(param.word.spellings) if one != both(param.word)[0])

    def meaning(param):
        values = ", ".join("`{}` ({})".format(*both(word)) for word in getattr(param, "choices", ()))
        return f"{tr(param.hint).rstrip('.')}: {values}" if values else tr(param.hint)

    cells = {(written(param), other_spellings(param), meaning(param)): None for param in params}
    return table([heading, "In Russian", "Means"], sorted(cells))


def house_rules(system):
    return options((rule.param for rule in system.house_rules.values()), "Rule", sign="")


def formula_names():
    words = (*values.FIGURES, values.SKILL, values.HAS, values.ITEM, TARGET, *ACTION_NAMES)
    words += tuple(Word(english, russian) for russian, english in RUSSIAN_KEYWORDS.items())
    rows = [[*both(word), said(FORMULA_NAMES[word.id])] for word in words]
    return table(["Word", "In Russian", "Is"], ([f"`{word}`", *rest] for word, *rest in rows))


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


def placeholders(arguments):
    return re.sub(r"[A-Z]{2,}", lambda found: said(found[0]), arguments)


def figure(number):
    return f"{number:,}" if in_english() else f"{number:,}".replace(",", "\N{NO-BREAK SPACE}")


def page(code):
    use_language(code)
    plain = load_system("plain")
    common = [row for rows in by_topic(plain) for row in rows]
    shared = {(param.id, tr(param.hint)) for param in named(common)}
    defining = [row for row in common if row in DEFINING_ROWS or row is OWN_ACTION]
    systems = []
    for system in (load_system(rules) for rules in SYSTEM_IDS if rules != plain.id):
        rows = [row for rows in by_topic(system) for row in rows]
        own_rows = [row for row in rows if row.word.id not in signatures(plain)]
        own_params = [param for param in named(rows) if (param.id, tr(param.hint)) not in shared]
        title = tr(system.title)
        systems += [f"## {title}", verbs(own_rows)]
        systems += [said("### {}'s fields and options").format(title), options(own_params)]
        systems += [said("### {}'s house rules").format(title), house_rules(system)]
    output = dict.fromkeys(PRINT_A_DOCUMENT, " [--output FILE]")
    calls = (
        [
            f"`tracker {name} {placeholders(CALL_ARGUMENTS.get(name, 'FILE') + output.get(name, ''))}`",
            tr(summary),
        ]
        for name, summary in CALLS.items()
    )
    return (
        TEMPLATES[code]
        .read_text("utf-8")
        .format(
            calls=table(["Call", "Does"], calls),
            common=verbs(common),
            options=options(named(row for row in common if row not in defining)),
            rules=house_rules(plain),
            definitions="\n\n".join(
                said("### Keys of `{}`").format(both(row.word)[0]) + f"\n\n{options(named([row]))}"
                for row in DEFINING_ROWS
            ),
            names=formula_names(),
            systems="\n\n".join(systems),
            keys="\n\n".join(
                f"### {said(title)}\n\n{key_table(place)}" for title, place in KEY_PLACES.items()
            ),
            limits=table(["Of", "At most"], ([said(name), figure(limit)] for name, limit in LIMITS.items())),
        )
    )


if __name__ == "__main__":
    for code, path in PAGES.items():
        path.write_text(page(code), "utf-8")
