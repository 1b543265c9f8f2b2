"""What triggers add to a key, in the processor's time, which other programs on the machine do not disturb."""

import time
from functools import partial
from statistics import mean

from tests.benchmarks.fights import copy_of
from tests.benchmarks.measuring import SIZE, call_time, heading, ms, row, times
from tests.driving import running

CROWD = """
define pool reaction 1
define action mend when=turn self if="hp < max_hp" heal=1
define action smoulder when=turn-end self damage=1
define action thorns when=hurt damage=d4
define action riposte when=missed ask spends=reaction weapon=melee skill=melee damage=weapon
define action jeer when=other-turn ask spends=reaction range=100 damage=d4
add Hero x100 side=party str=3 dex=3 speed=9 hp=10000
add Orc x100 str=3 dex=3 speed=10 hp=10000
weapon @all axe d8
skill @all melee 3
deploy 30 direction=around
start
"""
KEYS = {"next": "n", "undo": "u", "select": "j"}
PRESSES, REPEATS = 15, 3


def triggers(saves):
    crowd = saves["tempo"].with_stem("crowd")
    call_time("run", crowd, "--rules", "tempo", script=CROWD)
    samples = [[_key_times(save) for save in (saves["tempo"], crowd)] for _ in range(REPEATS)]
    heading("Processor time of a key", "Key", "Tempo example", "200 combatants with five triggers each")
    for name in KEYS:
        example, large = (min(one[name] for one in column) for column in zip(*samples, strict=True))
        row(name, ms(example), f"{ms(large)}, {times(large, example)}")


def _key_times(save):
    with running("open", copy_of(save, "pressed"), size=SIZE) as app:
        # A turn is passed first, so that there are offers under every key.
        app.press("n")
        waiting = mean(_spent(app.settle) for _ in range(PRESSES))
        return {
            name: mean(_key_time(app, key) for _ in range(PRESSES)) - waiting for name, key in KEYS.items()
        }


def _key_time(app, key):
    """The turn is passed before a selection, as the board remembers a turn's odds against each target."""
    if key == KEYS["select"]:
        app.press(KEYS["next"])
    return _spent(partial(app.press, key))


def _spent(work):
    start = time.process_time()
    work()
    return time.process_time() - start


SECTIONS = (triggers,)
