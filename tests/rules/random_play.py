"""Random typed commands, made from a system's table of actions so that a new row joins in by itself."""

from rules.core.commands.loot import Shares, piles
from rules.core.protocol.system import system_of
from rules.core.syntax import combatants, formulas, numbers, places, words
from rules.core.syntax.param import Scope
from rules.pentad.layers import Layers

NAMES = ("Ada", "Rat", "Ёж", '"Old Tom"', '"Rat 2"')
LABELS = ("thorn", "ember", "дым")
DICE = ("0", "2", "5", "d4", "2d6+1", "d6/2", "d8-3", "d4-d6")
# Passing turns is what moves a fight on, and the others would otherwise keep it from getting far.
WEIGHTS = {
    "next": 8,
    "delay": 3,
    "resume": 3,
    "add": 1.5,
    "heal": 2,
    "cond": 2,
    "end": 0.5,
    "import": 0.3,
    "book": 0.3,
    "undefine": 0.4,
    "bring": 0.3,
    "out": 0.5,
    "remove": 0.6,
    "enter": 2,
}
ROSTER = "roster.toml"
# The encounter that `bring` reads.
SOURCE = "source.jsonl"
POINTS = ("0", "1", "3,4", "-6", "5,-2.5", "12")
BOOK = "book.txt"
# Any system can take these. Random definitions then use, change and take away the same names.
DEFINITIONS = """
    define field grit 2
    define field guard "5 + grit"
    define pool vim "grit + 1"
    define pool move 20
    define type frost also=мороз
    define condition prone attacked=2 forbids=move adds=grit:-1
    define action sting hidden save=d6 against=3 damage=d4 gives=ember
    define action zap spends=vim attack="2d6 + grit" against=target.guard damage=d6 then=sting
    define action jab spends=vim radius=3 save="d8 + target.grit" against=6 damage=3 half type=frost
    define action snap when=missed ask damage=1
    define action mend when=turn self if="hp < max_hp" heal=1
"""
FORMULAS = ("0", "3", '"grit + 1"', '"hp / grit"', '"round > 1"', '"has.prone or party"')
OF_AN_ACTION = ("target.guard", '"distance < 5"', '"face > 3"', "dealt")
DEFINED_NAMES = {
    "field": ("grit", "guard", "pluck"),
    "pool": ("vim", "ire"),
    "action": ("zap", "jab", "snap", "hew"),
}


def random_line(rng, state, accepted):
    """A verb that has not been `accepted` yet is tried more often."""
    rows = system_of(state).actions
    row = rows[rng.choices(list(rows), [WEIGHTS.get(verb, 1) if accepted[verb] else 4 for verb in rows])[0]]
    if not state.fight.round and rng.random() < 0.2:
        return "start"
    return _line(rng, state, row)


def _line(rng, state, row):
    if row.word.id == "rule":
        return random_rule(rng, rng.choice(list(system_of(state).house_rules.values())))
    if row.word.id == "undefine" and state.definitions.items:
        definition = rng.choice(state.definitions.items)
        return f'undefine {definition.kind} "{definition.name}"'
    if row.defined_kind or row.word.id == "own-action":
        return _definition(rng, state, row)
    if row.takes_reactions and (offered := [one for one in state.reactions if row.id == f"do {one.action}"]):
        return f"{row.id} by={_quoted(state.who(offered[0].by).name)}"
    everyone = list(state.combatants.values())
    fitting = {
        "resume": [who for who in everyone if who.id in state.fight.held],
        "enter": [who for who in everyone if not who.present],
        "reload": [state.active] if state.active else [],
    }
    subject = rng.choice(fitting.get(row.word.id) or everyone or [None])
    typed = [rng.choice(row.word.spellings)]
    for param in row.params:
        if param.required or rng.random() < _chance_of_being_typed(param):
            typed.append(random_argument(rng, state, subject, param))
    return " ".join(typed)


def _definition(rng, state, row):
    """It has so few keys that they often fit together."""
    subject, names = (
        rng.choice([*state.combatants.values(), None]),
        DEFINED_NAMES.get(getattr(row.defined_kind, "id", "action"), LABELS),
    )
    keys = [one for one in row.params if one.id not in ("name", "label", "also")]
    chosen = rng.sample(keys, min(len(keys), rng.randint(1, 3)))
    typed = [random_argument(rng, state, subject, one) for one in keys if one.required or one in chosen]
    typed.insert(row.defined_kind is None, rng.choice(names))
    against = ["against=7"] if any(one.startswith(("attack=", "save=")) for one in typed) else []
    return " ".join([rng.choice(row.word.spellings), *typed, *against])


