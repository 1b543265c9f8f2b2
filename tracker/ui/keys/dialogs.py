"""The keys of the dialogs that every screen uses."""

from rules.text import msg
from tracker.ui.keys.shortcut import group

KEYS = (
    *group("dialog", "", ("close", "escape", msg("cancel"))),
    *group("ask", "", ("answer", "enter", msg("done"))),
    *group("die", "", ("roll_the_rest", "tab", msg("have the rest rolled"))),
    *group(
        "picker",
        "",
        ("choose", "enter", msg("choose")),
        ("list('cursor_down')", "down tab", msg("select")),
        ("list('cursor_up')", "up shift+tab", msg("select")),
        ("list('page_down')", "pagedown", ""),
        ("list('page_up')", "pageup", ""),
    ),
    *group(
        "rules",
        msg("On the rules screen"),
        ("put_back", "f8", "", msg("Put back what the book has, or remove what it lacks")),
        ("keep", "ctrl+s", msg("keep as a book"), msg("Keep these rules as a book for new encounters")),
    ),
    *group("help", "", ("in_full", "tab", msg("all options"))),
    *group(
        "text",
        "",
        ("accept", "enter", msg("accept")),
        ("close", "escape q ?", msg("close")),
        ("line(1)", "down j", msg("scroll")),
        ("line(-1)", "up k", msg("scroll")),
        ("page(1)", "pagedown space", msg("page")),
        ("page(-1)", "pageup", msg("page")),
        ("top", "home", ""),
        ("bottom", "end", ""),
    ),
)
