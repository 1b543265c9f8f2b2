"""Tells a step for the board: its outcome apart from its arithmetic, and a long one summed up."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from attrs import define

from rules.core.definitions.effects import FOLLOWS
from rules.core.model import events as ev
from rules.core.model.state import State
from rules.core.protocol.transaction import Transaction
from rules.dice.roller import DieNeeded
from rules.text import Text, bracketed, captioned, counted, listing, msg, spaced
from tracker.history.records import Step
from tracker.history.tree import History
from tracker.present.narration import (
    OF_THE_RULES,
    SEPARATOR,
    Narrator,
    book_of,
    headline,
    in_a_line,
    outcome,
    tell,
    worth_telling,
)
from tracker.present.sums import counted_checks, grouped, net_changes, split
from tracker.present.terms import name_of, names_in_brief

# A step is summed up when it is about more combatants than this besides its actor, or has more to tell.
_MOST_COMBATANTS, _MOST_EVENTS = 2, 12
_MOST_PHRASES = 5
# A step that is summed up still tells each of these.
_NOTICES = ev.CueFired | ev.TurnSkipped | ev.Stopped | ev.RoundBegan | ev.FightStarted | ev.FightEnded
# A step that is summed up counts these, or leaves them out.
_COUNTED = ev.Acted | ev.Checked | ev.Damaged | ev.Healed | ev.Rolled | ev.Reported | ev.TurnBegan
_NEVER_TOLD = ev.Seated | ev.TurnSkipped


class Digest(NamedTuple):
    """A step as the board shows it: what came of it, and apart from that how its rolls added up."""

    outcome: Text
    arithmetic: Text = ""
    # Whether it is a sum, which leaves out the rolls and some detail.
    folded: bool = False


def digest(step: Step, before: State, after: State) -> Digest:
    if _is_long(step):
        return Digest(in_a_line(step, after, _summed_up(step, before, after)), folded=True)
    actor = step.command.actor
    told = in_a_line(step, after, _Brief(before, after, actor).phrases(step.events, book_of(step)))
    return Digest(told, listing(_arithmetic(Narrator(before, after, actor), step.events), SEPARATOR))


def gist(step: Step, before: State, after: State) -> Text:
    """Tell a step in full, or sum it up if it is long."""
    return digest(step, before, after).outcome if _is_long(step) else tell(step, before, after)


def gist_of_step(history: History, number: int) -> Text:
    return gist(history.line[number - 1].step, history.state_at(number - 1), history.state_at(number))


def every_roll(step: Step, before: State, after: State) -> Iterator[Text]:
    """Tell a step in full, with a line for each action in it, and for each target of an area."""
    narrator = Narrator(before, after, step.command.actor)
    for action in _split(step.events, ev.Acted):
        is_area = any(isinstance(event, ev.Acted) and event.others for event in action)
        for run in _split(action, ev.Checked) if is_area else [action]:
            yield in_a_line(step, after, narrator.phrases(run))


def leading_up_to(need: DieNeeded) -> list[Text]:
    """Tell the action that waits for a real die, after the last earlier one that rolled anything."""
    if not isinstance(tx := need.interrupted, Transaction):
        return []
    *earlier, waiting = _split([one for one in tx.events if not isinstance(one, ev.TurnBegan)], ev.Acted)
    rolled = [action for action in earlier if any(isinstance(event, ev.Checked) for event in action)]
    narrator = _Brief(tx.state, tx.state, None)
    return [listing(narrator.phrases(action), SEPARATOR) for action in (*rolled[-1:], waiting) if action]


def _split(events: Iterable[ev.Event], opener: type[ev.Event]) -> list[list[ev.Event]]:
    return split(events, lambda event, _: isinstance(event, opener)) or [[]]


def _is_long(step: Step) -> bool:
    if book_of(step):
        return False
    events = [
        event
        for event in worth_telling(step.events)
        if not isinstance(event, (_NEVER_TOLD, ev.TurnBegan, *OF_THE_RULES))
    ]
    concerned = {_whose(event) for event in events} - {None, step.command.actor}
    return len(concerned) > _MOST_COMBATANTS or len(events) > _MOST_EVENTS


def _whose(event: ev.Event) -> int | None:
    return event.combatant.id if isinstance(event, ev.Joined | ev.Replaced) else getattr(event, "who", None)


class _Brief(Narrator):
    """Tells what each roll came to, and not how."""

    def total(self, score: ev.Score) -> Text:
        return score.total

    def contest(self, score: ev.Score, against: ev.Score, result: Text) -> Text:
        return result

    def amount(self, event: ev.Damaged) -> Text:
        return event.amount


def _arithmetic(narrator: Narrator, events: Iterable[ev.Event]) -> Iterator[Text]:
    for event in events:
        if isinstance(event, ev.Acted):
            narrator.deed(event)
        elif isinstance(event, ev.Checked) and event.score:
            yield narrator.check(event)
        elif isinstance(event, ev.Damaged) and event.score and (event.score.dice or event.absorbed):
            yield msg("damage {amount}", amount=narrator.amount(event))


@define
class _Together(_Brief):
    """Tells an event as if it had happened to several at once."""

    subject: int | None = None
    names: Text = ""

    def name(self, who: int | None) -> Text:
        return self.names if who == self.subject else super().name(who)


def _summed_up(step: Step, before: State, after: State) -> Iterator[Text]:
    events = [event for event in worth_telling(step.events) if not isinstance(event, OF_THE_RULES)]
    deeds = [event for event in events if isinstance(event, ev.Acted)]
    actors = {deed.who for deed in deeds}
    narrator = _Brief(before, after, deeds[0].who if len(actors) == 1 else None)
    if joined := [event.combatant.name for event in events if isinstance(event, ev.Joined)]:
        yield msg("Added: {names}", names=names_in_brief(joined))
    yield from narrator.phrases([event for event in step.events if isinstance(event, OF_THE_RULES)])
    yield _deeds(narrator, [deed for deed in deeds if not deed.trigger])
    by_trigger = _by_trigger(events)
    yield captioned(listing(_checks(narrator, by_trigger[None])), _hit_points(narrator, events))
    for same in grouped((deed for deed in deeds if deed.trigger), attrgetter("verb", "trigger")):
        yield captioned(_alike_deeds(narrator, same), listing(_checks(narrator, by_trigger[same[0].verb])))
    others = [
        event for event in events if not isinstance(event, _NOTICES | _COUNTED | ev.Used | ev.TracksSet)
    ]
    # A lone actor's counters are told by their last values. Those of a mob's members are left out.
    if len(actors) < 2:
        others += {(one.who, one.label): one for one in events if isinstance(one, ev.Used)}.values()
        others += {(one.who, *one.tracks): one for one in events if isinstance(one, ev.TracksSet)}.values()
    rest = _alike_together(narrator, others)
    yield from rest[:_MOST_PHRASES]
    if (more := len(rest) - _MOST_PHRASES) > 0:
        yield counted("and {n} more change", "and {n} more changes", more)
    turns = [event for event in events if isinstance(event, ev.TurnBegan)]
    yield from map(narrator.phrase, [*(one for one in events if isinstance(one, _NOTICES)), *turns[-1:]])


def _by_trigger(events: Iterable[ev.Event]) -> defaultdict[str | None, list[ev.Event]]:
    """Sort events by the verb of the trigger that they are part of, so that its rolls are told with it."""
    found, verb = defaultdict[str | None, list[ev.Event]](list), None
    for event in events:
        if isinstance(event, ev.Acted) and event.trigger != FOLLOWS:
            verb = event.verb if event.trigger else None
        found[verb].append(event)
    return found


def _names(narrator: Narrator, ids: Iterable[int]) -> Text:
    return names_in_brief(str(narrator.name(who)) for who in dict.fromkeys(ids))


def _deeds(narrator: Narrator, deeds: Sequence[ev.Acted]) -> Text:
    """Tell the actions of one combatant, or count those of several."""
    actors = _names(narrator, (deed.who for deed in deeds))
    if len({deed.who for deed in deeds}) < 2:
        alike = grouped(deeds, attrgetter("verb", "label", "options"))
        return listing((_alike_deeds(narrator, same) for same in alike), SEPARATOR)
    verbs = Counter(deed.verb for deed in deeds)
    done = (
        spaced(narrator.system.actions[verb].word.in_prose, f"×{count}" if len(verbs) > 1 else "")
        for verb, count in verbs.items()
    )
    return captioned(actors, listing(done))


def _alike_deeds(narrator: Narrator, deeds: Sequence[ev.Acted]) -> Text:
    actors = _names(narrator, (deed.who for deed in deeds))
    targets = _names(narrator, (who for deed in deeds for who in deed.targets)) or msg("nobody")
    label = name_of(narrator.system, deeds[0].label)
    return headline(narrator.after, deeds[0], actors, targets, label)


def _checks(narrator: Narrator, events: Sequence[ev.Event]) -> Iterator[Text]:
    """Say how many rolls of each kind succeeded, and in a group's check whose did."""
    for checks, told in counted_checks(events, outcome):
        passed = [event.who for event in checks if event.success]
        is_a_group = checks[0].kind != "attack" and len({event.who for event in checks}) > 1
        yield spaced(told, bracketed(_names(narrator, passed))) if passed and is_a_group else told


