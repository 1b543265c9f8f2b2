"""Following a forecast from a screen, with workers that are kept for as long as the app is open."""

import asyncio
from collections.abc import Callable
from time import monotonic
from typing import Any
from weakref import WeakKeyDictionary

from textual.app import App
from textual.worker import get_current_worker

from rules.text import Refusal
from tracker.session.forecast_pool import Workers
from tracker.session.forecaster import S, play
from tracker.ui.view import View

# Drawing more often would only take a core from the fights.
_SECONDS_PER_FRAME = 0.1
_KEPT: WeakKeyDictionary[App[Any], Workers] = WeakKeyDictionary()


def follow(screen: View[Any], sweep: S, show: Callable[[S, bool], None]) -> None:
    """Run a forecast in the background, and call `show` with the latest figures and whether they are final.

    Closing the screen stops the work, and so does following another forecast."""
    workers = _workers_of(screen.app)

    def work() -> None:
        thread, shown_at, latest = get_current_worker(), 0.0, sweep

        def tell(figure: S, is_last: bool) -> None:
            if not thread.is_cancelled:
                show(figure, is_last)

        try:
            for latest in play(workers, sweep, lambda: thread.is_cancelled):
                if monotonic() - shown_at > _SECONDS_PER_FRAME:
                    shown_at = monotonic()
                    screen.call_later(tell, latest, False)
        except Refusal as refusal:
            if not thread.is_cancelled:
                screen.call_later(screen.complain, refusal.reason)
        else:
            screen.call_later(tell, latest, True)

    screen.run_worker(work, thread=True, exclusive=True)


def _workers_of(app: App[Any]) -> Workers:
    if app not in _KEPT:
        # A fork would copy the app's threads mid-stride, so the processes are spawned.
        _KEPT[app] = Workers("spawn")
        app.run_worker(_keep(_KEPT[app]), group="forecast")
    return _KEPT[app]


async def _keep(workers: Workers) -> None:
    """Wait until Textual cancels this as the app closes, and then close the workers."""
    try:
        await asyncio.Event().wait()
    finally:
        workers.close()
