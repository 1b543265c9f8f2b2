"""The after-action report, as Markdown."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from rules.core.mechanics.seating import winner_among
from rules.core.model.combatant import SIDES
from rules.text import Text, counted, listing, msg, spaced, word_for
from tracker.history.tree import History
from tracker.i18n import Language
from tracker.players.account import Account, game_masters_account, players_account
from tracker.players.knowledge import Knowledge
from tracker.present.terms import hit_points

# Whatever Markdown or HTML could read as markup, in any position that a name can take.
_MARKUP = re.compile(r"(^\d+(?=[.)])|^(?=[-+=])|www(?=\.)|(?=[\\`*_\[\]<>|#&~$@]|:(?://|\w+:)))(.)")


def report(history: History, language: Language, *, for_game_master: bool, level: int = 1) -> Iterator[str]:
    """`level` is that of the title's heading, for a report that is part of a longer one."""
    account = game_masters_account(history) if for_game_master else players_account(Knowledge(history))
    sections: list[tuple[Text, Iterable[str]]] = [
        (msg("Outcome"), [_text(_outcome(account), language)]),
        (msg("Damage, hits and misses"), _table(account, language)),
        (msg("Resources spent"), _resources(account, language)),
        (msg("The story"), _story(account, language, level + 2)),
    ]
    yield f"{'#' * level} {_text(history.title, language)}"
    for heading, lines in sections:
        yield from ("", f"{'#' * (level + 1)} {_text(heading, language)}", "", *lines)


def _outcome(account: Account) -> Text:
    if not account.rounds:
        return msg("No fight has begun.")
    fallen = [who.name for who in account.last_fought.present if who.down]
    return spaced(
        _verdict(account),
        counted("{n} round was played.", "{n} rounds were played.", account.rounds),
        msg("Down: {names}.", names=listing(fallen)) if fallen else "",
    )


def _verdict(account: Account) -> Text:
    decided, side = winner_among(account.last_fought.combatants.values())
    if not decided:
        return msg("The fight is still on.") if account.state.fight.round else msg("The fight is over.")
    if side is None:
        return msg("Nobody is left standing.")
    if not side:
        return msg("The whole party is down.")
    return msg("The side “{side}” is the last one standing.", side=word_for(side, SIDES))


def _table(account: Account, language: Language) -> Iterator[str]:
    counts = [msg("Dealt"), msg("Taken"), msg("Healed"), msg("Hits"), msg("Misses")]
    yield _row([msg("Name"), msg("Side"), msg("HP"), *counts], language)
    yield "|---|---|--:|" + "--:|" * len(counts)
    for who in account.everyone:
        own = account.totals[who.id]
        side = word_for(who.side, SIDES) or msg("not in the party")
        health = hit_points(who) if who.id in account.state.combatants else "—"
        yield _row([who.name, side, health, own.dealt, own.taken, own.healed, own.hits, own.misses], language)


def _resources(account: Account, language: Language) -> list[str]:
    lines = []
    for who in account.everyone:
        spent: dict[str, float] = defaultdict(float)
        for what, amount in account.totals[who.id].spent:
            spent[language.tr(what)] += amount
        if spent:
            lines.append(listing([who.name, listing(spaced(*item) for item in spent.items())], ": "))
    return [f"- {_text(line, language)}" for line in lines] or [_text(msg("None."), language)]


def _story(account: Account, language: Language, level: int) -> list[str]:
    lines: list[str] = []
    heading = ""
    for chapter, told in account.story:
        if (title := _text(chapter, language)) != heading:
            heading = title
            lines += ["", f"{'#' * level} {heading}", ""]
        # A line that tells only of a new round has just been told by the heading.
        if (line := _text(told, language)) != heading:
            lines.append(f"- {line}")
    return lines[1:]


def _row(cells: Iterable[Text], language: Language) -> str:
    return f"| {' | '.join(_text(cell, language) for cell in cells)} |"


def _text(text: Text, language: Language) -> str:
    return _MARKUP.sub(r"\1\\\2", language.tr(text))
