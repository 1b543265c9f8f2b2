"""A whole sheet to read, with the game master's notes."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import zip_longest

from attrs import evolve
from rich.cells import cell_len

from rules.core.commands.sheet import ABOUT, HP, SIDE
from rules.core.model.combatant import SIDES, Combatant
from rules.core.model.state import State
from rules.core.protocol.sheet import EntryLine
from rules.core.protocol.system import sheet_for
from rules.core.protocol.views import Row
from rules.text import Text, dotted, msg, word_for
from tracker.present.summaries import badges_of
from tracker.present.terms import describe_condition, hit_points
from tracker.ui.command_runner import CommandRunner
from tracker.ui.dialogs.text import TextDialog
from tracker.ui.lines import Translate, fit, paragraph, wrap
from tracker.ui.sheet.layout import attribute_grid, detail_tone, flowed, summary_lines
from tracker.ui.styles import Spans


class SheetViewer(TextDialog):
    WIDTH = 100


def open_viewer(runner: CommandRunner, who: Combatant) -> None:
    state, tr = runner.session.state, runner.screen.tr
    runner.app.open(SheetViewer(who.name, cache(lambda width: list(_lines(tr, state, who, width)))))


def _lines(tr: Translate, state: State, who: Combatant, width: int) -> Iterator[Spans]:
    sheet = sheet_for(state, who)
    yield from flowed(tr, [Row(HP.title, hit_points(who)), Row(SIDE.title, word_for(who.side, SIDES))], width)
    # The conditions are told in full below, and need no badges.
    if badges := dotted(*(badge.text for badge in badges_of(state, evolve(who, conditions=())))):
        yield from paragraph(tr(badges), width, "warning")
    for condition in who.conditions:
        yield from paragraph(tr(describe_condition(state, condition)), width, "warning", indent=2)
    if sheet.attributes:
        yield _heading(tr, msg("Attributes"), "", width)
    yield from attribute_grid(tr, sheet.attributes).lines
    yield from summary_lines(tr, sheet, width)
    for section in sheet.sections:
        if section.lines or section.note:
            yield _heading(tr, section.title, section.note, width)
            yield from _table(tr, list(section.flattened()), width)
    if who.about:
        yield _heading(tr, ABOUT.title, "", width)
        for note in who.about.splitlines():
            yield from paragraph(tr(note), width, indent=2)


def _heading(tr: Translate, title: Text, note: Text, width: int) -> Spans:
    left, right = f"{tr(title)} ", f" {tr(note)}" if note else ""
    return (left, "title"), ("─" * (width - cell_len(left + right) - 1), "frame"), (right, "muted")


def _table(tr: Translate, lines: Sequence[tuple[int, EntryLine]], width: int) -> Iterator[Spans]:
    names = ["  " * depth + tr(line.name) for depth, line in lines]
    name_width = min(max(map(cell_len, names), default=0), width // 3)
    value_width = min(max((cell_len(tr(line.value)) for _, line in lines), default=0), width // 3)
    for name, (_, line) in zip(names, lines, strict=True):
        widths = name_width, value_width, width - name_width - value_width - 5
        cells = map(wrap, (name, tr(line.value), tr(line.detail)), widths)
        for first, value, detail in zip_longest(*cells, fillvalue=""):
            yield (
                (fit(first, name_width + 2), "muted" if line.tone == "muted" else "plain"),
                (fit(value, value_width + 2), "strong"),
                (detail, detail_tone(line)),
            )
