"""Every key of the app, in one table. Bindings, hints, help, the palette, settings and docs come from it."""

from attrs import frozen
from textual.binding import Binding, BindingType

from rules.text import Text, msg

# The places whose keys the settings file can change. In the others, most letters are being typed.
CHANGEABLE = ("fight", "replay", "home", "watch")


@frozen
class Shortcut:
    """`name` is that of an `action_` method, and of the key in the settings file."""

    place: str
    topic: Text
    name: str
    keys: tuple[str, ...]
    label: Text
    about: Text = ""

    @property
    def id(self) -> str | None:
        """The action menu follows the fight's keys wherever it has an action of the same name."""
        return self.name if self.place in (*CHANGEABLE, "menu") else None


Row = tuple[str, str, Text] | tuple[str, str, Text, Text]


def _group(place: str, topic: Text, *rows: Row) -> list[Shortcut]:
    """A row is a name, its keys, a word for the hint bar and, to be listed in the help, a sentence."""
    return [Shortcut(place, topic, name, tuple(keys.split()), *texts) for name, keys, *texts in rows]


_DOWN = msg("select"), msg("Select the next one")
_UP = msg("select"), msg("Select the one before")
# On the Russian layout, the key that gives ? and / gives a comma and a full stop.
_HELP = ("help", "? f1 ,", msg("help"), msg("Help"))
_SETTINGS = ("settings", "o", msg("settings"), msg("House rules, language and theme"))
_QUIT = ("quit", "q", msg("quit"), msg("Quit; everything is already saved"))

