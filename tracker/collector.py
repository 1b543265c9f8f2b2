"""When Python's garbage collector runs. States hold no cycles, so most of its usual rounds find nothing."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

# Python's own thresholds start a round within nearly every key and every simulated fight.
_THRESHOLDS = (20_000, 3, 3)


def start_collecting() -> None:
    """Turn the collector on once a process has started, and exempt all that the start has made."""
    gc.freeze()
    gc.set_threshold(*_THRESHOLDS)
    gc.enable()


@contextmanager
def collector_paused() -> Iterator[None]:
    """Pause the collector. Loading makes no garbage, and is a third quicker without it."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            # This moves the new objects to the oldest generation, so that the next collection skips them.
            gc.freeze()
            gc.unfreeze()
            gc.enable()
