"""Importing, once a fight is on screen, what its first frame did without and a key may soon want."""

import asyncio
from importlib import import_module

# The likeliest first. None takes more than a few milliseconds, which is the longest that a key can wait.
MODULES = (
    "tracker.ui.dialogs.ask",
    "tracker.ui.screens.palette",
    "tracker.ui.forms.form",
    "chardet",
    "tomllib",
    "tracker.storage.library",
    "tracker.ui.add.library",
    "rules.core.analysis.tactic.chooser",
    "tracker.ui.dialogs.help",
    "tracker.ui.sheet.viewer",
    "tracker.ui.sheet.editor",
    "tracker.ui.battlefield.map",
    "tracker.ui.screens.replay",
    "tracker.ui.screens.settings",
)
_PAUSE = 0.05


async def preload() -> None:
    for name in MODULES:
        await asyncio.sleep(_PAUSE)
        import_module(name)
