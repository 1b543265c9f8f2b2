"""The keys of the forecast, and of balancing."""

from rules.text import msg
from tracker.ui.keys.shortcut import group

KEYS = (
    *group(
        "forecast",
        "",
        ("balance", "b", msg("how many foes?")),
        ("spread", "s", msg("foes spread out")),
    ),
    *group(
        "balance",
        "",
        ("accept", "enter", msg("make it so")),
        ("count(-1)", "left h", msg("how many")),
        ("count(1)", "right l", msg("how many")),
        ("goal(1)", "up k", msg("goal")),
        ("goal(-1)", "down j", msg("goal")),
        ("kind(1)", "tab", msg("another foe")),
        ("kind(-1)", "shift+tab", ""),
        ("close", "escape q", msg("close")),
    ),
)
