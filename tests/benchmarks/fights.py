"""Saves of any size to measure on."""

import contextlib
import random
import shutil

from rules.text import Refusal
from tests.support import empty_encounter
from tracker.history.steps import next_step
from tracker.language.parser import parse
from tracker.storage.writer import SaveWriter


def build(path, combatants, steps):
    """Write a Tempo fight of two attacks a turn, with some damage, healing and conditions between."""
    chance, history = random.Random(combatants + steps), empty_encounter(path.stem, "tempo", seed=7)

    def play(line):
        history.apply(next_step(history, parse(history.state, line))[0])

    for number in range(combatants):
        side = "party" if number % 2 else "foes"
        play(f"add Fighter{number}a side={side} hp=100000 str=3 con=2 dex=3 speed={chance.randint(6, 15)}")
    for line in ("weapon @all axe d8 heavy", "skill @all melee 3", "start"):
        play(line)
    while history.at < steps:
        other = f"Fighter{chance.randrange(combatants)}a"
        extra = chance.choice(
            [f"damage {other} d6", f"heal {other} 3", f"cond {other} dazed 2 mod=-1", *[""] * 5]
        )
        for line in (f"strike {other} quick", f"strike {other} quick", extra, "next"):
            with contextlib.suppress(Refusal):
                if history.at < steps:
                    play(line)
    SaveWriter.create(path, history, [node.step for node in history.line]).close()
    return path


def copy_of(save, purpose):
    """Copy a save, so that playing it leaves the original as the other sections expect it."""
    return shutil.copy(save, save.with_stem(f"{purpose}-{save.stem}"))
