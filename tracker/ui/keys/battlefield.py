"""The keys of the map, and of the dialog that sets the field up."""

from rules.text import msg
from tracker.ui.keys.shortcut import HELP, group

KEYS = (
    *group(
        "map",
        msg("Pointing on the map"),
        ("nudge(-1, 0)", "left", "", msg("Arrows move the selected one, or the aim")),
        ("nudge(1, 0)", "right", ""),
        ("nudge(0, 1)", "up", ""),
        ("nudge(0, -1)", "down", ""),
        # The Terminal of macOS sends Shift+↑ as a plain ↑.
        ("nudge(-5, 0)", "A shift+left", "", msg("Go five times as far")),
        ("nudge(5, 0)", "D shift+right", ""),
        ("nudge(0, 5)", "W shift+up", ""),
        ("nudge(0, -5)", "S shift+down", ""),
        ("cycle(1)", "tab j", msg("select"), msg("Select the next one, or aim at the next one or landmark")),
        ("cycle(-1)", "shift+tab k", "", msg("The same, backwards")),
        ("mark", "space", msg("mark"), msg("Mark the selected one, to place several at once")),
        ("confirm", "enter", msg("do it"), msg("Do what is shown, or else open the action menu")),
        ("form", "f", msg("form"), msg("Open it as a form")),
        ("zoom(-1)", "+ =", msg("zoom"), msg("Look closer")),
        ("zoom(1)", "-", msg("zoom"), msg("Look from farther off")),
        ("fit", "0", msg("whole field"), msg("Show the whole field")),
    ),
    *group(
        "map",
        msg("Changing the field"),
        ("move", "m", msg("move"), msg("The active one's move, by the rules; again to move away")),
        ("place", "p", msg("place"), msg("Put the selected or marked anywhere, at no cost")),
        ("area", "a", msg("aim an area"), msg("Aim whatever has a radius or a cone; again for another")),
        ("landmark", "l", msg("landmark"), msg("Name a point of the field")),
        ("zone(1)", "z", msg("zone"), msg("Make a zone that gives a condition; again for a wider one")),
        ("zone(-1)", "Z", "", msg("Make the zone narrower")),
        ("reveal", "V", msg("reveal"), msg("Hide or reveal the landmark that is pointed at")),
        ("deploy", "s", msg("set up"), msg("Set the foes, or the marked, so far from the party")),
        ("take_off", "x delete", msg("take off"), msg("Take the selected, or a landmark, off the field")),
        ("next", "n", msg("next"), msg("Start the fight, or pass the turn on")),
        ("command", ": ;", msg("command"), msg("The command line")),
        ("undo", "u ctrl+z", msg("undo"), msg("Undo a step")),
        ("redo", "U ctrl+y", msg("redo"), msg("Redo a step")),
        HELP,
        ("leave", "escape q", msg("back"), msg("Cancel, or go back to the board")),
    ),
    *group(
        "deploy",
        "",
        ("answer", "enter", msg("done")),
        ("turn(1)", "down tab", msg("direction")),
        ("turn(-1)", "up shift+tab", msg("direction")),
    ),
)
