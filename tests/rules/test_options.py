"""No option of any action is accepted and then ignored: it changes the step, or it is refused.

Each option of each row is tried alone and beside each other one, in and out of a fight, on and off the field.
"""

from contextlib import suppress
from random import Random

import pytest
from attrs import evolve

from rules.core.engine.decide import decide
from rules.core.model.events import Acted
from rules.core.protocol.action import Actor
from rules.core.protocol.system import system_of
from rules.core.syntax.common import APPROACH, FORCE, FREE, HIT, MISS
from rules.core.syntax.words import Choice
from rules.dice.roller import DiceRoller
from rules.registry import SYSTEM_IDS
from rules.text import Refusal
from tests.rules.random_play import DEFINITIONS, random_argument
from tracker.language.parser import parse

TRIES = 150
# Many pairs cannot go together at all, and are soon given up.
TRIES_FOR_A_PAIR = 3
# They lift a limit, so they have done their work even where there was none to lift.
PERMISSIONS = {FORCE.id, FREE.id, APPROACH.id}
# Reading a file is the session's work, and has its own tests.
NEED_A_FILE = {"import", "bring", "from", "book"}
# They set the roll aside, and with it all that bears on the roll or would follow from another outcome.
VERDICTS = {HIT.id, MISS.id}
# By the rules, the second of each takes the place of the first.
IMPLIED = {
    ("reserve", "arrives"),
    ("obscured", "invisible"),
    ("lasts", "days"),
    ("quick", "deal"),
    ("windup", "deal"),
    ("rank", "force"),
}
NOT_TYPED = ("do snap", "do mend", "do sting")
EVERYONE = """
    add Ada side=party {sheet}
    add Bran side=party {sheet}
    add Rat x2 mob {sheet}
    mob @party
    add Wolf out=fled
    item @all ember x9
    cond @all prone
"""
SHEETS = {
    "plain": "hp=40 wounds=15",
    "d20": "hp=40 wounds=15 attacks=2 legendary=1",
    "tempo": "hp=40 wounds=15 speed=8 str=4 dex=2 luck=4",
    "pentad": "hp=40 wounds=15 coordination=3 muscle=2 accuracy=1 charisma=2 erudition=4 metabolism=2",
}
GEAR = {
    "plain": "weapon @all maul d8 uses=3 used=1",
    "d20": "weapon @all maul d8 bonus=3 uses=3 used=1\nweapon @all bomb d6 ranged radius=3\nuncond r* prone",
    "tempo": """
        weapon @all maul d8 heavy uses=3 used=1
        skill @all melee 6
        skill @all grapple 6
        skill @all shooting 6
        weapon @all axe d6 heavy
        weapon @all bow d6 cost=2
        weapon @all bomb d6 cost=2 radius=3
    """,
    "pentad": """
        weapon @all spear d6 uses=3 used=1
        weapon @all dart d4 thrown
        weapon @all bomb d6 ranged radius=5
        skill @all magic 5
        skill @all melee 5
        skill @all brawl 5
        skill @all throwing 5
        skill @all alchemy 5
        armour @all coat iron
        spell @all hex effects=1 harms radius=5 resist=will
        brew venom potency=3 property=0 component=2 by=Ada hit
    """,
}
SCENES = {
    "at rest": "",
    "in a fight": "start",
    "on the field": "place @party 0\nplace r1 1\nplace r2 4\nlandmark gate 9\nstart",
}


def outcome(state, words, seed):
    """The events and dice of a line, without the log's mere echo of its flags; None if it is refused."""
    roller = DiceRoller(seed, asks=False)
    with suppress(Refusal):
        events = decide(state, parse(state, " ".join(words)), roller).events
        return [evolve(one, options=()) if type(one) is Acted else one for one in events], roller.draws
    return None


def trials(rng, state, row, option, companion):
    """Lines that are accepted without the option, each with it put in, and whether that made a difference."""
    usual = {
        "who",
        "effects",
        "about",
        "by" if not state.fight.round else "",
        "to" if state.who(1).at else "",
    }
    params = [one for one in row.params if one.required or one.id in usual or one in (option, companion)]
    accepted = 0
    for seed in range(TRIES):
        subject = rng.choice(list(state.combatants.values()))
        typed = {one: random_argument(rng, state, subject, one) for one in params}
        without = outcome(state, [row.id, *(typed[one] for one in params if one is not option)], seed)
        if without is not None and "?" not in typed[option]:
            accepted += 1
            words = [row.id, *typed.values()]
            yield " ".join(words), outcome(state, words, seed) != without
        elif not accepted and seed >= (TRIES_FOR_A_PAIR if companion else TRIES):
            return


def has_one_value(option):
    """Such as kind= in a system with one kind of entry, which can only say what is so."""
    return isinstance(option, Choice) and len(option.choices) == 1 and not option.known


def pairs(row):
    """A sheet's fields are many and alike, so each is tried only alone."""
    options = [one for one in row.params if not one.required and one.id not in NEED_A_FILE]
    companions = [one for one in options if not one.is_field and one.id not in VERDICTS]
    for option in (one for one in options if one.id not in PERMISSIONS and not has_one_value(one)):
        yield option, None
        for companion in () if option.is_field else companions:
            if companion is not option and (option.id, companion.id) not in IMPLIED:
                yield option, companion


@pytest.mark.parametrize("rules", SYSTEM_IDS)
def test_no_option_is_accepted_and_then_ignored(new_table, rules):
    # A definition keeps every key that it is given, and checking.py refuses those that do nothing.
    actions = system_of(new_table(rules, DEFINITIONS).session.state).actions.values()
    rows = [
        row
        for row in actions
        if not (row.is_unlisted or row.defined_kind or row.id in (*NEED_A_FILE, "own-action", *NOT_TYPED))
    ]
    cases = [(row, option, companion) for row in rows for option, companion in pairs(row)]
    rng, tried, ignored = Random(1), set(), {}
    for scene, staging in SCENES.items():
        script = "\n".join([DEFINITIONS, EVERYONE.format(sheet=SHEETS[rules]), GEAR[rules], staging])
        state = new_table(rules, script).session.state
        for row, option, companion in cases:
            if companion and row.actor is Actor.NONE and scene != "in a fight":
                # What the game master does by hand is much the same in any scene.
                continue
            for line, is_heeded in trials(rng, state, row, option, companion):
                tried.add((row.id, option.id))
                ignored[scene, row, option, companion] = f"{scene}, {option.id}: {line}"
                if is_heeded:
                    del ignored[scene, row, option, companion]
                    break
    assert list(ignored.values()) == []
    # A spell of one's own cannot be had without effects=, so there is nothing to compare that with.
    # Nor can a reaction that is not on offer be taken without naming its target.
    untried = {(row.id, option.id) for row, option, _ in cases} - tried
    assert untried <= {("spell", "effects"), ("do opportunity", "who"), ("do legendary-attack", "who")}