def random_argument(rng, state, subject, param):
    value = _value(rng, state, subject, param)
    return (
        value if param.positional or isinstance(param, words.Flag | numbers.Copies) else f"{param.id}={value}"
    )


def random_rule(rng, rule):
    value = rng.choice(rule.param.choices).id if isinstance(rule.param, words.Choice) else rng.randint(2, 12)
    return f"rule {rule.param.id} {value}"


def _chance_of_being_typed(param):
    if param.positional:
        return 0.2 if isinstance(param, words.Names) else 0.7
    if param.id in ("from", "only"):
        return 0
    return 0.06 if param.rare or param.is_field or isinstance(param, numbers.Faces) else 0.2


def _value(rng, state, subject, param):
    def someone():
        return _quoted(rng.choice(list(state.combatants.values())).name) if subject else "Nobody"

    match param:
        case combatants.Naming() if subject and param.id == "who" and rng.random() < 0.85:
            return _quoted(subject.name)
        case combatants.Who():
            return someone()
        case combatants.Naming():
            return rng.choice(
                [someone(), f"{someone()},{someone()}", f"{someone()},{someone()}", "@party", "@foes"]
            )
        case combatants.HangsOn():
            return someone() + rng.choice(["", ":prone"])
        case formulas.FormulaText():
            more = () if param.id == "formula" else OF_AN_ACTION
            return rng.choice([*FORMULAS, *more, *(('"d6 + grit"', "2d4") if param.takes_dice else ())])
        case formulas.NamedFormulas():
            fields = [one.id for one in system_of(state).fields] or ["grit"]
            return (
                f"{rng.choice(fields)}:-2" if param.only_numbers else rng.choice(["vim", "ember:2", "vim:-1"])
            )
        case words.Reference():
            return rng.choice([*param.options(Scope(state)), "zap"])
        case Shares():
            return someone() + rng.choice(["", *(f':"{name}":1' for name in piles(state))])
        case combatants.Totals():
            return f"{someone()}:{rng.randint(1, 20)}"
        case places.Place():
            return _quoted(
                rng.choice([*POINTS, *(getattr(one, "id", one) for one in param.options(Scope(state)))])
            )
        case words.Names():
            return "Ada"
        case words.Name():
            return rng.choice(NAMES if param.id == "name" else LABELS)
        case words.InnerCommands():
            actions = [row for row in system_of(state).actions.values() if row.deed]
            return " then ".join(_line(rng, state, rng.choice(actions)) for _ in range(rng.choice([1, 1, 2])))
        case words.FreeText() | words.RestOfLine():
            return "shouts {at} [them]" if param.positional else '"a {note}"'
        case words.FilePath():
            return BOOK if "book" in param.hint.id else SOURCE if param.title.id == "From" else ROSTER
        case Layers():
            return " ".join(rng.choice(param.words(state)).id + rng.choice(["", ":3/1"]) for _ in range(2))
        case words.Choices():
            return ",".join(_word(rng, state, subject, param) for _ in range(2))
        case words.Listed():
            is_number = isinstance(param, words.NumberOrChoice) and rng.random() < 0.5
            return str(rng.randint(0, 6)) if is_number else _word(rng, state, subject, param)
        case numbers.Recharge():
            return rng.choice(["1", "3", "4-6"])
        case numbers.Copies():
            return "x2"
        case numbers.Halves() | numbers.Decimal():
            return rng.choice(["0", "0.5", "4", "25"])
        case numbers.Amount() if param.takes_changes and rng.random() < 0.3:
            return rng.choice(["+2", "-1"])
        case numbers.Bounded():
            top = 30 if param.id in ("hp", "hours", "dist") else 5
            return str(rng.randint(max(param.low, -3), min(param.high, top)))
        case numbers.DiceText():
            return rng.choice(DICE)
        case numbers.Faces():
            return rng.choice(["1", "2", "4", "?", "3,?"])
        case words.Flag():
            return param.id
    raise AssertionError(f"No random value for {param}")


def _word(rng, state, subject, param):
    known = [*param.labels(Scope(state, subject))]
    if not known or rng.random() < 0.5:
        known += [*(word.id for word in param.choices), *(LABELS if param.open else ())]
    return _quoted(rng.choice(known or LABELS))


def _quoted(text):
    return f'"{text}"' if " " in text else text
