"""Help, made from the key tables and the action table."""

from collections.abc import Iterable, Iterator
from functools import cache

from rules.core.protocol.system import System
from rules.text import listing, msg
from tracker.language.formatter import usage
from tracker.language.grammar import by_topic
from tracker.ui.keys import Keymap, Shortcut, shown
from tracker.ui.lines import fit, paragraph, span
from tracker.ui.screens.text import TextDialog
from tracker.ui.styles import Spans

_KEY_COLUMN = 14
_NOTES = (
    msg("Beside an action: its cost, chance, expected damage (~) and chance to bring the target down (↓)."),
    msg("In the action menu, ⏎ acts, Tab opens a form, and a digit starts typing the face of a real die."),
    msg("Name a combatant by any unique start, as g2 for Goblin 2, or several as g1,g3, g*, @party or @all."),
    msg("What is not typed is rolled: roll= is the actor's die, vs= the opponent's, dmg= the damage dice."),
)


def help_screen(keymap: Keymap, table: Iterable[Shortcut], system: System | None = None) -> TextDialog:
    @cache
    def pages(width: int) -> list[Spans]:
        lines: list[Spans] = [
            ((fit(" ".join(map(shown, keymap.keys(shortcut)[:2])), _KEY_COLUMN), "key"), span(shortcut.about))
            for shortcut in table
        ]
        return lines + list(_language(system, width)) if system else lines

    return TextDialog(msg("Help"), pages)


def _language(system: System, width: int) -> Iterator[Spans]:
    for note in _NOTES:
        yield from ((), *paragraph(note, width))
    for rows in by_topic(system):
        yield from ((), (span(rows[0].topic, "title"),))
        for row in rows:
            yield from paragraph(usage(row, full=True), width, "strong", indent=4)
            yield from paragraph(listing(["  ", row.summary], ""), width, "muted", indent=2)
