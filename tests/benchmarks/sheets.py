"""Opening a sheet, and typing in it."""

import shutil
from functools import partial

from tests.benchmarks.app import case_time
from tests.benchmarks.measuring import heading, interleaved, ms, row, started
from tests.support import TRACKER
from tests.terminal import ESCAPE

CASES = {
    "Open the editor": ("", "e", ESCAPE),
    "A digit, with the figures following": ("e\t\t\t\t", "9", ESCAPE),
    "Open the whole sheet": ("", "i", ESCAPE),
}


def sheets(saves):
    copies = (
        shutil.copy(saves[name], saves[name].with_name(f"sheet-{name}.jsonl")) for name in ("tempo", "pentad")
    )
    terminals = [started(TRACKER, "open", copy)[0] for copy in copies]
    heading("Sheets", "Key", "Tempo example", "Pentad example")
    for name, case in CASES.items():
        row(name, *map(ms, interleaved([partial(case_time, one, *case) for one in terminals], 5)))
    for terminal in terminals:
        terminal.__exit__()


SECTIONS = (sheets,)
