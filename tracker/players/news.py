"""What the players are told of a step. This lists what to tell, so a new event is secret until added."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set

from attrs import evolve, frozen

from rules.core.commands.misc import ACT
from rules.core.model import events as ev
from rules.core.model.combatant import Combatant
from rules.core.model.entries import Condition, Preparation
from rules.core.model.labels import CONDITION_LABEL, TEXT_LABEL, split_label
from rules.core.model.state import State
from rules.core.protocol.system import system_of
from rules.text import Text, fold, listing, msg, spaced
from tracker.present.narration import SEPARATOR, headline, outcome, passage_of_time
from tracker.present.terms import condition_name, explain, health_in_words, name_of, thrown

SOMEONE = msg("someone")
_POISON = msg("poison")

# Something that the players are told, and the event that it tells of.
Phrase = tuple[ev.Event, Text]


@frozen
class LogLine:
    text: Text
    # The round that begins with this line, if one does.
    round: int = 0


def condition_label(state: State, condition: Condition) -> Text:
    """What the players call a condition. It is empty for one that they do not know of."""
    if condition.secret:
        return ""
    return (
        _POISON if is_strange_poison(state, condition) else condition_name(system_of(state), condition.label)
    )


def is_strange_poison(state: State, condition: Condition) -> bool:
    """Whether it may be a brew that the party did not make. One can outlast the encounter that had it."""
    brew = state.find(Preparation, condition.label)
    return condition.hours is not None and not (brew and brew.by_party)


def log_lines(phrases: Iterable[Phrase], *, all_numbers: bool = False) -> list[LogLine]:
    """Lines break at each action and round. Where steps end would tell of the unseen turns between."""
    lines: list[list[Phrase]] = []
    for event, told in phrases:
        if not lines or (
            isinstance(event, ev.Acted | ev.RoundBegan) and not isinstance(lines[-1][-1][0], ev.FightStarted)
        ):
            lines.append([])
        # Without their numbers, the missiles of a volley would all read the same.
        if all_numbers or all(told != earlier for _, earlier in lines[-1][-2:]):
            lines[-1].append((event, told))
    return [
        LogLine(
            listing((told for _, told in line), SEPARATOR),
            max((event.round for event, _ in line if isinstance(event, ev.RoundBegan)), default=0),
        )
        for line in lines
    ]


@frozen
class Witness:
    """One step as the players saw it. Numbers are the party's only, unless `all_numbers` is set."""

    before: State
    after: State
    seen_before: Set[int]
    seen_after: Set[int]
    # Whoever has no name here is left out, even if it was seen at the time.
    names: Mapping[int, str]
    all_numbers: bool = False

    def seen(self, who: int | None) -> Combatant | None:
        if who is None or who not in self.names:
            return None
        if who in self.after.combatants:
            return self.after.combatants[who] if who in self.seen_after else None
        return self.before.combatants[who] if who in self.seen_before else None

    def phrases(self, events: Sequence[ev.Event]) -> list[Phrase]:
        return [(event, told) for event in events if (told := self._tell(event))]

    def _is_open(self, who: int | None) -> bool:
        """Whether the numbers on this combatant's sheet may be shown."""
        found = self.seen(who)
        return found is not None and (self.all_numbers or found.in_party)

    def _name(self, who: int | None) -> Text:
        found = self.seen(who)
        return self.names[found.id] if found else SOMEONE

    def _tell(self, event: ev.Event) -> Text:
        match event:
            case ev.FightStarted() | ev.FightEnded() | ev.RoundBegan() | ev.TimePassed():
                return passage_of_time(self.after, event)
            case ev.Acted() if self.seen(event.who) or self.seen(event.target):
                return self._deed(event)
            case ev.Checked() if self.seen(event.who) or self.seen(event.other):
                # A save is rolled by someone other than the actor.
                saver = self._name(event.who) if event.kind == "save" else ""
                return listing([saver, self._check(event)], ": ")
            case ev.Joined() if self.before.fight.round and self.seen(event.combatant.id):
                return msg("{name} enters", name=self._name(event.combatant.id))
        who = self.seen(getattr(event, "who", None))
        return (self._presence(who, event) or self._fortune(who, event)) if who else ""

    def _presence(self, who: Combatant, event: ev.Event) -> Text:
        name = self.names[who.id]
        match event:
            case ev.Entered() if self.before.fight.round:
                return msg("{name} enters", name=name)
            case ev.VisibilitySet(hidden=False) if who.id not in self.seen_before:
                return msg("{name} enters", name=name)
            case ev.Left() if self.before.fight.round:
                return msg("{name} is gone", name=name)
            case ev.Held():
                return msg("{name} holds the turn", name=name)
        return ""

    def _fortune(self, who: Combatant, event: ev.Event) -> Text:
        name, public = self.names[who.id], system_of(self.after).vocabulary.public_quantities
        match event:
            case ev.Damaged() if self._is_open(who.id):
                told = msg("{name} takes {amount}: HP {was} → {hp}")
                return told.fill(name=name, amount=event.amount, was=event.was, hp=event.hp)
            case ev.Healed() if self._is_open(who.id):
                return msg("{name} heals: HP {was} → {hp}", name=name, was=event.was, hp=event.hp)
            case ev.Damaged(amount=0):
                return listing([name, msg("unharmed")], ": ")
            case ev.Damaged() | ev.Healed():
                return listing([name, health_in_words(event.hp, who.max_hp)], ": ")
            case ev.Reported() if noticed := public.get(split_label(event.name)[0]):
                return listing([name, noticed], ": ")
            case ev.ConditionSet(quiet=False) if label := condition_label(self.after, event.condition):
                return listing([name, label], ": ")
            case ev.ConditionEnded(quiet=False):
                ended = self.before.combatants.get(who.id, who).condition(event.label)
                if label := condition_label(self.before, ended) if ended else "":
                    return listing([name, msg("no more {what}", what=label)], ": ")
        return ""

    def _deed(self, event: ev.Acted) -> Text:
        system, who = system_of(self.after), self.seen(event.who)
        actor, target = self._name(event.who), self._name(event.target)
        # An outsider's weapon, spell or skill is part of its sheet, and what it brews is never named.
        is_on_sheet = TEXT_LABEL.label_in(event.label) is None
        if who and (who.in_party or event.verb == ACT.id or (self.all_numbers and is_on_sheet)):
            return headline(self.after, event, actor, target, name_of(system, event.label))
        pair = spaced(actor, "→", target) if event.target not in (None, event.who) else actor
        return listing([pair, system.actions[event.verb].word], ": ")

    def _check(self, event: ev.Checked) -> Text:
        if event.score is None or not self._is_open(event.who):
            return outcome(event)
        # A modifier can come from the other's sheet, as its size does.
        if event.other is not None and not self._is_open(event.other):
            return listing([thrown(event.score), outcome(event)], ": ")
        secret = set(self._secret_reasons(event))
        terms = tuple(term for term in event.score.terms if fold(term[0]) not in secret)
        untold = sum(value for reason, value in event.score.terms if fold(reason) in secret)
        score = evolve(event.score, terms=terms, total=event.score.total - untold)
        return listing([explain(system_of(self.after), score), outcome(event)], ": ")

    def _secret_reasons(self, event: ev.Checked) -> Iterator[str]:
        """The reasons under which the two sides' secret conditions would appear in a roll."""
        for who in (event.who, event.other):
            bearer = self.before.combatants.get(who or 0)
            for condition in bearer.conditions if bearer else ():
                if condition.secret:
                    yield from (fold(condition.label), CONDITION_LABEL.of(fold(condition.label)))
