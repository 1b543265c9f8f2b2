"""Writes the after-action report as Markdown, for the game master or for the players."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import groupby

from rules.core.mechanics.seating import winner_among
from rules.core.model.combatant import DEAD, FLED, SIDES, SURRENDERED, WAYS_OUT
from rules.core.model.entries import point_text
from rules.core.protocol.system import system_of
from rules.text import Text, captioned, counted, listing, msg, signed, spaced, word_for
from tracker.history.tree import History
from tracker.i18n import Language
from tracker.players.account import players_account
from tracker.players.knowledge import Knowledge
from tracker.present.account import Account, Amounts, Contribution, game_masters_account
from tracker.present.markdown import bullets, escaped, heading, table
from tracker.present.terms import hit_points

_THOSE_OUT = {
    DEAD.id: msg("Dead: {names}."),
    FLED.id: msg("Fled: {names}."),
    SURRENDERED.id: msg("Surrendered: {names}."),
}


def report(history: History, language: Language, *, for_game_master: bool, level: int = 1) -> Iterator[str]:
    """Write the report's lines. `level` is that of its title, for a report that is part of a longer one."""
    account = game_masters_account(history) if for_game_master else players_account(Knowledge(history))
    spent = _tallies(account, language, lambda own: own.spent, spaced)
    used = _tallies(account, language, lambda own: own.used, _times)
    doses = listing(_times(label, count) for label, count in account.doses.items())
    earned = _tallies(account, language, lambda own: own.earned, _plus)
    sections: list[tuple[Text, list[str]]] = [
        (msg("Outcome"), [escaped(_outcome(account), language)]),
        (msg("Damage, hits and misses"), _table(account, language)),
        (msg("Resources spent"), bullets(spent, language) or [escaped(msg("None."), language)]),
        (msg("Things used"), bullets([*used, doses and msg("Doses: {doses}", doses=doses)], language)),
        (msg("Progress earned"), bullets(earned, language)),
        (msg("The field"), _field(account, language)),
        (msg("The story"), _story(account, language, level + 2)),
    ]
    yield heading(level, history.title, language)
    for title, lines in sections:
        if lines:
            yield from ("", heading(level + 1, title, language), "", *lines)


def _outcome(account: Account) -> Text:
    if not account.rounds:
        return msg("No fight has begun.")
    out = {who.id: who for who in account.everyone if who.out}
    fallen = [who.name for who in account.last_fought.present if who.down and who.id not in out]
    ways = [(told, [who.name for who in out.values() if who.out == why]) for why, told in _THOSE_OUT.items()]
    return spaced(
        _verdict(account),
        counted("{n} round was played.", "{n} rounds were played.", account.rounds),
        msg("Down: {names}.", names=listing(fallen)) if fallen else "",
        *(told.fill(names=listing(names)) for told, names in ways if names),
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


def _table(account: Account, language: Language) -> list[str]:
    rows: list[list[Text]] = []
    for who in account.everyone:
        own = account.totals[who.id]
        side = word_for(who.side, SIDES) or msg("not in the party")
        points = hit_points(who) if who.id in account.state.combatants else "—"
        health = listing([points, word_for(who.out or "", WAYS_OUT)])
        rows.append([who.name, side, health, own.dealt, own.taken, own.healed, own.hits, own.misses])
    counts = [msg("HP"), msg("Dealt"), msg("Taken"), msg("Healed"), msg("Hits"), msg("Misses")]
    return table([msg("Name"), msg("Side"), *counts], rows, language, "|---|---|" + "--:|" * len(counts))


def _tallies(
    account: Account,
    language: Language,
    tally_of: Callable[[Contribution], Amounts],
    told: Callable[[str, float], Text],
) -> list[Text]:
    """Make a line for everyone who has any of these amounts, with like things added up."""
    lines: list[Text] = []
    for who in account.everyone:
        sums: dict[str, float] = defaultdict(float)
        for what, amount in tally_of(account.totals[who.id]):
            sums[language.tr(what)] += amount
        if sums:
            lines.append(captioned(who.name, listing(told(*item) for item in sums.items())))
    return lines


def _times(label: str, count: float) -> Text:
    return listing([label, count], " ×")


def _plus(label: str, points: float) -> Text:
    return spaced(label, signed(int(points)))


def _field(account: Account, language: Language) -> list[str]:
    length, totals = system_of(account.state).scale.length, account.totals
    rows = [
        (who.name, length(own.moved), point_text(own.last_at) if own.last_at else "—")
        for who in account.everyone
        if (own := totals[who.id]).moved or own.last_at
    ]
    head = msg("Name"), msg("Moved"), msg("Last place")
    return table(head, rows, language, "|---|--:|---|") if rows else []


def _story(account: Account, language: Language, level: int) -> list[str]:
    lines: list[str] = []
    for chapter, story in groupby(account.story, lambda entry: entry[0]):
        # A line that tells only of a new round has just been told by the heading.
        told = (line for _, line in story if language.tr(line) != language.tr(chapter))
        lines += ["", heading(level, chapter, language), "", *bullets(told, language)]
    return lines[1:]
