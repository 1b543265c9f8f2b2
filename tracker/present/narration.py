"""A step as the game master's log tells it, with every roll explained."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import PureWindowsPath

from attrs import define

from rules.core.commands.awards import AWARD, AWARD_LABEL
from rules.core.commands.departure import CARRIED
from rules.core.definitions.defining import BOOK, BOOK_FILE
from rules.core.mechanics import initiative
from rules.core.model import events as ev
from rules.core.model.labels import split_label
from rules.core.model.state import State
from rules.core.protocol.system import system_of
from rules.core.syntax.common import FORCE
from rules.core.syntax.suggestions import some_of
from rules.text import Text, bracketed, captioned, counted, listing, msg, signed, spaced
from tracker.history.records import Step
from tracker.history.tree import History
from tracker.language.grammar import signatures
from tracker.present.roster_narration import RosterNarrator
from tracker.present.terms import (
    condition_name,
    describe_condition,
    explain,
    hit_points,
    name_of,
    opposition,
    purpose_of,
    trigger_reason,
    with_count,
)

SEPARATOR = " · "
_OUTCOMES = {
    "attack": (msg("miss"), msg("hit")),
    "check": (msg("failure"), msg("success")),
    "save": (msg("not avoided"), msg("avoided")),
}
OF_THE_RULES = (ev.RuleSet, ev.Defined, ev.Undefined)
_MOST_RULES_TOLD = 5
_OVERRULED = msg("[game master: {options}]")


def tell_step(history: History, number: int) -> Text:
    return tell(history.line[number - 1].step, history.state_at(number - 1), history.state_at(number))


def tell(step: Step, before: State, after: State) -> Text:
    narrator = Narrator(before, after, step.command.actor)
    return in_a_line(step, after, narrator.phrases(step.events, book_of(step)))


def book_of(step: Step) -> str:
    """Name the book that a step applied, if it did. The path may have been typed on Windows."""
    return PureWindowsPath(BOOK_FILE.get(step.command, "")).stem if step.command.verb == BOOK.id else ""


def in_a_line(step: Step, after: State, phrases: Iterable[Text]) -> Text:
    """Join a step's phrases into its line of the log."""
    row = signatures(system_of(after))[step.command.verb]
    bare = row.word if step.events else listing([row.summary, msg("nothing changes")], SEPARATOR)
    told = listing(phrases, SEPARATOR) or bare
    # An action's own overrulings follow its deed. This is for commands that have no actor.
    forced = FORCE.of(step.command) and not any(isinstance(event, ev.Acted) for event in step.events)
    return spaced(told, _OVERRULED.fill(options=FORCE.word)) if forced else told


def outcome(checked: ev.Checked) -> Text:
    told = _OUTCOMES[checked.kind][checked.success]
    if checked.complication:
        return msg("{outcome} with a complication", outcome=told) if checked.success else msg("fumble")
    if not checked.critical:
        return told
    return msg("critical hit") if checked.kind == "attack" else msg("{outcome}, critically", outcome=told)


def headline(state: State, deed: ev.Acted, actor: Text, target: Text, label: Text) -> Text:
    """Say who did what to whom, with the flags that shaped it."""
    action = system_of(state).actions[deed.verb]
    assert action.deed is not None
    flags = [one.word.in_prose for one in action.params if one.id in deed.options and not one.overrules]
    if action.defined:
        told = spaced(captioned(actor, action.defined.in_prose), *(("→", target) if deed.targets else ()))
        return spaced(told, bracketed(listing([label, *flags, trigger_reason(deed.trigger)])))
    if "{label}" in action.deed.id:
        return action.deed.fill(actor=actor, target=target, label=listing([label, *flags]))
    return listing([action.deed.fill(actor=actor, target=target), *flags])


def passage_of_time(state: State, event: ev.Event) -> Text:
    match event:
        case ev.FightStarted():
            return msg("The fight begins")
        case ev.FightEnded():
            return msg("The fight ends")
        case ev.RoundBegan():
            return msg("Round {round}", round=event.round)
        case ev.TimePassed() if event.verb != CARRIED:
            return system_of(state).vocabulary.time[event.verb].fill(hours=event.hours)
    return ""


