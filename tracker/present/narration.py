"""A step as the game master's log tells it, with every roll explained."""

from collections.abc import Iterator, Sequence

from attrs import frozen

from rules.core.model import events as ev
from rules.core.model.state import SIDES, State
from rules.core.protocol.system import system_of
from rules.core.syntax.common import FORCE, OVERRULINGS
from rules.core.syntax.suggestions import some_of
from rules.text import Text, listing, msg, spaced, word_for
from tracker.history.records import Step
from tracker.history.tree import History
from tracker.language.grammar import signatures
from tracker.present.terms import condition_name, describe_condition, explain, hit_points, name_of, purpose_of

SEPARATOR = " · "
_OUTCOMES = {
    "attack": (msg("miss"), msg("hit")),
    "check": (msg("failure"), msg("success")),
    "save": (msg("not avoided"), msg("avoided")),
}
_OVERRULED = msg("[game master: {options}]")


def tell_step(history: History, number: int) -> Text:
    return tell(history.line[number - 1].step, history.state_at(number - 1), history.state_at(number))


def tell(step: Step, before: State, after: State) -> Text:
    signature = signatures(system_of(after))[step.command.verb]
    phrases = _Narrator(before, after, step.command.actor).phrases(step.events)
    told = listing(phrases, SEPARATOR) or signature.word
    # An action's own overrulings follow its deed. This is for commands that have no actor.
    forced = "force" in step.command.args and not any(isinstance(event, ev.Acted) for event in step.events)
    return spaced(told, _OVERRULED.fill(options=FORCE.word)) if forced else told


def outcome(checked: ev.Checked) -> Text:
    if checked.complication:
        return (
            msg("{outcome} with a complication", outcome=_OUTCOMES[checked.kind][True])
            if checked.success
            else msg("fumble")
        )
    return _OUTCOMES[checked.kind][checked.success]


def headline(state: State, deed: ev.Acted, actor: Text, target: Text, label: Text) -> Text:
    """Who did what to whom, with the flags that shaped it."""
    action = system_of(state).actions[deed.verb]
    assert action.deed is not None
    flags = [
        param.word for param in action.params if param.id in deed.options and param.id not in OVERRULINGS
    ]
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
        case ev.TimePassed():
            return system_of(state).vocabulary.time[event.verb].fill(hours=event.hours)
    return ""


