"""Players' sheets as one HTML file that needs nothing else, with a sheet of A4 for each."""

from collections.abc import Sequence
from functools import partial
from textwrap import wrap

from jinja2 import Environment, PackageLoader, StrictUndefined

from rules.text import Text, listing
from tracker.handouts import headings
from tracker.handouts.player_sheet import PlayerSheet
from tracker.i18n import Language

# In points: the sizes of type to try, and what can be printed of a sheet of A4.
_SIZES = [tenths / 10 for tenths in range(95, 54, -1)]
_WIDTH, _HEIGHT = 527, 773
# In ems: a letter of a wide typeface, a line, and the room around a table's cell.
_LETTER, _LINE, _CELL_SIDES, _CELL_ENDS = 0.58, 1.25, 0.9, 0.38
# The heights of the name, of a heading, and of an attribute's box without its lines.
_NAME, _HEADING, _BOX = 4, 2.8, 3.2
_LONG_SECTION = 6
# The shares of a table's width that its columns take.
_SECTION, _ACTION = (0.34, 0.2, 0.46), (0.25, 0.1, 0.12, 0.17, 0.36)


def html_page(sheets: Sequence[PlayerSheet], language: Language) -> str:
    templates = Environment(
        loader=PackageLoader("tracker.handouts"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["tr"] = language.tr
    return templates.get_template("sheet.html").render(
        heroes=sheets,
        language=language.code,
        headings=headings,
        long_section=_LONG_SECTION,
        type_size=partial(_type_size, language),
    )


def _type_size(language: Language, hero: PlayerSheet) -> float:
    """Choose a type size that keeps a long sheet on one page, for as long as it stays readable."""
    return next(
        (size for size in _SIZES if _height(language, hero, _WIDTH / size) * size <= _HEIGHT), _SIZES[-1]
    )


def _height(language: Language, hero: PlayerSheet, width: float) -> float:
    """Estimate a sheet's height in ems. It errs on the tall side, since the page cannot measure itself."""

    def row(cells: Sequence[Text], shares: Sequence[float], width: float) -> float:
        letters = (max(1, int((width * share - _CELL_SIDES) / _LETTER)) for share in shares)
        lines = (len(wrap(language.tr(cell), most)) for cell, most in zip(cells, letters, strict=True))
        return max(1, *lines) * _LINE + _CELL_ENDS

    sheet = hero.sheet
    # The sections stand in two columns, and only a long one can be split between them.
    blocks: list[float] = []
    for section in sheet.sections:
        lines = [
            row((line.name, line.value, line.detail), _SECTION, width * 0.48)
            for _, line in section.flattened()
        ]
        blocks += [_HEADING, *lines] if len(lines) > _LONG_SECTION else [_HEADING + sum(lines)]
    columns = min(max(sum(blocks[:cut]), sum(blocks[cut:])) for cut in range(len(blocks) + 1))
    facts = listing([part for fact in hero.facts for part in (fact.label, fact.text)], ":  ")
    boxes = _BOX + _LINE * max(
        (len(stat.parameters) + 2 * bool(stat.gives) for stat in sheet.attributes), default=0
    )
    notes = (facts, sheet.turn, headings.ABOUT_ROLLS)
    return (
        _NAME
        + boxes * (1 + len(sheet.attributes) // 6)
        + columns
        + _HEADING
        + sum(row(cells, _ACTION, width) for cells in (headings.ACTION_COLUMNS, *hero.actions))
        + sum(row([note], [0.9], width) for note in notes)
    )
