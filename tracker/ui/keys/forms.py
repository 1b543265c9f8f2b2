"""The keys of forms and their controls."""

from rules.text import msg
from tracker.ui.keys.shortcut import group

KEYS = (
    *group("field", "", ("complete", "tab", msg("complete"))),
    *group("tick", "", ("toggle_button", "space", msg("tick"))),
    *group("dropdown", "", ("show_overlay", "space", msg("choose"))),
    *group(
        "form",
        "",
        ("submit", "enter", msg("done")),
        ("move(1)", "tab", msg("next field")),
        ("move(-1)", "shift+tab", ""),
        ("move_row(1)", "down", ""),
        ("move_row(-1)", "up", ""),
        ("suggest", "ctrl+n", msg("suggest")),
    ),
)
