"""What a command would do: its cost and odds, its outcome where no dice decide it, or its refusal."""

from collections.abc import Sequence
from typing import NamedTuple

from attrs import evolve

from rules.core.analysis.offers import weigh
from rules.core.model.command import Command
from rules.core.model.entries import Condition
from rules.core.model.events import ConditionSet, Event
from rules.core.model.state import State
from rules.core.protocol.system import system_of
from rules.core.protocol.views import Tone
from rules.core.syntax.binder import Incomplete
from rules.text import Refusal, Text, dotted, msg
from tracker.history.amend import state_before
from tracker.history.steps import trial_step
from tracker.language import grammar
from tracker.present.chances import offer_cost, offer_sentence
from tracker.present.digest import gist, gist_of_step
from tracker.present.summaries import step_was
from tracker.session.session import Session
from tracker.session.verbs import answer_to


class Preview(NamedTuple):
    text: Text
    tone: Tone = "plain"
    # What it would cost the active combatant.
    cost: float = 0
    # Those whom it would affect.
    caught: tuple[int, ...] = ()


def preview(session: Session, typed: str | Command) -> Preview:
    """Say what a half-typed line, or the command that a form has built, would do."""
    history = session.history
    try:
        command = session.parse(typed) if isinstance(typed, str) else typed
        if command.verb in system_of(session.state).actions:
            return _of_action(session, session.context.with_contents(session.state, command)[0])
        if command.verb in (grammar.AMEND.id, grammar.DROP.id, grammar.INSERT.id):
            # Deciding it would roll the encounter's own dice, so that waits for the confirmation.
            before = state_before(history, number := grammar.STEP.of(command))
            if line := grammar.COMMAND.get(command):
                session.context.parse_action(before, line)
            inserts = command.verb == grammar.INSERT.id
            return Preview(step_was(number, lambda number: gist_of_step(history, number), inserts=inserts))
        if command.verb == grammar.BRANCHES.id:
            return Preview(grammar.BRANCHES.summary)
        return Preview(answer_to(session.context, command).lines[0])
    except Incomplete as refusal:
        return Preview(refusal.brief, "muted")
    except Refusal as refusal:
        return Preview(refusal.reason, "bad")


def _of_action(session: Session, command: Command) -> Preview:
    state = session.state
    offer = weigh(state, command)
    step, decision = trial_step(session.history, command)
    cost = offer_cost(state, offer)
    if step.next_draw == step.first_draw:
        outcome = gist(step, state, decision.state)
    else:
        outcome = offer_sentence(state, offer) or system_of(state).actions[command.verb].summary
    note = msg("only a label: it changes no number") if _gives_only_a_label(state, step.events) else ""
    text = dotted(msg("costs {cost}", cost=cost) if cost else "", outcome, note)
    return Preview(text, cost=offer.cost if step.command.in_turn else 0, caught=tuple(offer.caught))


def _gives_only_a_label(state: State, events: Sequence[Event]) -> bool:
    """Whether a step gives a condition that has no effect, and that the rules do not know."""
    known = {word.id for word in system_of(state).vocabulary.conditions}
    given = (event.condition for event in events if isinstance(event, ConditionSet) and not event.quiet)
    return any(
        one.label not in known and evolve(one, rounds=None, hours=None) == Condition(one.label)
        for one in given
    )
