"""The keys of the players' pages."""

from rules.text import msg
from tracker.ui.keys.shortcut import group

KEYS = (
    *group(
        "phones",
        "",
        ("select(1)", "down j right tab", msg("whose")),
        ("select(-1)", "up k left shift+tab", msg("whose")),
        ("replace_key", "r", msg("new key")),
        ("switch_requests", "a", msg("requests")),
        ("switch_host", "n", msg("network")),
        ("stop", "s", msg("stop")),
        ("close", "escape enter q W", msg("close")),
    ),
    # They work in the middle of a typed line, so none of them is a letter or one of a field's own keys.
    *group(
        "request",
        msg("When a phone has sent a request"),
        ("request('accept')", "f2 ctrl+g", msg("accept"), msg("Accept it")),
        ("request('change')", "f3 ctrl+t", msg("change"), msg("Change it in a form")),
        ("request('decline')", "f4 ctrl+r", msg("decline"), msg("Decline it")),
    ),
)
