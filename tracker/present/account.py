"""Gathers the totals and the story of an encounter for its report."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable

from attrs import define, evolve, field

from rules.core.commands.awards import AWARD, AWARD_LABEL
from rules.core.mechanics.counters import counter_name, left_of
from rules.core.model import events as ev
from rules.core.model.combatant import Combatant
from rules.core.model.entries import Preparation
from rules.core.model.geometry import Point, distance
from rules.core.model.labels import split_label
from rules.core.model.state import State
from rules.core.protocol.system import system_of, views_of
from rules.text import Text, msg
from tracker.history.tree import History
from tracker.present.narration import tell

# Amounts of things, of which the same may come up many times.
Amounts = list[tuple[Text, float]]


@define
class Contribution:
    """One combatant's part in the encounter."""

    dealt: int = 0
    taken: int = 0
    healed: int = 0
    hits: int = 0
    misses: int = 0
    spent: Amounts = field(factory=list)
    used: Amounts = field(factory=list)
    earned: Amounts = field(factory=list)
    moved: int = 0
    # Where it was when it left the fight, or when that was last on.
    last_at: Point | None = None


@define
class Account:
    """The facts that a report is written from. In the players', outsiders have no side, items or progress."""

    state: State
    # The fight as it last stood, whatever rest and healing came after it.
    last_fought: State
    # Each as it last was, those who have left included.
    everyone: list[Combatant] = field(factory=list)
    totals: dict[int, Contribution] = field(factory=lambda: defaultdict(Contribution))
    # By the label of the preparation, which is the encounter's and nobody's own.
    doses: Counter[str] = field(factory=Counter)
    rounds: int = 0
    # Each line, after the heading that it comes under.
    story: list[tuple[Text, Text]] = field(factory=list)


def game_masters_account(history: History) -> Account:
    account, everyone = Account(history.state, history.state), dict(history.origin.combatants)
    for node, before, after in history.played():
        if after.combatants is not before.combatants:
            everyone |= after.combatants
        StepCounter(account, before, after, bool).count(node.step.events)
        chapter = chapter_heading(after.fight.round or before.fight.round, account.rounds)
        account.story.append((chapter, tell(node.step, before, after)))
    account.everyone = list(everyone.values())
    account.last_fought = with_only(account.last_fought, account.everyone)
    note_last_places(account)
    return account


def with_only(state: State, some: Iterable[Combatant]) -> State:
    """Keep only these combatants in a state, in this order and under these names."""
    here = state.combatants
    return evolve(
        state, combatants={who.id: evolve(here[who.id], name=who.name) for who in some if who.id in here}
    )


def chapter_heading(current_round: int, rounds_played: int) -> Text:
    if current_round:
        return msg("Round {round}", round=current_round)
    return msg("After the fight") if rounds_played else msg("Before the fight")


def note_last_places(account: Account) -> None:
    for who in account.last_fought.present if account.rounds else ():
        account.totals[who.id].last_at = who.at


@define
class StepCounter:
    """Adds one step's events to the totals. It leaves out what is done by anyone who is not `seen`."""

    account: Account
    before: State
    after: State
    seen: Callable[[int | None], object]
    is_shared: bool = False
    # The places that this step has changed, and the preparations that its current action has given.
    _places: dict[int, Point | None] = field(factory=dict)
    _given: set[str] = field(factory=set)
    # What is left of the pools and items that it has changed.
    _left: dict[tuple[int, str], int] = field(factory=dict)

    def count(self, events: Iterable[ev.Event]) -> None:
        account, totals, views, seen = self.account, self.account.totals, views_of(self.after), self.seen
        if self.after.fight.round:
            account.last_fought = self.after
        for event in events:
            for who, what, amount in views.spending(event):
                if seen(who):
                    totals[who].spent.append((what, amount))
            match event:
                case ev.Acted():
                    self._given.clear()
                case ev.Checked(kind="attack" | "save") if event.other is not None:
                    # A save is rolled by the one attacked, so its failure is the other's hit.
                    attacker = event.who if event.kind == "attack" else event.other
                    hit = event.success if event.kind == "attack" else not event.success
                    if seen(attacker):
                        totals[attacker].hits += hit
                        totals[attacker].misses += not hit
                case ev.Damaged():
                    totals[event.who].taken += event.amount
                    if event.by is not None and seen(event.by):
                        totals[event.by].dealt += event.amount
                case ev.Healed():
                    totals[event.who].healed += event.hp - event.was
                case ev.Counted() if seen(event.who) and event.who in self.before.combatants:
                    self._count_spent(event)
                case ev.RoundBegan():
                    account.rounds += 1
                case ev.Gained() | ev.Used() | ev.Reported() | ev.Placed() | ev.TakenOut() if seen(event.who):
                    self._count_own(event, totals[event.who or 0])

    def _count_own(self, event: ev.Event, own: Contribution) -> None:
        own.earned += [(what, amount) for _, what, amount in views_of(self.after).earning(event)]
        match event:
            case ev.Used():
                own.used.append((event.label, event.count))
            case ev.Reported():
                self._count_reported(event, own)
            case ev.Placed() if self.before.fight.round:
                start, self._places[event.who] = self._place_of(event.who), event.at
                # Being put somewhere by the game master is no move.
                if event.quiet and start and event.at:
                    own.moved += distance(start, event.at)
            case ev.TakenOut() if self.before.fight.round and self.before.who(event.who).present:
                own.last_at = self._place_of(event.who)

    def _count_spent(self, event: ev.Counted) -> None:
        counter = event.who, event.label
        had = self._left.get(counter, left_of(self.before, self.before.who(event.who), event.label))
        self._left[counter] = event.left
        if had > event.left:
            self.account.totals[event.who].used.append(
                (counter_name(self.after, event.label), had - event.left)
            )

    def _count_reported(self, event: ev.Reported, own: Contribution) -> None:
        system, (kind, label) = system_of(self.after), split_label(event.name)
        if label and kind == AWARD_LABEL.id and (points := system.actions[AWARD.id].param(label)):
            own.earned.append((msg("points ({kind})", kind=points.word), event.value))
        elif label and kind in system.vocabulary.public_quantities and label not in self._given:
            self._given.add(label)
            if (dose := self.after.find(Preparation, label)) and (dose.by_party or not self.is_shared):
                self.account.doses[dose.label] += 1

    def _place_of(self, who: int) -> Point | None:
        return self._places[who] if who in self._places else self.before.who(who).at
