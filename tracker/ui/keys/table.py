"""Every key of the app, in one table. Bindings, hints, help, the palette, settings and docs come from it."""

from textual.binding import Binding, BindingType

from rules.core.model.state import State
from rules.core.protocol.system import system_of
from tracker.ui.keys import battlefield, dialogs, fight, forecast, forms, home, phones, replay, sheet, watch
from tracker.ui.keys.shortcut import Shortcut

KEYS = tuple(
    key
    for area in (fight, replay, home, watch, forms, sheet, dialogs, battlefield, forecast, phones)
    for key in area.KEYS
)
BY_NAME = {(shortcut.place, shortcut.name): shortcut for shortcut in KEYS}


def shortcuts(*places: str) -> list[Shortcut]:
    return [shortcut for place in places for shortcut in KEYS if shortcut.place == place]


def shortcuts_of_use(state: State, *places: str) -> list[Shortcut]:
    """List the shortcuts of some places, less those for which an encounter's rules have no use."""
    system = system_of(state)
    has = {"check": any(row.for_groups for row in system.actions.values()), "auto": system.tactic}
    return [shortcut for shortcut in shortcuts(*places) if has.get(shortcut.name, True)]


def bindings(place: str) -> list[BindingType]:
    """Make Textual's bindings for the keys of a place."""
    return [Binding(key_list(one.keys), one.name, id=one.id) for one in shortcuts(place)]


def key_list(keys: tuple[str, ...]) -> str:
    """Write keys as Textual takes them. It would read an empty list as “keep the usual keys”."""
    return ",".join("comma" if key == "," else key for key in keys) or "no_key"
