"""The keys of the forecast, of its tries, and of balancing."""

from rules.text import msg
from tracker.ui.keys.shortcut import group

KEYS = (
    *group(
        "forecast",
        "",
        ("ask", ": ; t", msg("what if?"), msg("Try any commands on the same dice")),
        ("balance", "b", msg("how many foes?"), msg("Find how many foes give the chance that you want")),
        ("spread", "s", msg("foes spread out"), msg("Have the foes spread their attacks, or focus them")),
    ),
    *group(
        "tries",
        "",
        ("accept", "enter", msg("make it so"), msg("Carry out the chosen try's commands")),
        ("count(-1)", "left h", msg("select"), msg("Choose another try")),
        ("count(1)", "right l", msg("select")),
        ("ask", ": ; t", msg("another try"), msg("Change the line that is tried")),
        ("close", "escape q", msg("close"), msg("Go back, and change nothing")),
    ),
    *group(
        "balance",
        "",
        ("accept", "enter", msg("make it so"), msg("Change the encounter to that many")),
        ("count(-1)", "left h", msg("how many"), msg("Try one fewer, or one more")),
        ("count(1)", "right l", msg("how many")),
        ("goal(1)", "up k", msg("goal"), msg("Raise or lower the chance that you want")),
        ("goal(-1)", "down j", msg("goal")),
        ("kind(1)", "tab", msg("another foe"), msg("Count another kind of foe")),
        ("kind(-1)", "shift+tab", ""),
        ("close", "escape q", msg("close"), msg("Go back, and change nothing")),
    ),
)
