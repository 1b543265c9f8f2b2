"""Plays a save's fights a batch at a time, with whichever version of the tracker it is started in.

For each line of input it prints the processor time that a batch took. The line has its bounds.
"""

import os
import sys
import time
from pathlib import Path

from rules.core.analysis.forecast import Fights
from tracker.session import forecast_pool
from tracker.storage.reader import SaveReader

if __name__ == "__main__":
    if hasattr(os, "sched_setaffinity"):
        # Shared cores differ in speed, so every version plays on the same one.
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    forecast_pool._prepare_worker()
    fights = Fights(SaveReader(Path(sys.argv[1])).history.state)
    print("ready", flush=True)
    for line in sys.stdin:
        start = time.process_time()
        tally = fights.play(0, range(*map(int, line.split())))
        print(time.process_time() - start, flush=True)
