"""Making the players' pages wait for the game master's screen, with which they share an event loop."""

import asyncio
from contextlib import suppress

from tracker.ui.app import TrackerApp

# Long enough for the threads that read the keyboard and write to the terminal to have their turn.
_PAUSE_SECONDS = 0.001
# A screen that is closed meanwhile never says that it has been painted.
_LONGEST_WAIT_SECONDS = 0.25


async def after_the_repaint(app: TrackerApp) -> None:
    """Wait until every key so far has had its effect, and that is on the screen."""
    while app.is_running:
        painted, was_busy = asyncio.Event(), app.is_busy()
        if not was_busy:
            app.screen.call_after_refresh(painted.set)
            with suppress(TimeoutError):
                async with asyncio.timeout(_LONGEST_WAIT_SECONDS):
                    await painted.wait()
        await asyncio.sleep(_PAUSE_SECONDS)
        if not (was_busy or app.typed_ahead):
            return
