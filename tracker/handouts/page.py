"""Players' sheets as one HTML file that needs nothing else, with a sheet of A4 for each."""

from collections.abc import Sequence

from jinja2 import Environment, PackageLoader, StrictUndefined

from tracker.handouts import headings
from tracker.handouts.player_sheet import PlayerSheet
from tracker.i18n import Language

_USUAL_POINTS, _LEAST_POINTS = 10.5, 6.5
# How many lines of a sheet's lists and tables fill a page in the usual size of type.
_LINES_ON_A_PAGE = 36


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
    in_two_columns = sum(2 + len(list(section.flattened())) for section in hero.sheet.sections)
    lines = len(hero.actions) + len(hero.conditions) / 3 + in_two_columns * 0.7
    return round(max(_LEAST_POINTS, _USUAL_POINTS * min(1, (_LINES_ON_A_PAGE + 14) / (lines + 14))), 1)
