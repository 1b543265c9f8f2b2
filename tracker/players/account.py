"""What a report says of an encounter, gathered for the game master or from what the players know."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from attrs import define, evolve, field

from rules.core.model.combatant import Combatant
from rules.core.model.events import Checked, Damaged, Event, Healed, RoundBegan
from rules.core.model.state import State
from rules.core.protocol.system import views_of
from rules.text import Text, msg
from tracker.history.tree import History
from tracker.players.knowledge import Knowledge
from tracker.players.news import Phrase, log_lines
from tracker.present.narration import tell


@define
class Totals:
    """One combatant's part in the encounter."""

    dealt: int = 0
    taken: int = 0
    healed: int = 0
    hits: int = 0
    misses: int = 0
    spent: list[tuple[Text, float]] = field(factory=list)


@define
class Account:
    """In the players' account, whoever is outside the party has an empty side."""

    state: State
    # The fight as it last stood, whatever rest and healing came after it.
    last_fought: State
    # Each as it last was, those who have left included.
    everyone: list[Combatant] = field(factory=list)
    totals: dict[int, Totals] = field(factory=lambda: defaultdict(Totals))
    rounds: int = 0
    # Each line, after the heading that it comes under.
    story: list[tuple[Text, Text]] = field(factory=list)


def game_masters_account(history: History) -> Account:
    account, everyone = Account(history.state, history.state), dict(history.origin.combatants)
    for node, before, after in history.played():
        if after.combatants is not before.combatants:
            everyone |= after.combatants
        _count(account, node.step.events, after, lambda who: who is not None)
        chapter = _chapter(after.fight.round or before.fight.round, account.rounds)
        account.story.append((chapter, tell(node.step, before, after)))
    account.everyone = list(everyone.values())
    account.last_fought = _among(account.last_fought, account.everyone)
    return account


def players_account(knowledge: Knowledge) -> Account:
    state, origin = knowledge.state, knowledge.history.origin
    account, everyone = Account(state, state), dict(origin.combatants)
    untold: list[Phrase] = []
    fought: Iterable[int] = ()
    current_round = 0
    for node, witness, shown in knowledge.witnessed():
        if witness.after.combatants is not witness.before.combatants:
            everyone |= witness.after.combatants
        if witness.after.fight.round:
            fought = witness.seen_after
        rounds_before = account.rounds
        _count(account, node.step.events, witness.after, witness.seen)
        untold += witness.phrases(node.step.events)
        if shown:
            for line in log_lines(untold, all_numbers=True):
                current_round = line.round or current_round
                account.story.append((_chapter(current_round, rounds_before), line.text))
            untold, current_round = [], witness.after.fight.round
    known = sorted(
        (who for who in everyone.values() if who.id in knowledge.names), key=knowledge.roster_place
    )
    account.everyone = [_as_known(who, knowledge.names[who.id]) for who in known]
    account.state = _among(state, account.everyone)
    last = _among(account.last_fought, (who for who in account.everyone if who.id in fought))
    account.last_fought = evolve(
        last, combatants={who.id: _as_known(who, who.name) for who in last.combatants.values()}
    )
    return account


def _as_known(who: Combatant, name: str) -> Combatant:
    return evolve(who, name=name, side=who.side if who.in_party else "")


def _among(state: State, some: Iterable[Combatant]) -> State:
    """The state with only these in it, in this order and under these names."""
    here = state.combatants
    return evolve(
        state, combatants={who.id: evolve(here[who.id], name=who.name) for who in some if who.id in here}
    )


def _chapter(current_round: int, rounds_played: int) -> Text:
    if current_round:
        return msg("Round {round}", round=current_round)
    return msg("After the fight") if rounds_played else msg("Before the fight")


def _count(
    account: Account, events: Iterable[Event], after: State, seen: Callable[[int | None], object]
) -> None:
    """Add a step to the totals, without what anyone did or suffered while unseen."""
    totals = account.totals
    if after.fight.round:
        account.last_fought = after
    for event in events:
        for who, what, amount in views_of(after).spending(event):
            if seen(who):
                totals[who].spent.append((what, amount))
        match event:
            case RoundBegan():
                account.rounds += 1
            case Damaged() if seen(event.who):
                totals[event.who].taken += event.amount
                if event.by is not None and seen(event.by):
                    totals[event.by].dealt += event.amount
            case Healed() if seen(event.who):
                totals[event.who].healed += event.hp - event.was
            case Checked(kind="attack" | "save") if event.other is not None:
                # A save is rolled by the one attacked, so its failure is the other's hit.
                attacks = event.kind == "attack"
                attacker, hit = (event.who, event.success) if attacks else (event.other, not event.success)
                if seen(attacker):
                    totals[attacker].hits += hit
                    totals[attacker].misses += not hit
