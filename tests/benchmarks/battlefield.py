"""Drawing the field, and keys on the board and the map while everyone has a place."""

import shutil
from contextlib import ExitStack
from functools import partial

from tests.benchmarks.measuring import (
    call_time,
    heading,
    interleaved,
    key_time,
    ms,
    row,
    started,
    timed,
    times,
)
from tests.support import TRACKER, tr
from tests.terminal import RIGHT
from tracker.storage.reader import SaveReader
from tracker.ui.battlefield.drawing import draw_field
from tracker.ui.battlefield.scene import scene_of

REPEATS = 15


def field(saves):
    paths = [
        shutil.copy(saves[name], saves[name].with_name(f"placed-{name}.jsonl")) for name in ("tempo", "large")
    ]
    call_time("run", paths[1], script="deploy 30 direction=around")
    heading("The field", "Work", "Tempo example", "200 placed")
    states = [SaveReader(path).history.state for path in paths]
    works = [partial(timed, lambda state=state: draw_field(tr, scene_of(state), 58, 12)) for state in states]
    row("Drawing the panel", *map(ms, interleaved(works, REPEATS)))
    with ExitStack() as stack:
        terminals = [stack.enter_context(started(TRACKER, "open", path)[0]) for path in paths]
        for terminal in terminals:
            terminal.send("mp")
            while terminal.read(0.5):
                pass
        small, large = interleaved([partial(key_time, one, RIGHT) for one in terminals], REPEATS)
        row("An arrow, on the map", ms(small), f"{ms(large)}, {times(large, small)}")


SECTIONS = (field,)
