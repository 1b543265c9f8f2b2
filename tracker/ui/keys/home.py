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
        ("delete", "x delete", msg("delete"), msg("Delete the selected encounter or campaign")),
        ("restore", "u", msg("restore"), msg("Restore what was deleted")),
        ("play_again", "a", msg("play again"), msg("Copy the selected encounter as it was prepared")),
    ),
    *group(
        "home",
        msg("Campaigns"),
        ("new_campaign", "N", msg("new campaign"), msg("A new campaign")),
        (
            "to_campaign",
            "m",
            msg("to a campaign"),
            msg("Move the selected encounter into a campaign, or out of one"),
        ),
        ("front_page", "escape backspace", msg("back"), msg("Go back from a campaign to the front page")),
    ),
    *group("home", msg("The tracker"), SETTINGS, HELP, QUIT),
)