def _hit_points(narrator: Narrator, events: Sequence[ev.Event]) -> Text:
    """Say how hit points changed, naming together those who fared alike."""
    told: list[Text] = []
    for alike in grouped((one for one in net_changes(events) if one.was or one.hp), attrgetter("was", "hp")):
        was, hp, ids = alike[0].was, alike[0].hp, [one.who for one in alike]
        figures = listing([spaced(was, "→", hp), "" if hp else msg("down")]) if was != hp else msg("unharmed")
        # A copy's number would run into the figures.
        is_plain = hp not in (0, was) and len(ids) == 1 and not str(narrator.name(ids[0]))[-1].isdigit()
        told.append(spaced(_names(narrator, ids), figures if is_plain else bracketed(figures)))
    return listing(told)


def _alike_together(narrator: Narrator, events: Iterable[ev.Event]) -> list[Text]:
    """Make a phrase for each thing that happened, naming all to whom it did."""

    def told(event: ev.Event, names: Text) -> Text:
        return _Together(
            narrator.before, narrator.after, narrator.actor, subject=_whose(event), names=names
        ).phrase(event)

    alike = grouped((event for event in events if told(event, "?")), lambda event: repr(told(event, "?")))
    return [told(same[0], _names(narrator, filter(None, map(_whose, same)))) for same in alike]
