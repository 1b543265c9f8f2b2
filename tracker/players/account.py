"""Gathers the players' report from what they know."""

from collections.abc import Container

from attrs import evolve

from rules.core.model import events as ev
from rules.core.model.combatant import Combatant
from tracker.players.knowledge import Knowledge
from tracker.players.log import log_lines
from tracker.players.news import Phrase
from tracker.present.account import Account, StepCounter, chapter_heading, note_last_places, with_only

# These count only if the players were told of them. Any other could give away a bystander or a secret.
_ONLY_IF_TOLD = frozenset({ev.Checked, ev.Damaged, ev.Healed})


def players_account(knowledge: Knowledge) -> Account:
    state, origin = knowledge.state, knowledge.history.origin
    account, everyone = Account(state, state), dict(origin.combatants)
    untold: list[Phrase] = []
    fought: Container[int] = ()
    current_round = 0
    for node, witness, shown in knowledge.witnessed():
        if witness.after.combatants is not witness.before.combatants:
            everyone |= witness.after.combatants
        if witness.after.fight.round:
            fought = witness.seen_after
        rounds_before, phrases = account.rounds, witness.phrases(node.step.events)
        told = {id(event) for event, _ in phrases}
        StepCounter(account, witness.before, witness.after, witness.seen, is_shared=True).count(
            event for event in node.step.events if type(event) not in _ONLY_IF_TOLD or id(event) in told
        )
        untold += phrases
        if shown:
            for line in log_lines(untold, all_numbers=True):
                current_round = line.round or current_round
                account.story.append((chapter_heading(current_round, rounds_before), line.text))
            untold, current_round = [], witness.after.fight.round
    known = sorted(
        (who for who in everyone.values() if who.id in knowledge.names), key=knowledge.roster_place
    )
    account.everyone = [_as_known(who, knowledge.names[who.id]) for who in known]
    account.state = with_only(state, account.everyone)
    last = with_only(account.last_fought, (who for who in account.everyone if who.id in fought))
    account.last_fought = evolve(
        last, combatants={who.id: _as_known(who, who.name) for who in last.combatants.values()}
    )
    for who in known:
        if not who.in_party:
            account.totals[who.id].used, account.totals[who.id].earned = [], []
    note_last_places(account)
    return account


def _as_known(who: Combatant, name: str) -> Combatant:
    return evolve(who, name=name, side=who.side if who.in_party else "")
