"""The keys of the sheet."""

from rules.text import msg
from tracker.ui.keys.shortcut import group

KEYS = (
    *group(
        "sheet",
        "",
        ("submit", "enter", msg("done")),
        ("move(1)", "tab", msg("next field")),
        ("move(-1)", "shift+tab", ""),
        ("move_row(1)", "down", ""),
        ("move_row(-1)", "up", ""),
        ("suggest", "ctrl+n", ""),
        ("to_entries", "f2", msg("skills, gear, notes")),
        ("use_entry", "space", ""),
        ("remove_entry", "delete", msg("remove")),
    ),
)
