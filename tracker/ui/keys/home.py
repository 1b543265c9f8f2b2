"""The keys of the home screen."""

from rules.text import msg
from tracker.ui.keys.shortcut import DOWN, HELP, QUIT, SETTINGS, UP, group

KEYS = (
    *group(
        "home",
        msg("Encounters"),
        ("open", "enter", msg("open"), msg("Open what is selected")),
        ("down", "down j", *DOWN),
        ("up", "up k", *UP),
        ("new", "n", msg("new"), msg("A new encounter")),
        ("carry", "p", msg("same party"), msg("A new encounter with the selected one's party")),
        ("rename", "r", msg("rename"), msg("Rename the selected encounter")),
        ("duplicate", "c", msg("copy"), msg("Duplicate the selected encounter")),
        ("delete", "x delete", msg("delete"), msg("Delete the selected encounter")),
        ("restore", "u", msg("restore"), msg("Restore a deleted encounter")),
    ),
    *group("home", msg("The tracker"), SETTINGS, HELP, QUIT),
)
