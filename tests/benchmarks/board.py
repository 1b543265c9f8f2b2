"""The board in big fights: a mob's step, and the keys with the field's panel showing."""

from functools import partial

from tests.benchmarks.app import FLOOR, KEYS, case_time
from tests.benchmarks.measuring import heading, interleaved, key_time, ms, row, started, times
from tests.support import TRACKER, call

HEROES = "add Hero x4 side=party speed=12 hp=100000 at=0\nweapon h* axe d8\n"


def _opened(name, script):
    made = call("run", name, "--rules", "tempo", script=f"{script}skill @all melee 3\nstart\n")
    assert not made.returncode, made.stderr
    return started(TRACKER, "open", name)[0]


def mobs(saves):
    sizes = (12, 50, 100)
    script = HEROES + "add Goblin x{} mob speed=8 hp=7 at=6\nweapon g* spear d6\n"
    terminals = [_opened(f"mob-{size}", script.format(size)) for size in sizes]
    heading("A mob on the field", "Key", *(f"{size} members" for size in sizes))
    cases = {
        "The whole mob closes in and attacks": ("\r", "\r", "u"),
        "The tracker plays the mob": ("", "A", "u"),
        "Pass the mob's turn": ("", "N", "u"),
        "Undo, back to the mob's turn": ("N", "u", ""),
        "Select another target": ("", "j", "k"),
    }
    for name, case in cases.items():
        row(name, *map(ms, interleaved([partial(case_time, one, *case) for one in terminals], 5)))
    for terminal in terminals:
        terminal.__exit__()


def field_keys(saves):
    ranks = "add Rank{number} x{count} speed=8 at={at}\n"

    def script(foes, in_a_rank):
        added = (
            ranks.format(number=f"{at}a", count=in_a_rank, at=at) for at in range(5, 5 + foes // in_a_rank)
        )
        return f"{HEROES}{''.join(added)}weapon @foes spear d6\n"

    terminals = [
        started(*FLOOR)[0],
        _opened("few-placed", script(4, 2)),
        _opened("many-placed", script(196, 14)),
    ]
    heading("Key to repaint, with the field's panel", "Key", "The floor", "8 placed", "200 placed")
    for name, key in KEYS.items():
        base, few, many = interleaved([partial(key_time, one, key) for one in terminals], 40)
        row(name, ms(base), f"{ms(few)}, {times(few, base)}", f"{ms(many)}, {times(many, few)} that of 8")
    for terminal in terminals:
        terminal.__exit__()


SECTIONS = (mobs, field_keys)
