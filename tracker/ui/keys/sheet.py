"""The keys of the sheet."""

from rules.text import msg
from tracker.ui.keys.shortcut import group

KEYS = (
    *group(
        "sheet",
        "",
        ("to_entries", "f2", msg("weapons, skills")),
        ("remove_entry", "delete", msg("remove")),
    ),
)
