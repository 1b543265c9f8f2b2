"""A player's sheet as Markdown."""

from collections.abc import Iterator, Sequence

from rules.core.protocol.sheet import Stat
from rules.text import captioned, dotted, listing, msg, spaced
from tracker.handouts import headings
from tracker.handouts.player_sheet import PlayerSheet
from tracker.i18n import Language
from tracker.present.markdown import bullets, escaped, heading, table


def markdown(heroes: Sequence[PlayerSheet], language: Language) -> str:
    return "\n\n---\n\n".join("\n".join(_lines(hero, language)) for hero in heroes)


def _lines(hero: PlayerSheet, language: Language) -> Iterator[str]:
    sheet = hero.sheet
    yield from (heading(1, hero.name, language), "")
    facts = (captioned(row.label, row.text) for row in hero.facts)
    yield from bullets([captioned(headings.HIT_POINTS, hero.health), *facts], language)
    if sheet.attributes:
        yield from ("", heading(2, headings.ATTRIBUTES, language), "")
        yield from _attributes(sheet.attributes, language)
    for section in sheet.sections:
        yield from ("", heading(2, dotted(section.title, section.note), language), "")
        for depth, line in section.flattened():
            told = dotted(captioned(line.name, line.value), line.detail)
            yield from bullets([told], language, depth)
    if hero.actions:
        yield from ("", heading(2, headings.ACTIONS, language), "")
        yield from table(headings.ACTION_COLUMNS, hero.actions, language)
        yield from ("", escaped(spaced(sheet.turn, headings.ABOUT_ROLLS), language))


def _attributes(stats: Sequence[Stat], language: Language) -> list[str]:
    parameters = [msg("Parameters")] if any(stat.parameters for stat in stats) else []
    rows = [
        [
            spaced(stat.name, stat.value),
            *([listing(spaced(one.name, one.value) for one in stat.parameters)] if parameters else []),
            spaced(stat.gives.label, stat.gives.text) if stat.gives else "",
        ]
        for stat in stats
    ]
    return table([msg("Attribute"), *parameters, msg("What it gives")], rows, language)
