"""What a half-typed line would do: its cost and odds, its outcome where no dice decide it, or its refusal."""

from attrs import frozen

from rules.core.analysis.odds import Odds
from rules.core.analysis.offers import weigh
from rules.core.model.command import Command
from rules.core.protocol.system import system_of
from rules.core.protocol.views import Tone
from rules.text import Refusal, Text, listing, msg
from tracker.history.amend import state_before
from tracker.history.steps import trial_step
from tracker.language.grammar import signatures
from tracker.language.parser import Incomplete
from tracker.present.chances import odds_sentence, offer_cost
from tracker.present.narration import tell
from tracker.present.summaries import step_was
from tracker.session.session import Session


@frozen
class Preview:
    text: Text
    tone: Tone = "plain"
    # What it would cost the active combatant.
    cost: float = 0


def preview(session: Session, line: str) -> Preview:
    try:
        command = session.parse(line)
        if command.verb in system_of(session.state).actions:
            return _of_action(session, command)
        if command.verb in ("amend", "drop"):
            # Deciding it would roll the encounter's own dice, so that waits for the confirmation.
            before = state_before(session.history, command.args["step"])
            if "command" in command.args:
                session.parse_action(command.args["command"], before)
            return Preview(step_was(command.args["step"], session.told))
        if command.verb == "branches":
            return Preview(signatures(system_of(session.state))[command.verb].summary)
        return Preview(session.propose(command).lines[0])
    except Incomplete as refusal:
        return Preview(refusal.reason, "muted")
    except Refusal as refusal:
        return Preview(refusal.reason, "bad")


def _of_action(session: Session, command: Command) -> Preview:
    state = session.state
    offer = weigh(state, command)
    step, after = trial_step(session.history, command)
    cost = offer_cost(state, offer)
    if step.next_draw == step.first_draw:
        outcome = tell(step, state, after)
    elif offer.odds and offer.odds != Odds():
        outcome = odds_sentence(offer.odds)
    else:
        outcome = system_of(state).actions[command.verb].summary
    text = listing([msg("costs {cost}", cost=cost) if cost else "", outcome], " · ")
    return Preview(text, cost=offer.plan.cost if offer.plan and step.command.in_turn else 0)
