"""Players' sheets as one HTML file that needs nothing else, with a sheet of A4 for each."""

from collections.abc import Sequence

from jinja2 import Environment, PackageLoader, StrictUndefined

from tracker.handouts import headings
from tracker.handouts.player_sheet import PlayerSheet
from tracker.i18n import Language

_USUAL_POINTS, _LEAST_POINTS = 9.5, 6
# The height of a page, in lines of type of one point, and the lines that the head of any sheet takes.
_PAGE, _HEAD = 465, 14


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
        heroes=sheets, language=language.code, headings=headings, type_size=_type_size
    )


def _type_size(hero: PlayerSheet) -> float:
    """A long sheet is set smaller, to stay on one page for as long as it can be read."""
    # Sections stand in two columns, but many of their lines wrap, as some of the actions' do.
    listed = sum(2 + len(list(section.flattened())) for section in hero.sheet.sections)
    lines = _HEAD + len(hero.conditions) / 2 + listed * 0.6 + len(hero.actions) * 1.4
    return round(max(_LEAST_POINTS, min(_USUAL_POINTS, _PAGE / lines)), 1)