def reminder(state: State, event: ev.Event) -> Text:
    """Give the reminder in an event, if any: a cue, or a hero whose turn goes by while it is down."""
    if isinstance(event, ev.TurnSkipped) and (who := state.combatants.get(event.who)) and who.in_party:
        return msg("{name} is down, and misses this turn", name=who.name)
    return event.text if isinstance(event, ev.CueFired) else ""


def handing_over(event: ev.Handed, giver: Text, taker: Text) -> Text:
    thing = with_count(event.label, event.count)
    return msg("{giver} gives {taker} {thing}", giver=giver, taker=taker, thing=thing)


def haul(event: ev.Looted) -> Text:
    return msg("loot ({things})", things=listing(with_count(*thing) for thing in event.things))


def worth_telling(events: Sequence[ev.Event]) -> Iterator[ev.Event]:
    """Leave out events that would bury the news: a newcomer's sheet, a rank's places, a fight's tidying."""
    untold: set[type] = {ev.Placed} if len(_placed(events)) > 1 else set()
    if ev.Joined in map(type, events):
        untold |= {ev.Gained, ev.SheetSet, ev.AboutSet, ev.TempSet, ev.InitiativeSet, ev.ResistancesSet}
    # Each half of a split party brings its own count of a brew, and only the last is true.
    last = {one.entry.label: one for one in events if isinstance(one, ev.Stocked) and not one.quiet}
    for event in events:
        if isinstance(event, ev.FightEnded):
            untold.add(ev.TracksSet)
        is_outdated = isinstance(event, ev.Stocked) and last.get(event.entry.label, event) is not event
        if type(event) not in untold and not is_outdated:
            yield event


def _count_of(changes: Sequence[ev.Event]) -> Text:
    rules = sum(isinstance(one, ev.RuleSet) for one in changes)
    definitions = len(changes) - rules
    counts = (
        counted("{n} definition", "{n} definitions", definitions) if definitions else "",
        counted("{n} house rule", "{n} house rules", rules) if rules else "",
    )
    return listing(counts)


def _placed(events: Sequence[ev.Event]) -> list[ev.Placed]:
    return [event for event in events if isinstance(event, ev.Placed) and event.at and not event.quiet]


