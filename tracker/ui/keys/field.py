"""The keys of the map."""

from tracker.ui.keys.shortcut import Shortcut

KEYS: tuple[Shortcut, ...] = ()
