"""A small book of rules to test with."""

from pathlib import Path

from rules.core.protocol.system import system_of

DUELS = """\
# Two fencers, and a little magic.
extends plain
define type fire also=огонь
define type cold
define field body 1 also=тело
define field reflex 0 also=реакция
define field guard "7 + reflex"
define pool actions 2
define pool mana "2 + body" refill=camp also=мана
rule health "10 + 2 * body"
rule init "2d6 + reflex"
define condition prone attacked=2 forbids=move also=лежит
define action stab spends=actions weapon=melee
    attack="2d6 + reflex" against=target.guard damage="weapon + body"
define action trip like=stab damage=0 gives=prone rounds=1
"""


def write_book(path, text=DUELS):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text, "utf-8")
    return Path(path)


def rules_of(state):
    """What a book has to make again. The order of definitions is no part of it."""
    return dict(state.rules), {one.key: one for one in state.definitions.items}


NAMES = ("grit", "воля", "dark-sight", "mana", "огонь", "zap", "рывок", "blaze")
FORMULAS = ("2", "-1", '"1 + grit / 2"', '"max(воля, 0,5)"', '"if(hp >= 3; 1; 2)"', "round==1")
LABELS = (*NAMES, '"«ёж» #1"', "a#b", "x—y", '"self"', '"он ""сказал"""')
OPTIONS = {
    "field": ("hidden", "badge"),
    "pool": ("refill=camp", "refill=round", "badge"),
    "type": (),
    "condition": (
        "mod=-2",
        "attacked=1",
        "rounds=2",
        "adds=grit:-1",
        "forbids=move,act",
        "ends=hurt",
        "resists={name}",
    ),
    "action": (
        *(
            "damage=2d6",
            "heal={formula}",
            "if={formula}",
            "gives={label}",
            "lifts={label}",
            "spends=mana:2,rope",
        ),
        *(
            "attack=d20 against={formula}",
            "like={name}",
            "then={name}",
            'then=""',
            "self",
            "uses=2",
            "recharge=5-6",
        ),
        *(
            "radius=5 only=foes",
            "push=5",
            'gains="mana:max(1, 2)"',
            "flags=sly/тихо",
            "when=hurt",
            "out=fled",
        ),
        "damage=d4 type={name} half",
    ),
}


def random_definition(rng, state):
    """A line that changes the rules, and is often refused."""
    kind, name = rng.choice(list(OPTIONS)), rng.choice(NAMES)
    if rng.random() < 0.15 and state.definitions.items:
        gone = rng.choice(state.definitions.items)
        return f'undefine {gone.kind} "{gone.name}"'
    if rng.random() < 0.15:
        rule = rng.choice(list(system_of(state).house_rules.values())).param
        return f"rule {rule.id} {rng.choice([one.id for one in getattr(rule, 'choices', ())] or FORMULAS)}"
    options = rng.sample([*OPTIONS[kind], f"also={name}ъ", ""], 2)
    line = f"define {kind} {name} {'{formula}' * (kind in ('field', 'pool'))} {' '.join(options)}"
    return line.format(name=rng.choice(NAMES), formula=rng.choice(FORMULAS), label=rng.choice(LABELS))
