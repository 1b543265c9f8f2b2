"""The keys of the players' pages."""

from rules.text import msg
from tracker.ui.keys.shortcut import group

KEYS = (
    *group(
        "phones",
        "",
        ("select(1)", "down j right tab", msg("whose"), msg("Show another page's code")),
        ("select(-1)", "up k left shift+tab", msg("whose")),
        ("replace_key", "r", msg("new address"), msg("Give that page a new address")),
        ("switch_requests", "a", msg("requests"), msg("Let lawful actions through, or make them wait")),
        ("switch_host", "n", msg("network"), msg("Move to another of this machine's addresses")),
        ("stop", "s", msg("stop"), msg("Stop listening")),
        ("close", "escape enter q W", msg("close"), msg("Go back to the board, with the pages on")),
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
