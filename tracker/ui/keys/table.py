"""Every key of the app, in one table. Bindings, hints, help, the palette, settings and docs come from it."""

from textual.binding import Binding, BindingType

from tracker.ui.keys import battlefield, dialogs, fight, forecast, forms, home, phones, replay, sheet, watch
from tracker.ui.keys.shortcut import Shortcut

KEYS = tuple(
    key
    for area in (fight, replay, home, watch, forms, sheet, dialogs, battlefield, forecast, phones)
    for key in area.KEYS
)


def shortcuts(*places: str) -> list[Shortcut]:
    return [shortcut for shortcut in KEYS if shortcut.place in places]


def bindings(place: str) -> list[BindingType]:
    """The `BINDINGS` of the screen or widget that has this place's `action_` methods."""
    return [Binding(key_list(one.keys), one.name, id=one.id) for one in shortcuts(place)]


def key_list(keys: tuple[str, ...]) -> str:
    """Keys as Textual takes them. It would read an empty list as “keep the usual keys”."""
    return ",".join("comma" if key == "," else key for key in keys) or "no_key"
