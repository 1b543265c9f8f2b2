"""The keys of forms and their controls."""

from rules.text import msg
from tracker.ui.keys.shortcut import group

KEYS = (
    *group("field", "", ("complete", "tab", msg("complete"))),
    *group("tick", "", ("toggle_button", "space", msg("tick"))),
    *group(
        "dropdown",
        "",
        ("show_overlay", "space", msg("choose")),
        ("step(1)", "right", ""),
        ("step(-1)", "left", ""),
    ),
    *group(
        "form",
        "",
        ("submit", "enter", msg("done")),
        ("advance", "tab", msg("next field")),
        ("move(1)", "down", ""),
        ("move(-1)", "shift+tab up", ""),
        ("page(1)", "pagedown", msg("more")),
        ("page(-1)", "pageup", ""),
    ),
    *group("answer", "", ("step(1)", "space ctrl+n", msg("next in the list")), ("step(-1)", "ctrl+p", "")),
    *group("library", "", ("options", "ctrl+o", msg("mob, hidden, arrival…"))),
    *group(
        "controls",
        "",
        ("submit", "enter", msg("done")),
        ("move(1)", "tab down", msg("next field")),
        ("move(-1)", "shift+tab up", ""),
    ),
    *group(
        "checklist",
        "",
        ("tick", "space", msg("tick")),
        ("tick_all", "a", msg("all or none")),
        ("cursor_down", "down j", ""),
        ("cursor_up", "up k", ""),
        ("page_down", "pagedown", ""),
        ("page_up", "pageup", ""),
        ("first", "home", ""),
        ("last", "end", ""),
    ),
    *group(
        "loot",
        msg("In the list of loot"),
        *((f"give({digit})", digit, "") for digit in "123456789"),
        ("split", "= space", msg("split evenly"), msg("Split it evenly among the heroes")),
        ("take_back", "0 backspace delete", msg("leave it"), msg("Leave it with the fallen")),
        ("move(1)", "down j", ""),
        ("move(-1)", "up k", ""),
        ("form", "tab", msg("form"), msg("Open it as a form")),
        ("submit", "enter", msg("deal out")),
    ),
    *group(
        "fold",
        "",
        ("unfold", "space right pagedown", msg("unfold")),
        ("take", "enter tab down", msg("unfold")),
        ("erase", "backspace", ""),
    ),
)