@define
class Narrator(RosterNarrator):
    # Whether the action being told has several targets.
    """Tells each event of a step as a phrase, with every roll explained."""

    is_area: bool = False

    def phrases(self, events: Sequence[ev.Event], book: str = "") -> Iterator[Text]:
        joined = [event.combatant.id for event in events if isinstance(event, ev.Joined)]
        if joined:
            newcomers = (self.after.combatants[who] for who in joined)
            yield msg("Added: {names}", names=some_of(spaced(who.name, hit_points(who)) for who in newcomers))
        if len(placed := _placed(events)) > 1:
            yield msg("Placed on the field: {names}", names=some_of(self.name(one.who) for one in placed))
        rules = [one for one in events if isinstance(one, OF_THE_RULES)]
        if book or len(rules) > _MOST_RULES_TOLD:
            source = msg("Book of rules “{name}”", name=book) if book else msg("The party's rules")
            yield captioned(source, _count_of(rules))
            events = [one for one in events if not isinstance(one, OF_THE_RULES)]
        yield from map(self.phrase, worth_telling(events))

    def phrase(self, event: ev.Event) -> Text:
        return self.roster(event) or self.play(event) or self.turns(event)

    def play(self, event: ev.Event) -> Text:
        match event:
            case ev.Acted():
                return self.deed(event)
            case ev.Checked():
                return self.check(event)
            case ev.Damaged():
                return self.damage(event)
            case ev.Rolled():
                if event.purpose == initiative.PURPOSE:
                    # The deed is over, so whoever did it needs a name again.
                    self.actor = None
                purpose = purpose_of(self.system, event.purpose) if event.who else ""
                return self.about(event.who, spaced(purpose, explain(self.system, event.score)))
            case ev.Healed():
                return msg(
                    "{name} heals: HP {was} → {hp}", name=self.name(event.who), was=event.was, hp=event.hp
                )
            case ev.ConditionSet(quiet=False):
                return self.condition(event)
            case ev.ConditionEnded(quiet=False):
                ended = msg("no more {what}", what=condition_name(self.system, event.label))
                return captioned(self.name(event.who), ended)
            case ev.Looted():
                return self.about(event.who, haul(event))
            case ev.Handed():
                return handing_over(event, self.name(event.who), self.name(event.to))
            case ev.TracksSet():
                return listing(
                    (self.quantity(event.who, *track) for track in event.tracks.items()), SEPARATOR
                )
            case ev.Reported():
                return self.quantity(event.who, event.name, event.value)
        return ""

    def turns(self, event: ev.Event) -> Text:
        match event:
            case ev.TurnBegan():
                return msg("{name}'s turn", name=self.name(event.who))
            case ev.CueFired():
                return spaced("⚑", captioned(self.name(event.who), event.text))
            case ev.TurnSkipped() if told := reminder(self.after, event):
                return spaced("⚑", told)
            case ev.Stopped():
                return msg("stopped before {name}", name=self.name(event.who))
            case ev.TurnPassed():
                return msg("{name} does nothing", name=self.name(event.who))
            case ev.Held():
                return msg("{name} holds the turn", name=self.name(event.who))
            case ev.Resumed():
                return msg("{name} steps back into line", name=self.name(event.who))
            case ev.Seated(by_hand=True):
                name, other = self.name(event.seat.who), self.name(event.before)
                return msg("{name} now goes before {other}", name=name, other=other)
        return passage_of_time(self.after, event)

    def deed(self, event: ev.Acted) -> Text:
        self.actor, self.is_area = event.who, bool(event.others)
        targets = some_of(map(self.name, event.targets)) or msg("nobody")
        told = headline(self.after, event, self.name(event.who), targets, name_of(self.system, event.label))
        typed = event.option_values()
        overruled = [
            listing([param.word, typed[param.id]], "=")
            for param in self.system.actions[event.verb].params
            if param.id in typed and param.overrules
        ]
        return spaced(told, _OVERRULED.fill(options=listing(overruled))) if overruled else told

    def check(self, event: ev.Checked) -> Text:
        if event.score is None:
            return self.about(event.who, msg("{outcome}, with no roll", outcome=outcome(event)))
        if event.against is None:
            complication = msg("a complication") if event.complication else ""
            return self.about(event.who, listing([self.total(event.score), complication]))
        subject = event.other if self.is_area and event.kind == "attack" else event.who
        return self.about(subject, self.contest(event.score, event.against, outcome(event)))

    def total(self, score: ev.Score) -> Text:
        return explain(self.system, score)

    def contest(self, score: ev.Score, against: ev.Score, result: Text) -> Text:
        told = msg("{score} against {against}: {outcome}")
        return told.fill(score=self.total(score), against=opposition(self.system, against), outcome=result)

    def condition(self, event: ev.ConditionSet) -> Text:
        bearer = self.before.combatants.get(event.who)
        old = bearer and bearer.condition(event.condition.label)
        replaced = msg("(in place of {old})", old=describe_condition(self.before, old)) if old else ""
        return captioned(
            self.name(event.who), spaced(describe_condition(self.after, event.condition), replaced)
        )

    def damage(self, event: ev.Damaged) -> Text:
        is_usual = event.cause in ("", self.system.vocabulary.usual_damage_type)
        cause = "" if is_usual else bracketed(name_of(self.system, event.cause))
        told = msg(
            "{name} takes {amount}: HP {was} → {hp}",
            name=self.name(event.who),
            amount=spaced(self.amount(event), cause),
            was=event.was,
            hp=listing([event.hp, event.temp or ""], "+"),
        )
        return listing([told, msg("down") if event.was and not event.hp else ""])

    def amount(self, event: ev.Damaged) -> Text:
        score = event.score
        return explain(self.system, score, event.amount, event.absorbed) if score else event.amount

    def quantity(self, who: int | None, name: str, value: float) -> Text:
        kind, label = split_label(name)
        if kind == AWARD_LABEL.id and (param := self.system.actions[AWARD.id].param(label or "")):
            return self.about(
                who, msg("awarded: {points} {value}", points=param.word, value=signed(int(value)))
            )
        told = self.system.vocabulary.quantities.get(kind)
        if told is None or (not value and kind in self.system.vocabulary.untold_at_zero):
            return ""
        return self.about(who, told.fill(value=value, label=name_of(self.system, name) if label else ""))
