"""The keys of the players' screen."""

from tracker.ui.keys.shortcut import QUIT, group

KEYS = (*group("watch", "", QUIT),)
