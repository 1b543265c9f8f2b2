"""Help, made from the table of keys and the action table."""

from collections.abc import Iterator
from functools import cache
from itertools import groupby, zip_longest

from rules.core.definitions.wording import about_the_action
from rules.core.model.state import State
from rules.core.protocol.system import system_of
from rules.core.syntax.usage import usage
from rules.text import listing, msg
from tracker.language.grammar import by_topic
from tracker.ui.dialogs.text import TextDialog
from tracker.ui.keymap import Hint, shown
from tracker.ui.keys.table import shortcuts, shortcuts_of_use
from tracker.ui.lines import fit, fitted, paragraph, wrap
from tracker.ui.styles import Spans

_TWO_COLUMNS = 110
_KEY_COLUMN = 14
_MANUAL = msg("The manual is in the project's folder: docs/guide.md")
_SIGNS = (
    ("▶ › ●", msg("Has the turn; is selected; is marked")),
    ("✓ ‖ ✗", msg("Has acted; holds the turn; is down")),
    ("~4 ↓10%", msg("Expected damage; the chance to bring the target down")),
    ("↓ ↑", msg("On a frame: there is more below, or above")),
    ("● ▲ ▲2", msg("On the map: a hero; anyone else; two in one spot")),
    ("↑3", msg("After a skill: its progress towards the next rank")),
    ("▸ • ⚑", msg("A mob; within reach; a reminder or an arrival")),
    ("◎ ◎5 !", msg("Would be hit; the area catches five; friends among them")),
)
_NOTES = (
    msg("In the action menu, letters narrow the list, and a digit starts typing the face of a real die."),
    msg("Name a combatant by any unique start, as g2 for Goblin 2, or several as g1,g3, g*, @party or @all."),
    msg("What is not typed is rolled: roll= is the actor's die, vs= the opponent's, dmg= the damage dice."),
)


class HelpDialog(TextDialog, keys="help"):
    """Lists the keys of some screens and, given an encounter, its commands. Rare options wait for Tab."""

    WIDTH = 132

    def __init__(self, *places: str, state: State | None = None) -> None:
        lines = cache(self._lines)
        super().__init__(msg("Help"), lambda width: lines(width, self._in_full))
        self._places, self._state, self._in_full = places, state, False

    def hints(self) -> list[Hint]:
        more = self.hint("in_full", msg("usual options") if self._in_full else "")
        *moving, close = super().hints()
        return [*moving, *([more] if self._state else []), close]

    def action_in_full(self) -> None:
        self._in_full = not self._in_full

    def _lines(self, width: int, in_full: bool) -> list[Spans]:
        commands = self._commands(self._state, width, in_full) if self._state else ()
        return [*paragraph(self.tr(_MANUAL), width, "muted"), *self._keys(width), *commands]

    def _keys(self, width: int) -> list[Spans]:
        if width < _TWO_COLUMNS:
            return list(self._key_column(width))[1:]
        lines = list(self._key_column(width // 2 - 2))
        middle = min(
            (row for row, line in enumerate(lines) if not line), key=lambda row: abs(2 * row - len(lines))
        )
        return _side_by_side(lines[1:middle], lines[middle + 1 :], width)

    def _key_column(self, width: int) -> Iterator[Spans]:
        keys_here = shortcuts_of_use(self._state, *self._places) if self._state else shortcuts(*self._places)
        explained = (shortcut for shortcut in keys_here if shortcut.about)
        keys_of = self.tracker.keymap.keys
        topics = [
            (topic, [(self.tr(listing(map(shown, keys_of(one)[:2]), " ")), one.about) for one in group])
            for topic, group in groupby(explained, lambda shortcut: shortcut.topic)
        ]
        if "home" not in self._places:
            topics.insert(1, (msg("Signs"), list(_SIGNS)))
        for topic, rows in topics:
            yield from ((), ((self.tr(topic), "title"),))
            for keys, about in rows:
                for index, line in enumerate(wrap(self.tr(about), width - _KEY_COLUMN)):
                    yield (fit("" if index else keys, _KEY_COLUMN), "key"), (line, "plain")

    def _commands(self, state: State, width: int, in_full: bool) -> Iterator[Spans]:
        yield from ((), ((self.tr(msg("Good to know")), "title"),))
        for note in _NOTES:
            yield from paragraph(f"· {self.tr(note)}", width, indent=2)
        for rows in by_topic(system_of(state)):
            yield from ((), ((self.tr(rows[0].topic), "title"),))
            for row in rows:
                summary = about_the_action(state, row) or row.summary
                yield from _command(self.tr(summary), self.tr(usage(row, full=in_full)), width)


def _command(summary: str, written: str, width: int) -> list[Spans]:
    """Draw a command's usage and summary, side by side where there is room."""
    if width < _TWO_COLUMNS:
        return [*paragraph(written, width, "strong", 4), *paragraph(f"  {summary}", width, "muted", 2)]
    return _side_by_side(
        paragraph(written, width // 2 - 2, "strong", 2), paragraph(summary, width // 2), width
    )


def _side_by_side(left: list[Spans], right: list[Spans], width: int) -> list[Spans]:
    return [(*fitted(one, width // 2), *other) for one, other in zip_longest(left, right, fillvalue=())]
