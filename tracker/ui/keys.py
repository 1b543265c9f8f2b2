"""The keys, as data: their defaults, the user's changes to them, and the Russian layout."""

import re
from collections.abc import Iterable, Mapping, Sequence

from attrs import frozen
from textual.events import Key

from rules.text import Text, fold, msg
from tracker.i18n import tr
from tracker.storage.settings import Settings

_TO_LATIN = str.maketrans(
    "йцукенгшщзхъфывапролджэячсмитьбюЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭЯЧСМИТЬБЮёЁ",
    "qwertyuiop[]asdfghjkl;'zxcvbnm,.QWERTYUIOP{}ASDFGHJKL:\"ZXCVBNM<>`~",
)
_NAMED = "enter|escape|tab|space|backspace|delete|insert|home|end|(page)?(up|down)|left|right|f[1-9]|f1[0-2]"
_VALID = re.compile(rf"\S|((ctrl|alt|shift)\+)*({_NAMED})|((ctrl|alt)\+)+(shift\+)?\w")
_SHOWN = {
    "enter": "⏎",
    "escape": "Esc",
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
    "pageup": "PgUp",
    "pagedown": "PgDn",
}


@frozen
class Shortcut:
    """`name` is that of a screen's `action_` method, and of the key in the settings file."""

    name: str
    keys: tuple[str, ...]
    label: Text
    about: Text = ""


def _table(*rows: tuple[str, str, Text] | tuple[str, str, Text, Text]) -> tuple[Shortcut, ...]:
    return tuple(Shortcut(name, tuple(keys.split()), *texts) for name, keys, *texts in rows)


_SELECTING = (
    ("down", "down j", msg("select"), msg("Select the next one")),
    ("up", "up k", msg("select"), msg("Select the one before")),
)
# On the Russian layout, the key that gives ? and / gives a comma and a full stop.
_HELP = ("help", "? f1 ,", msg("help"), msg("Help"))
_SETTINGS = ("settings", "o", msg("settings"), msg("House rules, language and theme"))
_QUIT = ("quit", "q", msg("quit"), msg("Quit; everything is already saved"))

FIGHT = _table(
    ("next", "n", msg("next"), msg("Start the fight, or pass the turn on")),
    ("act", "enter", msg("act"), msg("The active combatant's actions against the selected one")),
    ("damage", "d", msg("damage"), msg("Damage the selected or marked")),
    ("heal", "h", msg("heal"), msg("Heal the selected or marked")),
    ("condition", "c", msg("condition"), msg("Give the selected or marked a condition")),
    ("lift", "C", msg("lift"), msg("Lift a condition from the selected or marked")),
    ("undo", "u ctrl+z", msg("undo"), msg("Undo a step")),
    ("redo", "U ctrl+y", msg("redo"), msg("Redo a step")),
    ("add", "a", msg("add"), msg("Add from the library, or someone new")),
    ("edit", "e", msg("sheet"), msg("Edit the selected one's sheet")),
    ("inspect", "i", msg("inspect"), msg("The selected one's whole status")),
    ("remove", "x delete", msg("remove"), msg("Remove the selected or marked")),
    ("hold", "w", msg("hold"), msg("Hold the turn, or resume the selected holder")),
    ("down", "down j right", *_SELECTING[0][2:]),
    ("up", "up k left", *_SELECTING[1][2:]),
    ("mark", "space", msg("mark"), msg("Mark the selected one, to hit several at once")),
    ("clear", "escape", msg("clear"), msg("Clear the marks")),
    ("command", ": ;", msg("command"), msg("The command line")),
    ("palette", "p ctrl+p", msg("all actions"), msg("Find any action")),
    ("log_back", "pageup", msg("earlier"), msg("Scroll the log back")),
    ("log_on", "pagedown", msg("later"), msg("Scroll the log on")),
    ("replay", "r", msg("replay"), msg("Replay, search the log, or amend a step")),
    ("branches", "b", msg("branches"), msg("The tree of branches")),
    ("forecast", "f", msg("forecast"), msg("Forecast the fight")),
    _SETTINGS,
    ("theme", "t", msg("theme"), msg("Switch between the light and dark themes")),
    ("home", "H", msg("home"), msg("Go to the home screen")),
    _HELP,
    _QUIT,
)
REPLAY = _table(
    ("step_back", "left h", msg("back"), msg("One step back")),
    ("step_on", "right l", msg("step"), msg("One step on")),
    ("turn_back", "[", msg("turn"), msg("One turn back")),
    ("turn_on", "]", msg("turn"), msg("One turn on")),
    ("round_back", "{ pageup", msg("round"), msg("One round back")),
    ("round_on", "} pagedown", msg("round"), msg("One round on")),
    ("first", "home g", msg("first"), msg("To the very start")),
    ("last", "end G", msg("last"), msg("To the last step")),
    ("play", "space", msg("play"), msg("Play or pause")),
    ("faster", "+ =", msg("faster"), msg("Play faster")),
    ("slower", "-", msg("slower"), msg("Play slower")),
    *_SELECTING,
    ("filter", "f", msg("filter"), msg("Only the steps of the selected one, or all again")),
    ("search", "/ .", msg("search"), msg("Search the log")),
    ("play_on", "p", msg("play on"), msg("Go on playing from this moment, on a new branch")),
    ("amend", "e", msg("amend"), msg("Amend this step")),
    ("drop", "x delete", msg("drop"), msg("Drop this step")),
    _HELP,
    ("leave", "escape q r", msg("leave"), msg("Leave the replay, changing nothing")),
)
HOME = _table(
    ("open", "enter", msg("open"), msg("Open what is selected")),
    *_SELECTING,
    ("new", "n", msg("new"), msg("A new encounter")),
    ("carry", "p", msg("same party"), msg("A new encounter with the selected one's party")),
    ("rename", "r", msg("rename"), msg("Rename the selected encounter")),
    ("duplicate", "c", msg("copy"), msg("Duplicate the selected encounter")),
    ("delete", "x delete", msg("delete"), msg("Delete the selected encounter")),
    ("restore", "u", msg("restore"), msg("Restore a deleted encounter")),
    _SETTINGS,
    _HELP,
    _QUIT,
)
WATCH = _table(_QUIT)
_TABLES = (FIGHT, REPLAY, HOME, WATCH)


