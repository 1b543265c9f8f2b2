"""The keys of the players' pages."""

from tracker.ui.keys.shortcut import Shortcut

KEYS: tuple[Shortcut, ...] = ()
