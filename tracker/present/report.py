"""The after-action report, as Markdown."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from attrs import define, evolve, field

from rules.core.model.events import Checked, Damaged, Event, Healed, RoundBegan
from rules.core.model.state import SIDES, Combatant
from rules.core.protocol.system import system_of
from rules.text import Text, counted, listing, msg, spaced, word_for
from tracker.history.records import Step
from tracker.history.tree import History
from tracker.i18n import tr
from tracker.present.narration import tell
from tracker.present.secrecy import secrets_of, tell_players
from tracker.present.terms import hit_points

# Whatever Markdown or HTML could read as markup, in any position that a name can take.
_MARKUP = re.compile(r"(^\d+(?=[.)])|^(?=[-+=])|www(?=\.)|(?=[\\`*_\[\]<>|#&~$@]|:(?://|\w+:)))(.)")


@define
class _Record:
    """One combatant's part in the encounter."""

    dealt: int = 0
    taken: int = 0
    healed: int = 0
    hits: int = 0
    misses: int = 0
    spent: dict[str, float] = field(factory=lambda: defaultdict(float))


def report(history: History, *, for_game_master: bool) -> Iterator[str]:
    secrets = None if for_game_master else secrets_of(history)
    records: dict[int, _Record] = defaultdict(_Record)
    everyone = dict(history.origin.combatants)
    story: list[str] = []
    rounds, heading = 0, ""
    # The fight as it last stood, whatever rest and healing came after it.
    last_fought = history.state
    for node, before, after in history.played():
        step = node.step
        if after.combatants is not before.combatants:
            everyone |= after.combatants
        if after.fight.round:
            last_fought = after
        _count(records, step, history)
        rounds += sum(isinstance(event, RoundBegan) for event in step.events)
        if (chapter := _text(_chapter(after.fight.round or before.fight.round, rounds))) != heading:
            heading = chapter
            story += ["", f"### {heading}", ""]
        told = (
            tell_players(step, before, after, secrets, all_numbers=True)
            if secrets
            else tell(step, before, after)
        )
        # A step that tells only of a new round has just been told by the heading.
        if (line := _text(told)) not in ("", heading):
            story.append(f"- {line}")
    shown = [
        who
        for who in everyone.values()
        if not (secrets and (who.id in secrets.unseen or who.hidden or who.reserve))
    ]
    fought = (last_fought.combatants.get(who.id) for who in shown)
    present = [evolve(who, name=everyone[who.id].name) for who in fought if who and not who.reserve]

    yield f"# {_text(history.title)}"
    yield from _section(msg("Outcome"), [_text(_outcome(history, present, rounds))])
    yield from _section(msg("Damage, hits and misses"), _figures(history, shown, records))
    yield from _section(msg("Resources spent"), _resources(shown, records))
    yield from _section(msg("The story"), story[1:])


def _chapter(current_round: int, rounds_played: int) -> Text:
    if current_round:
        return msg("Round {round}", round=current_round)
    return msg("After the fight") if rounds_played else msg("Before the fight")


def _count(records: dict[int, _Record], step: Step, history: History) -> None:
    for event in step.events:
        for who, what, amount in system_of(history.origin).spending(event):
            records[who].spent[tr(what)] += amount
        _score(records, event)


def _score(records: dict[int, _Record], event: Event) -> None:
    if isinstance(event, Damaged):
        records[event.who].taken += event.amount
        if event.by is not None:
            records[event.by].dealt += event.amount
    elif isinstance(event, Healed):
        records[event.who].healed += event.hp - event.was
    elif isinstance(event, Checked) and event.other is not None and event.kind != "check":
        # A save is rolled by the one attacked, so its failure is the other's hit.
        attacker, hit = (
            (event.who, event.success) if event.kind == "attack" else (event.other, not event.success)
        )
        records[attacker].hits += hit
        records[attacker].misses += not hit


def _outcome(history: History, present: Sequence[Combatant], rounds: int) -> Text:
    standing = Counter(who.side for who in present if not who.down)
    if not rounds:
        return msg("No fight has begun.")
    if len(standing) == 1 and len({who.side for who in present}) > 1:
        verdict = msg(
            "The side “{side}” is the last one standing.", side=word_for(next(iter(standing)), SIDES)
        )
    else:
        verdict = msg("The fight is still on.") if history.state.fight.round else msg("The fight is over.")
    fallen = [who.name for who in present if who.down]
    return spaced(
        verdict,
        counted("{n} round was played.", "{n} rounds were played.", rounds),
        msg("Down: {names}.", names=listing(fallen)) if fallen else "",
    )


def _figures(history: History, shown: Sequence[Combatant], records: dict[int, _Record]) -> Iterator[str]:
    headings = [
        msg("Name"),
        msg("Side"),
        msg("HP"),
        msg("Dealt"),
        msg("Taken"),
        msg("Healed"),
        msg("Hits"),
        msg("Misses"),
    ]
    yield _row(headings)
    yield "|---|---|" + "--:|" * (len(headings) - 2)
    for who in shown:
        own = records[who.id]
        health = hit_points(who) if who.id in history.state.combatants else "—"
        yield _row(
            [
                who.name,
                word_for(who.side, SIDES),
                health,
                own.dealt,
                own.taken,
                own.healed,
                own.hits,
                own.misses,
            ]
        )


def _resources(shown: Sequence[Combatant], records: dict[int, _Record]) -> list[str]:
    spenders = [(who, records[who.id].spent) for who in shown if records[who.id].spent]
    lines = [
        listing([who.name, listing(spaced(*item) for item in spent.items())], ": ") for who, spent in spenders
    ]
    return [f"- {_text(line)}" for line in lines] or [_text(msg("None."))]


def _section(heading: Text, lines: Iterable[str]) -> Iterator[str]:
    yield from ("", f"## {_text(heading)}", "", *lines)


def _row(cells: Iterable[Text]) -> str:
    return f"| {' | '.join(map(_text, cells))} |"


def _text(text: Text) -> str:
    return _MARKUP.sub(r"\1\\\2", tr(text))
