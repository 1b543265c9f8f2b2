"""The lines of the players' log, and the one line that sums up a mob's step."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from attrs import evolve, frozen

from rules.core.commands.misc import ACT
from rules.core.model import events as ev
from rules.core.model.labels import TEXT_LABEL
from rules.core.syntax.suggestions import some_of
from rules.text import Text, listing, msg, spaced
from tracker.players.news import Phrase, Witness, verb_of
from tracker.players.sight import stem_of
from tracker.present.narration import SEPARATOR


@frozen
class LogLine:
    text: Text
    # The round that begins with this line, if one does.
    round: int = 0


def log_lines(phrases: Iterable[Phrase], *, all_numbers: bool = False) -> list[LogLine]:
    lines = []
    for line in _split(phrases):
        told: list[Text] = []
        for _, phrase in line:
            # Without their numbers, the missiles of a volley would all read the same.
            if all_numbers or phrase not in told[-2:]:
                told.append(phrase)
        begun = [event.round for event, _ in line if type(event) is ev.RoundBegan]
        lines.append(LogLine(listing(told, SEPARATOR), max(begun, default=0)))
    return lines


def with_mobs_summed(witness: Witness, phrases: Sequence[Phrase]) -> Iterator[Phrase]:
    """An unseen member's blow stays a line of its own, since a sum would say whose mob it is in."""

    def mob_of(line: Sequence[Phrase]) -> str | None:
        actor = witness.seen(line[0][0].who) if isinstance(line[0][0], ev.Acted) else None
        return actor.mob if actor else None

    for mob, lines in groupby(_split(phrases), mob_of):
        run = [phrase for line in lines for phrase in line]
        deeds = [event for event, _ in run if isinstance(event, ev.Acted)]
        is_crowd = mob is not None and len({deed.who for deed in deeds}) > 1
        yield from _summed(witness, deeds, run) if is_crowd else run


def _split(phrases: Iterable[Phrase]) -> list[list[Phrase]]:
    """Lines break at each action and round. Where steps end would tell of the unseen turns between."""
    lines: list[list[Phrase]] = []
    for phrase in phrases:
        if not lines or (
            type(phrase[0]) in (ev.Acted, ev.RoundBegan) and type(lines[-1][-1][0]) is not ev.FightStarted
        ):
            lines.append([])
        lines[-1].append(phrase)
    return lines


def _summed(witness: Witness, deeds: Sequence[ev.Acted], run: Sequence[Phrase]) -> Iterator[Phrase]:
    actors = [witness.names[who] for who in dict.fromkeys(deed.who for deed in deeds)]
    kinds = set(map(stem_of, actors))
    mob = f"{kinds.pop()} ×{len(actors)}" if len(kinds) == 1 else some_of(actors)
    targets = witness.names_of(who for deed in deeds for who in deed.targets)
    verbs = listing(
        TEXT_LABEL.label_in(deed.label) or "" if deed.verb == ACT.id else verb_of(witness.after, deed)
        for deed in {one.verb: one for one in deeds}.values()
    )
    yield deeds[0], listing([spaced(mob, "→", targets) if targets else mob, verbs], ": ")

    attacks = [event for event, _ in run if isinstance(event, ev.Checked) and event.kind == "attack"]
    if attacks:
        hits = sum(attack.success for attack in attacks)
        yield attacks[0], msg("{count} of {all} hit", count=hits, all=len(attacks))
    wounds: dict[int, ev.Damaged] = {}
    rest: list[Phrase] = []
    for event, told in run:
        if isinstance(event, ev.Damaged):
            first = wounds.get(event.who, evolve(event, amount=0))
            wounds[event.who] = evolve(event, amount=first.amount + event.amount, was=first.was)
        elif not isinstance(event, ev.Acted | ev.Checked) and all(told != earlier for _, earlier in rest):
            rest.append((event, told))
    yield from witness.phrases(wounds.values())
    yield from rest
