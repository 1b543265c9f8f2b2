"""Saves of any size to measure on."""

import contextlib
import random

from rules.text import Refusal
from tracker.history.steps import next_step
from tracker.language.parser import parse
from tracker.session.start import empty_encounter
from tracker.storage.writer import SaveWriter

SHEETS = {
    "tempo": ("str=3 con=2 dex=3 speed={pace}", "weapon @all axe d8 heavy", "skill @all melee 3"),
    "pentad": (
        "character={pace} accuracy=2 coordination=1",
        "weapon @all sword d6",
        "skill @all melee 3",
        "skill @all dodge 2",
        "armour @all vest leather:2/2",
    ),
}
ATTACKS = {"tempo": "strike {} quick", "pentad": "attack {}"}


def build(path, rules, combatants, steps, hp=100_000):
    """A fight in which each turn is two attacks, with some damage, healing and conditions between."""
    chance, history = random.Random(combatants + steps), empty_encounter(path.stem, rules, seed=7)

    def play(line):
        history.apply(next_step(history, parse(history.state, line))[0])

    sheet, *kit = SHEETS[rules]
    for number in range(combatants):
        side = "party" if number % 2 else "foes"
        play(f"add Fighter{number}a side={side} hp={hp} {sheet.format(pace=chance.randint(6, 15))}")
    for line in (*kit, "start"):
        play(line)
    while history.at < steps:
        other = f"Fighter{chance.randrange(combatants)}a"
        extra = chance.choice(
            [f"damage {other} d6", f"heal {other} 3", f"cond {other} dazed 2 mod=-1", *[""] * 5]
        )
        for line in (ATTACKS[rules].format(other), ATTACKS[rules].format(other), extra, "next"):
            with contextlib.suppress(Refusal):
                if history.at < steps:
                    play(line)
    SaveWriter.create(path, history, [node.step for node in history.line]).close()
    return path
