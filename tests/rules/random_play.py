"""Random typed commands, made from a system's table of actions so that a new row joins in by itself."""

from rules.core.protocol.action import Kind
from rules.core.protocol.system import system_of

NAMES = ("Ada", "Rat", "Ёж", '"Old Tom"', '"Rat 2"')
LABELS = ("thorn", "ember", "дым")
DICE = ("0", "2", "5", "d4", "2d6+1", "d6/2", "d8-3", "d4-d6")
# Passing turns is what moves a fight on, and the others would otherwise keep it from getting far.
WEIGHTS = {"next": 8, "delay": 3, "resume": 3, "add": 1.5, "heal": 2, "cond": 2, "end": 0.5, "import": 0.3}
ROSTER = "roster.toml"


def random_line(rng, state, accepted):
    """A verb that has not been `accepted` yet is tried more often."""
    rows = system_of(state).actions
    row = rows[rng.choices(list(rows), [WEIGHTS.get(verb, 1) if accepted[verb] else 4 for verb in rows])[0]]
    if not state.fight.round and rng.random() < 0.2:
        return "start"
    if row.word.id == "rule":
        return random_rule(rng, rng.choice(list(system_of(state).house_rules.values())))
    everyone = list(state.combatants.values())
    fitting = {
        "resume": [who for who in everyone if who.id in state.fight.held],
        "enter": [who for who in everyone if who.reserve],
    }
    subject = rng.choice(fitting.get(row.word.id) or everyone or [None])
    words = [rng.choice(row.word.spellings)]
    for param in row.params:
        if param.required or rng.random() < _chance_of_being_typed(param):
            value = _value(rng, state, subject, param)
            bare = param.positional or param.kind in (Kind.FLAG, Kind.COPIES)
            words.append(value if bare else f"{param.id}={value}")
    return " ".join(words)


def random_rule(rng, rule):
    value = rng.choice(rule.param.choices).id if rule.param.choices else rng.randint(2, 12)
    return f"rule {rule.param.id} {value}"


def _chance_of_being_typed(param):
    if param.positional:
        return 0.7
    if param.id == "from":
        return 0
    return 0.06 if param.rare or param.is_field or param.kind is Kind.FACES else 0.2


def _value(rng, state, subject, param):
    def someone():
        return _quoted(rng.choice(list(state.combatants.values())).name) if subject else "Nobody"

    match param.kind:
        case Kind.WHO | Kind.GROUP if subject and param.id == "who" and rng.random() < 0.85:
            return _quoted(subject.name)
        case Kind.WHO:
            return someone()
        case Kind.GROUP:
            return rng.choice([f"{someone()},{someone()}", f"{someone()},{someone()}", "@party", "@foes"])
        case Kind.NAME:
            return rng.choice(NAMES if param.id == "name" else LABELS)
        case Kind.TEXT | Kind.LINE:
            return "shouts {at} [them]"
        case Kind.PATH:
            return ROSTER
        case Kind.WORD:
            return _word(rng, state, subject, param)
        case Kind.WORDS:
            return ",".join(_word(rng, state, subject, param) for _ in range(2))
        case Kind.NUMBER:
            top = 30 if param.id in ("hp", "hours") else 5
            return str(rng.randint(max(param.low, -3), min(param.high, top)))
        case Kind.HALVES:
            return rng.choice(["0", "0.5", "4", "25"])
        case Kind.DICE:
            return rng.choice(DICE)
        case Kind.FACES:
            return rng.choice(["1", "2", "4", "?", "3,?"])
        case Kind.FLAG:
            return param.id
        case Kind.COPIES:
            return "x2"
        case Kind.LAYERS:
            return " ".join(rng.choice(param.choices).id + rng.choice(["", ":3/1"]) for _ in range(2))
    raise AssertionError(f"No random value for {param.kind}")


def _word(rng, state, subject, param):
    known = param.known(state, subject) if param.known else ()
    words = [*known]
    if not words or rng.random() < 0.5:
        words += [*(word.id for word in param.choices), *(LABELS if param.open else ())]
    return _quoted(rng.choice(words or LABELS))


def _quoted(text):
    return f'"{text}"' if " " in text else text
