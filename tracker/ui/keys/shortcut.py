"""A row of the table of keys, and the rows that several places share."""

from typing import NamedTuple

from rules.text import Text, msg

# The places whose keys the settings file can change. In the others, most letters are being typed.
CHANGEABLE = ("fight", "replay", "home", "watch")


class Shortcut(NamedTuple):
    """One action and its keys. `name` is that of an `action_` method, and of the settings file's entry."""

    place: str
    topic: Text
    name: str
    keys: tuple[str, ...]
    label: Text
    about: Text = ""

    @property
    def id(self) -> str | None:
        """The name by which the user can change the key. The action menu shares the fight's names."""
        return self.name if self.place in (*CHANGEABLE, "menu") else None


ShortcutSpec = tuple[str, str, Text] | tuple[str, str, Text, Text]


def group(place: str, topic: Text, *rows: ShortcutSpec) -> list[Shortcut]:
    """Make shortcuts from rows of a name, its keys, a word for the hint bar and a sentence for the help."""
    return [Shortcut(place, topic, name, tuple(keys.split()), *texts) for name, keys, *texts in rows]


DOWN = msg("select"), msg("Select the next one")
UP = msg("select"), msg("Select the one before")
# On the Russian layout, the key that gives ? and / gives a comma and a full stop.
HELP = ("help", "? f1 ,", msg("help"), msg("Help"))
SETTINGS = ("settings", "o", msg("settings"), msg("The language and the theme"))
QUIT = ("quit", "q", msg("quit"), msg("Quit; everything is already saved"))
