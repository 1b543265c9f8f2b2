"""A player's sheet as Markdown."""

from collections.abc import Iterator, Sequence

from attrs import astuple

from rules.core.protocol.sheet import Stat
from rules.text import listing, msg, spaced
from tracker.handouts import headings
from tracker.handouts.player_sheet import PlayerSheet
from tracker.i18n import Language
from tracker.present.markdown import escaped, heading, table


def markdown(heroes: Sequence[PlayerSheet], language: Language) -> str:
    return "\n\n---\n\n".join("\n".join(_lines(hero, language)) for hero in heroes)


def _lines(hero: PlayerSheet, language: Language) -> Iterator[str]:
    sheet = hero.sheet
    yield from (heading(1, hero.name, language), "")
    yield f"- {escaped(listing([headings.HIT_POINTS, hero.health], ': '), language)}"
    yield from (f"- {escaped(listing([row.label, row.text], ': '), language)}" for row in hero.facts)
    if sheet.attributes:
        yield from ("", heading(2, headings.ATTRIBUTES, language), "")
        yield from _attributes(sheet.attributes, language)
    for section in sheet.sections:
        yield from ("", heading(2, listing([section.title, section.note], " · "), language), "")
        for depth, line in section.flattened():
            told = listing([listing([line.name, line.value], ": "), line.detail], " · ")
            yield f"{'  ' * depth}- {escaped(told, language)}"
    if hero.actions:
        yield from ("", heading(2, headings.ACTIONS, language), "")
        rows = [astuple(action, recurse=False) for action in hero.actions]
        yield from table(headings.ACTION_COLUMNS, rows, language)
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
