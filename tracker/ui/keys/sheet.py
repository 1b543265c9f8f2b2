"""The keys of the sheet."""

from rules.text import msg
from tracker.ui.keys.shortcut import group

KEYS = (
    *group(
        "sheet",
        "",
        ("submit", "enter", msg("done"), msg("Keep the changes, or open the selected entry")),
        ("move(1)", "tab", msg("next field"), msg("Go from field to field")),
        ("move(-1)", "shift+tab", ""),
        ("move_row(1)", "down", ""),
        ("move_row(-1)", "up", ""),
        ("suggest", "ctrl+n", "", msg("Take the next value that is suggested")),
        ("to_entries", "f2", msg("skills, gear, notes"), msg("Go between the numbers and the entries")),
        ("use_entry", "space", "", msg("Use the selected entry")),
        ("remove_entry", "delete", msg("remove"), msg("Remove the selected entry")),
    ),
)