def key_of(event: Key) -> str:
    """A key as the tables spell it, whichever layout it was pressed in."""
    printable = event.character if event.is_printable and event.character != " " else None
    return (
        printable if printable and "ctrl+" not in event.key and "alt+" not in event.key else event.key
    ).translate(_TO_LATIN)


def shown(key: str) -> str:
    if key == "space":
        return tr(msg("Space"))
    return key if len(key) == 1 else _SHOWN.get(key) or key.title()


class Keymap:
    def __init__(self, settings: Settings) -> None:
        self._changed: dict[str, tuple[str, ...]] = {}
        names = list(dict.fromkeys(shortcut.name for table in _TABLES for shortcut in table))
        for name, value in settings.keys.items():
            settings.require_known(name, name, names)
            self._changed[fold(name)] = tuple(_checked(settings, name, value))
        for name in settings.keys:
            self._refuse_clashes(settings, name)

    def keys(self, shortcut: Shortcut) -> tuple[str, ...]:
        return self._changed.get(shortcut.name, shortcut.keys)

    def actions(self, table: Iterable[Shortcut]) -> Mapping[str, str]:
        return {key: shortcut.name for shortcut in table for key in self.keys(shortcut)}

    def _refuse_clashes(self, settings: Settings, name: str) -> None:
        own = self._changed[fold(name)]
        for table in _TABLES:
            others = [shortcut for shortcut in table if shortcut.name != fold(name)]
            for other in others if len(others) < len(table) else ():
                if clash := next((key for key in own if key in self.keys(other)), None):
                    problem = msg(
                        "“{key}” is already the key for “{action}”. Give that another.",
                        key=clash,
                        action=other.name,
                    )
                    raise settings.mistake(name, problem)


def _checked(settings: Settings, name: str, value: object) -> Iterable[str]:
    keys: Sequence[object] = value if isinstance(value, list) else [value]
    for key in keys:
        spelt = str(key) if len(str(key)) == 1 else str(key).lower().replace(" ", "")
        spelt = {"esc": "escape", "return": "enter", "del": "delete", " ": "space"}.get(
            spelt, spelt
        ).translate(_TO_LATIN)
        if not isinstance(key, str) or not _VALID.fullmatch(spelt):
            raise settings.mistake(
                name, msg('“{typed}” is not a key. Write one like "n", "space" or "ctrl+n".', typed=str(key))
            )
        yield spelt