KEYS = (
    *_group(
        "fight",
        msg("Playing a turn"),
        ("next", "n", msg("next"), msg("Start the fight, or pass the turn on")),
        ("act", "enter", msg("act"), msg("The active combatant's actions against the selected one")),
        ("damage", "d", msg("damage"), msg("Damage the selected or marked")),
        ("heal", "h", msg("heal"), msg("Heal the selected or marked")),
        ("condition", "c", msg("condition"), msg("Give the selected or marked a condition")),
        ("lift", "C", msg("lift"), msg("Lift a condition from the selected or marked")),
        ("hold", "w", msg("hold"), msg("Hold the turn, or resume the selected holder")),
        ("undo", "u ctrl+z", msg("undo"), msg("Undo a step")),
        ("redo", "U ctrl+y", msg("redo"), msg("Redo a step")),
        ("command", ": ;", msg("command"), msg("The command line")),
        ("palette", "p ctrl+p", msg("all actions"), msg("Find any action")),
    ),
    *_group(
        "fight",
        msg("The combatants"),
        ("down", "down j right", *_DOWN),
        ("up", "up k left", *_UP),
        ("mark", "space", msg("mark"), msg("Mark the selected one, to hit several at once")),
        ("clear", "escape", msg("clear"), msg("Clear the marks")),
        ("add", "a", msg("add"), msg("Add from the library, or someone new")),
        ("edit", "e", msg("sheet"), msg("Edit the selected one's sheet")),
        ("inspect", "i", msg("inspect"), msg("The selected one's whole status")),
        ("remove", "x delete", msg("remove"), msg("Remove the selected or marked")),
    ),
    *_group(
        "fight",
        msg("Looking back and ahead"),
        ("log_back", "pageup", msg("earlier"), msg("Scroll the log back")),
        ("log_on", "pagedown", msg("later"), msg("Scroll the log on")),
        ("replay", "r", msg("replay"), msg("Replay, search the log, or amend a step")),
        ("branches", "b", msg("branches"), msg("The tree of branches")),
        ("forecast", "f", msg("forecast"), msg("Forecast the fight")),
    ),
    *_group(
        "fight",
        msg("The tracker"),
        _SETTINGS,
        ("theme", "t", msg("theme"), msg("Switch between the light and dark themes")),
        ("home", "H", msg("home"), msg("Go to the home screen")),
        _HELP,
        _QUIT,
    ),
    *_group(
        "menu",
        msg("In the action menu"),
        ("act", "enter", msg("do it"), msg("Do the highlighted action")),
        ("down", "down j", msg("action")),
        ("up", "up k", msg("action")),
        ("page_down", "pagedown", ""),
        ("page_up", "pageup", ""),
        ("next_target", "right", msg("target"), msg("Aim at the next one")),
        ("previous_target", "left", msg("target")),
        *((f"type('{digit}')", digit, msg("real die")) for digit in "123456789"),
        ("form", "tab", msg("form"), msg("Open it as a form")),
        ("command", ": ;", msg("command"), msg("Go on in the command line")),
        ("close", "escape", msg("cancel")),
    ),
    *_group(
        "line",
        msg("On the command line"),
        ("submit", "enter", msg("done")),
        ("complete(1)", "tab", "", msg("Complete the word; again for another")),
        ("complete(-1)", "shift+tab", ""),
        ("recall(1)", "up", msg("recall"), msg("Recall an earlier line")),
        ("recall(-1)", "down", ""),
        ("form", "ctrl+o", msg("form"), msg("Open it as a form")),
        ("close", "escape", msg("cancel")),
    ),
    *_group(
        "replay",
        msg("Moving through the fight"),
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
    ),
    *_group(
        "replay",
        msg("Finding a step"),
        ("down", "down j", *_DOWN),
        ("up", "up k", *_UP),
        ("filter", "f", msg("filter"), msg("Only the steps of the selected one, or all again")),
        ("search", "/ .", msg("search"), msg("Search the log")),
    ),
    *_group(
        "replay",
        msg("Changing the past"),
        ("play_on", "p", msg("play on"), msg("Go on playing from this moment, on a new branch")),
        ("amend", "e", msg("amend"), msg("Amend this step")),
        ("drop", "x delete", msg("drop"), msg("Drop this step")),
    ),
    *_group(
        "replay",
        msg("The tracker"),
        _HELP,
        ("leave", "escape q r", msg("leave"), msg("Leave the replay, changing nothing")),
    ),
    *_group(
        "home",
        msg("Encounters"),
        ("open", "enter", msg("open"), msg("Open what is selected")),
        ("down", "down j", *_DOWN),
        ("up", "up k", *_UP),
        ("new", "n", msg("new"), msg("A new encounter")),
        ("carry", "p", msg("same party"), msg("A new encounter with the selected one's party")),
        ("rename", "r", msg("rename"), msg("Rename the selected encounter")),
        ("duplicate", "c", msg("copy"), msg("Duplicate the selected encounter")),
        ("delete", "x delete", msg("delete"), msg("Delete the selected encounter")),
        ("restore", "u", msg("restore"), msg("Restore a deleted encounter")),
    ),
    *_group("home", msg("The tracker"), _SETTINGS, _HELP, _QUIT),
    *_group("watch", "", _QUIT),
    *_group("dialog", "", ("close", "escape", msg("cancel"))),
    *_group("ask", "", ("answer", "enter", msg("done"))),
    *_group(
        "picker",
        "",
        ("choose", "enter", msg("choose")),
        ("list('cursor_down')", "down tab", msg("select")),
        ("list('cursor_up')", "up shift+tab", msg("select")),
        ("list('page_down')", "pagedown", ""),
        ("list('page_up')", "pageup", ""),
    ),
    *_group(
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
    *_group("field", "", ("complete", "tab", msg("complete"))),
    *_group("tick", "", ("toggle_button", "space", msg("tick"))),
    *_group("dropdown", "", ("show_overlay", "space", msg("choose"))),
    *_group(
        "form",
        "",
        ("submit", "enter", msg("done")),
        ("move(1)", "tab", msg("next field")),
        ("move(-1)", "shift+tab", ""),
        ("move_row(1)", "down", ""),
        ("move_row(-1)", "up", ""),
        ("suggest", "ctrl+n", msg("suggest")),
    ),
    *_group(
        "sheet",
        "",
        ("to_entries", "f2", msg("weapons, skills")),
        ("remove_entry", "delete", msg("remove")),
    ),
)


def shortcuts(*places: str) -> list[Shortcut]:
    return [shortcut for shortcut in KEYS if shortcut.place in places]


def bindings(place: str) -> list[BindingType]:
    """The `BINDINGS` of the screen or widget that has this place's `action_` methods."""
    return [Binding(key_list(one.keys), one.name, id=one.id) for one in shortcuts(place)]


def key_list(keys: tuple[str, ...]) -> str:
    """Keys as Textual takes them. It would read an empty list as “keep the usual keys”."""
    return ",".join("comma" if key == "," else key for key in keys) or "no_key"
