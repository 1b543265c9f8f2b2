"""Makes the lines of the players' log, summing a mob's step or an area up in one."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import dropwhile, groupby

from attrs import frozen

from rules.core.definitions.effects import FOLLOWS
from rules.core.mechanics.copy_names import without_number
from rules.core.model import events as ev
from rules.core.model.entries import ACT
from rules.core.model.labels import TEXT_LABEL
from rules.core.syntax.suggestions import some_of
from rules.text import Listing, Text, captioned, listing, spaced
from tracker.players.news import Phrase, Witness, verb_of
from tracker.present.narration import SEPARATOR
from tracker.present.sums import counted_checks, net_changes, split

_MOST_TOLD_APART = 2


@frozen
class LogLine:
    text: Text
    # The round that begins with this line, if one does.
    round: int = 0


def log_lines(phrases: Iterable[Phrase], *, all_numbers: bool = False) -> list[LogLine]:
    lines = []
    for line in split(phrases, _opens_a_line):
        told: list[Text] = []
        for _, phrase in line:
            # Without their numbers, the missiles of a volley would all read the same.
            if all_numbers or phrase not in told[-2:]:
                told.append(phrase)
        begun = [event.round for event, _ in line if type(event) is ev.RoundBegan]
        lines.append(LogLine(listing(told, SEPARATOR), max(begun, default=0)))
    return lines


def in_brief(witness: Witness, events: Sequence[ev.Event]) -> Iterator[Phrase]:
    """Tell a step, with crowds summed up. The next turn's opening is left out of the sums."""
    # An unseen turn in between would put that opening in a later step, and the sum would then differ.
    last_deed = max((index for index, event in enumerate(events) if type(event) is ev.Acted), default=0)
    later = set(map(id, dropwhile(lambda event: type(event) is not ev.TurnBegan, events[last_deed:])))
    phrases = witness.phrases(events)
    yield from _with_crowds_summed(witness, [phrase for phrase in phrases if id(phrase[0]) not in later])
    yield from (phrase for phrase in phrases if id(phrase[0]) in later)


def _with_crowds_summed(witness: Witness, phrases: Sequence[Phrase]) -> Iterator[Phrase]:
    """Sum up each mob's actions. An unseen member's stays apart, or the sum would give its mob away."""

    def mob_of(line: Sequence[Phrase]) -> str | None:
        actor = witness.seen(line[0][0].who) if isinstance(line[0][0], ev.Acted) else None
        return actor.mob if actor else None

    for mob, run in groupby(split(phrases, _opens_a_line), mob_of):
        lines = list(run)
        deeds = [line[0][0] for line in lines if isinstance(line[0][0], ev.Acted)]
        if mob is not None and len({deed.who for deed in deeds}) > 1:
            yield deeds[0], _deeds_of_a_mob(witness, deeds)
            yield from _summed(witness, [phrase for line in lines for phrase in line[1:]])
        else:
            yield from (phrase for line in lines for phrase in _summed_if_wide(witness, line))


def _opens_a_line(phrase: Phrase, last: Phrase) -> bool:
    """Break lines at each action and round, and not at each step, which would give unseen turns away."""
    event = phrase[0]
    is_opening = event.trigger != FOLLOWS if type(event) is ev.Acted else type(event) is ev.RoundBegan
    return is_opening and type(last[0]) is not ev.FightStarted


def _summed_if_wide(witness: Witness, line: Sequence[Phrase]) -> Iterable[Phrase]:
    deed = line[0][0]
    if not isinstance(deed, ev.Acted):
        return _alike_together(witness, line) if len(line) > _MOST_TOLD_APART else line
    is_wide = sum(1 for who in set(deed.targets) if witness.seen(who)) > _MOST_TOLD_APART
    rolls = Counter((one.who, one.kind, one.other) for one, _ in line if isinstance(one, ev.Checked))
    is_volley = max(rolls.values(), default=0) > 1
    return [line[0], *_summed(witness, line[1:])] if is_wide or is_volley else line


def _deeds_of_a_mob(witness: Witness, deeds: Sequence[ev.Acted]) -> Text:
    actors = [witness.names[who] for who in dict.fromkeys(deed.who for deed in deeds)]
    kinds = set(map(without_number, actors))
    mob = f"{kinds.pop()} ×{len(actors)}" if len(kinds) == 1 else some_of(actors)
    targets = witness.names_of(who for deed in deeds for who in deed.targets)
    kinds_of_deed = (
        TEXT_LABEL.label_in(deed.label) or "" if deed.verb == ACT.id else verb_of(witness.after, deed)
        for deed in {one.verb: one for one in deeds}.values()
    )
    # Several own actions have one word, which must not count them.
    verbs = listing({repr(one): one for one in kinds_of_deed}.values())
    return captioned(spaced(mob, "→", targets) if targets else mob, verbs)


def _summed(witness: Witness, phrases: Sequence[Phrase]) -> Iterator[Phrase]:
    """Count the rolls, add up each one's wounds, and name together those who fared alike."""
    events = [witness.checks.get(one, one) if isinstance(one, ev.Checked) else one for one, _ in phrases]
    told = {id(event): text for event, (_, text) in zip(events, phrases, strict=True)}
    yield from ((checks[0], text) for checks, text in counted_checks(events, lambda one: told[id(one)]))
    wounds = net_changes(event for event in events if isinstance(event, ev.Damaged))
    rest = [phrase for phrase in phrases if not isinstance(phrase[0], ev.Checked | ev.Damaged)]
    yield from _alike_together(witness, [*witness.phrases(wounds), *rest])


def _alike_together(witness: Witness, phrases: Iterable[Phrase]) -> Iterator[Phrase]:
    """Merge phrases of the form "name: what" that differ only in the name."""
    alike: dict[str, tuple[ev.Event, Text, list[int]]] = {}
    for event, told in phrases:
        who, subjects = getattr(event, "who", 0), []
        if isinstance(told, Listing) and told.items[:-1] == (witness.names.get(who),):
            told, subjects = told.items[-1], [who]
        alike.setdefault(repr(told), (event, told, []))[2].extend(subjects)
    for event, told, subjects in alike.values():
        yield event, captioned(witness.names_of(subjects), told) if subjects else told
