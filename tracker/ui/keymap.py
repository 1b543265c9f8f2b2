"""The keys as this user has them: the settings' changes to the table, and the Russian layout."""

import re
from functools import cache

from textual.binding import Binding
from textual.events import Key

from rules.text import Text, fold, listing, msg
from tracker.storage.settings import Settings
from tracker.ui.keys.shortcut import CHANGEABLE, Shortcut
from tracker.ui.keys.table import BY_NAME, key_list, shortcuts

# The key as shown, what it does, and the key that a click on it presses.
Hint = tuple[Text, Text, str]

QUIT_KEYS = ("ctrl+q", "ctrl+c")
_TO_LATIN = str.maketrans(
    "йцукенгшщзхъфывапролджэячсмитьбюЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭЯЧСМИТЬБЮёЁ",
    "qwertyuiop[]asdfghjkl;'zxcvbnm,.QWERTYUIOP{}ASDFGHJKL:\"ZXCVBNM<>`~",
)
_OTHER_NAMES = {"esc": "escape", "return": "enter", "del": "delete", " ": "space"}
_TYPING = "enter|escape|tab|space|backspace"
_MOVING = "delete|insert|home|end|(page)?(up|down)|left|right|f[1-9]|f1[0-2]"
_MODIFIERS = r"(alt\+)?(ctrl\+)?(shift\+)?"
_KEY = rf"\S|{_MODIFIERS}({_TYPING}|{_MOVING}|\w)"
# An ordinary terminal sends any other combination as some other key: Ctrl+H as Backspace, Ctrl+I as Tab,
# Ctrl+M as Enter, and Alt+B and Alt+F as a move by a word.
_SENT_AS_ITSELF = (
    rf"\S|{_TYPING}|shift\+tab|{_MODIFIERS}({_MOVING})"
    r"|ctrl\+(?![him])[a-z]|alt\+(?![bf])[a-z\d]|alt\+shift\+[a-z]"
)
_MODIFIER_ALONE = re.compile(r"((left|right)_(shift|control|alt|super|hyper|meta)|iso_level\d_shift|_lock)$")
_SHOWN: dict[str, Text] = {
    "space": msg("Space"),
    "delete": "Del",
    "enter": "⏎",
    "escape": "Esc",
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
    "pageup": "PgUp",
    "pagedown": "PgDn",
}
# A fight cannot be played without these, so none loses its key unasked. The palette has all the others.
_ESSENTIAL = """
    next act damage heal condition lift hold undo redo command palette down up mark clear add edit inspect
    remove log_back log_on replay branches forecast settings theme home help quit step_back step_on turn_back
    turn_on round_back round_on first last play faster slower filter search play_on amend drop leave open new
    carry rename duplicate delete restore
"""


def key_of(event: Key) -> str:
    """Spell a key as the table does, whichever layout it was pressed in."""
    printable = event.character if event.is_printable and event.character != " " else None
    return (
        printable if printable and "ctrl+" not in event.key and "alt+" not in event.key else event.key
    ).translate(_TO_LATIN)


def is_modifier(event: Key) -> bool:
    """Say whether a key is only Shift or the like, which some terminals report by itself."""
    return bool(_MODIFIER_ALONE.search(event.key))


@cache
def binding_name(key: str) -> str:
    """Return Textual's name for a key of the table, such as `question_mark`."""
    return next(iter(Binding.make_bindings([(key_list((key,)), "")]))).key


def shown(key: str) -> Text:
    if key.startswith("shift+"):
        return listing(["Shift", shown(key.removeprefix("shift+"))], "+")
    return key if len(key) == 1 else _SHOWN.get(key) or key.title()


def paired(first: Hint, second: Hint) -> Hint:
    """Join the hints of two opposite keys into one."""
    return listing([first[0], second[0]], ""), *second[1:]


class Keymap:
    """The table of keys with the changes that the user's settings make to it."""

    def __init__(self, settings: Settings) -> None:
        self._changed: dict[str | None, tuple[str, ...]] = {}
        names = list(dict.fromkeys(shortcut.name for shortcut in shortcuts(*CHANGEABLE)))
        for name, value in settings.keys.items():
            settings.require_known(name, name, names)
            keys = value if isinstance(value, list) else [value]
            self._changed[fold(name)] = tuple(_checked(settings, name, key) for key in keys)
        for name in settings.keys:
            self._make_room_for(settings, name)

    @property
    def changes(self) -> dict[str, str]:
        """The user's own keys, in the form that `App.set_keymap` takes."""
        return {str(name): key_list(keys) for name, keys in self._changed.items()}

    def keys(self, shortcut: Shortcut) -> tuple[str, ...]:
        return self._changed.get(shortcut.id, shortcut.keys)

    def hint(self, place: str, name: str, label: Text = "") -> Hint:
        shortcut = BY_NAME[place, name]
        key = next(iter(self.keys(shortcut)), "")
        return shown(key), label or shortcut.label, key

    def _make_room_for(self, settings: Settings, name: str) -> None:
        """Take the user's key from any minor shortcut that has it, or refuse it if an essential one does."""
        own, chosen = self._changed[fold(name)], set(map(fold, settings.keys))
        for other in shortcuts(*(place for place in CHANGEABLE if (place, fold(name)) in BY_NAME)):
            clash = next((key for key in own if key in self.keys(other)), None)
            if clash and other.name not in chosen and other.name not in _ESSENTIAL.split():
                self._changed[other.id] = tuple(key for key in self.keys(other) if key not in own)
            elif clash and other.name != fold(name):
                problem = msg(
                    "“{key}” is already the key for “{action}”. Give that another.",
                    key=clash,
                    action=other.name,
                )
                raise settings.mistake(name, problem)


def _checked(settings: Settings, name: str, typed: object) -> str:
    written = str(typed)
    *modifiers, last = [written] if len(written) == 1 else written.lower().replace(" ", "").split("+")
    key = "+".join([*sorted(modifiers), _OTHER_NAMES.get(last, last)]).translate(_TO_LATIN)
    if not isinstance(typed, str) or not re.fullmatch(_KEY, key):
        problem = msg('“{typed}” is not a key. Write one like "n", "space" or "ctrl+n".', typed=written)
    elif key in QUIT_KEYS and fold(name) != "quit":
        problem = msg("“{typed}” always quits. Choose another key.", typed=written)
    elif not re.fullmatch(_SENT_AS_ITSELF, key):
        problem = msg("Most terminals cannot tell “{typed}” from another key. Choose another.", typed=written)
    else:
        return key
    raise settings.mistake(name, problem)