@frozen
class _Narrator:
    before: State
    after: State
    actor: int | None

    def phrases(self, events: Sequence[ev.Event]) -> Iterator[Text]:
        joined = [event.combatant.id for event in events if isinstance(event, ev.Joined)]
        if joined:
            newcomers = (self.after.combatants[who] for who in joined)
            yield msg("Added: {names}", names=some_of(spaced(who.name, hit_points(who)) for who in newcomers))
        bookkeeping = False
        for event in events:
            # A newcomer's sheet, and the tidying after a fight, would only bury the news.
            bookkeeping = bookkeeping or isinstance(event, ev.FightEnded)
            if not (isinstance(event, ev.TracksSet) and bookkeeping) and not (
                joined and isinstance(event, ev.Gained | ev.SheetSet)
            ):
                yield self.roster(event) or self.play(event) or self.turns(event)

    def name(self, who: int | None) -> Text:
        found = self.after.combatants.get(who or 0) or self.before.combatants.get(who or 0)
        return found.name if found else ""

    def about(self, who: int | None, text: Text) -> Text:
        """`text`, with a name in front unless it is the actor's."""
        return text if who is None or who == self.actor else listing([self.name(who), text], ": ")

    def roster(self, event: ev.Event) -> Text:
        system = system_of(self.after)
        match event:
            case ev.Left():
                return msg("{name} is removed", name=self.name(event.who))
            case ev.Renamed():
                return msg("{old} is now {name}", old=self.before.who(event.who).name, name=event.name)
            case ev.VisibilitySet():
                return self.about(event.who, msg("hidden") if event.hidden else msg("revealed"))
            case ev.Entered():
                return msg("{name} enters", name=self.name(event.who))
            case ev.SheetSet():
                return self.about(event.who, self.sheet_changes(event))
            case ev.Gained(quiet=False):
                return self.about(event.who, event.entry.describe())
            case ev.Lost(quiet=False):
                return self.about(
                    event.who,
                    msg("no more {what}", what=word_for(event.entry.label, system.vocabulary.skills)),
                )
            case ev.Stocked():
                return event.entry.describe()
            case ev.RuleSet():
                rule = system.house_rules[event.name].param
                value = word_for(event.value, rule.choices) if isinstance(event.value, str) else event.value
                return msg("House rule “{rule}”: {value}", rule=rule.word, value=value)
            case ev.Noted():
                return msg("Note: {text}", text=event.text)
        return ""

    def play(self, event: ev.Event) -> Text:
        system = system_of(self.after)
        match event:
            case ev.Acted():
                return self.deed(event)
            case ev.Checked():
                return self.check(event)
            case ev.Damaged():
                return self.damage(event)
            case ev.Rolled():
                return self.about(
                    event.who,
                    spaced(
                        purpose_of(system, event.purpose) if event.who else "", explain(system, event.score)
                    ),
                )
            case ev.Healed():
                return msg(
                    "{name} heals: HP {was} → {hp}", name=self.name(event.who), was=event.was, hp=event.hp
                )
            case ev.TempSet():
                return self.about(event.who, msg("temporary HP {temp}", temp=event.temp))
            case ev.ConditionSet(quiet=False):
                return listing([self.name(event.who), describe_condition(self.after, event.condition)], ": ")
            case ev.ConditionEnded(quiet=False):
                ended = msg("no more {what}", what=condition_name(system, event.label))
                return listing([self.name(event.who), ended], ": ")
            case ev.TracksSet():
                return listing(
                    (self.figure(event.who, name, value) for name, value in event.tracks.items()), SEPARATOR
                )
            case ev.Reported():
                return self.figure(event.who, event.name, event.value)
        return ""

    def turns(self, event: ev.Event) -> Text:
        match event:
            case ev.TurnBegan():
                return msg("{name}'s turn", name=self.name(event.who))
            case ev.Held():
                return msg("{name} holds the turn", name=self.name(event.who))
            case ev.Resumed():
                return msg("{name} steps back into line", name=self.name(event.who))
            case ev.Seated(by_hand=True):
                return msg(
                    "{name} now goes before {other}",
                    name=self.name(event.seat.who),
                    other=self.name(event.before),
                )
        return passage_of_time(self.after, event)

    def deed(self, event: ev.Acted) -> Text:
        system = system_of(self.after)
        told = headline(
            self.after, event, self.name(event.who), self.name(event.target), name_of(system, event.label)
        )
        typed = dict(option.partition("=")[::2] for option in event.options)
        overruled = [
            listing([param.word, typed[param.id]], "=")
            for param in system.actions[event.verb].params
            if param.id in typed and param.id in OVERRULINGS
        ]
        return spaced(told, _OVERRULED.fill(options=listing(overruled))) if overruled else told

    def check(self, event: ev.Checked) -> Text:
        system = system_of(self.after)
        if event.score is None or event.against is None:
            return self.about(event.who, msg("{outcome}, with no roll", outcome=outcome(event)))
        plain = not event.against.dice and len(event.against.terms) == 1
        against = event.against.total if plain else explain(system, event.against)
        told = msg(
            "{score} against {against}: {outcome}",
            score=explain(system, event.score),
            against=against,
            outcome=outcome(event),
        )
        return self.about(event.who, told)

    def damage(self, event: ev.Damaged) -> Text:
        system = system_of(self.after)
        amount = explain(system, event.score, event.amount, event.absorbed) if event.score else event.amount
        cause = (
            listing(["(", name_of(system, event.cause), ")"], "")
            if event.cause not in ("", system.vocabulary.usual_damage_type)
            else ""
        )
        told = msg(
            "{name} takes {amount}: HP {was} → {hp}",
            name=self.name(event.who),
            amount=spaced(amount, cause),
            was=event.was,
            hp=listing([event.hp, event.temp or ""], "+"),
        )
        return listing([told, msg("down") if event.was and not event.hp else ""])

    def figure(self, who: int | None, name: str, value: float) -> Text:
        kind, colon, _ = name.partition(":")
        told = system_of(self.after).vocabulary.figures.get(kind)
        if told is None or (not value and kind in system_of(self.after).vocabulary.untold_at_zero):
            return ""
        return self.about(
            who, told.fill(value=value, label=name_of(system_of(self.after), name) if colon else "")
        )

    def sheet_changes(self, event: ev.SheetSet) -> Text:
        old, row = self.before.who(event.who), system_of(self.after).actions["set"]
        changes: list[Text] = [
            spaced(param.word, old.fields.get(param.id, "—"), "→", event.fields[param.id])
            for param in row.params
            if param.id in event.fields and param.id != "hp"
        ]
        if event.side != old.side:
            changes.append(msg("side {side}", side=word_for(event.side, SIDES)))
        if (event.hp, event.max_hp) != (old.hp, old.max_hp) or not changes:
            changes.append(msg("HP {points}", points=listing([event.hp, event.max_hp], "/")))
        return listing(changes)
