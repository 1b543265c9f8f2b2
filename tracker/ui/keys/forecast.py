"""The keys of the forecast."""

from tracker.ui.keys.shortcut import Shortcut

KEYS: tuple[Shortcut, ...] = ()
