"""The keys of the replay."""

from rules.text import msg
from tracker.ui.keys.fight import OPEN_MOB, ROLLS, TO_ACTIVE
from tracker.ui.keys.shortcut import DOWN, HELP, UP, group

KEYS = (
    *group(
        "replay",
        msg("Moving through the fight"),
        ("step_back", "left h", msg("back"), msg("One step back")),
        ("step_on", "right l", msg("step"), msg("One step on")),
        ("turn_back", "[", msg("turn"), msg("One turn back")),
        ("turn_on", "]", msg("turn"), msg("One turn on")),
        ("round_back", "{ pageup", msg("round"), msg("One round back")),
        ("round_on", "} pagedown", msg("round"), msg("One round on")),
        ("first", "home g", msg("first"), msg("To the very start")),
        ("last", "end G", msg("last"), msg("To the last step")),
        ("play", "space", msg("play"), msg("Play or pause")),
        ("faster", "+ =", msg("faster"), msg("Play faster")),
        ("slower", "-", msg("slower"), msg("Play slower")),
    ),
    *group(
        "replay",
        msg("Finding a step"),
        ("down", "down j", *DOWN),
        ("up", "up k", *UP),
        TO_ACTIVE,
        OPEN_MOB,
        ROLLS,
        ("filter", "f", msg("filter"), msg("Only the steps of the selected one, or all again")),
        ("search", "/ .", msg("search"), msg("Search the log")),
    ),
    *group(
        "replay",
        msg("Changing the past"),
        ("play_on", "p", msg("play on"), msg("Go on playing from this moment, on a new branch")),
        ("amend", "e", msg("amend"), msg("Amend this step")),
        ("retype", "E", msg("retype"), msg("Type another command in place of this step")),
        ("insert", "i insert", msg("insert"), msg("Put in a forgotten step or a new rule at this moment")),
        ("drop", "x delete", msg("drop"), msg("Drop this step")),
    ),
    *group(
        "replay",
        msg("The tracker"),
        HELP,
        ("leave", "escape q r", msg("leave"), msg("Leave the replay, changing nothing")),
    ),
)
