"""The reactions on offer: whom each is aimed at, and the line above the board that shows one."""

from collections.abc import Sequence
from heapq import nsmallest
from math import inf

from rules.core.analysis.offers import Offer, weigh
from rules.core.definitions.actions import command_for
from rules.core.mechanics.targets import distance_between
from rules.core.model.combatant import Combatant
from rules.core.model.events import Reaction
from rules.core.model.state import State
from rules.core.protocol.system import system_of
from rules.core.syntax.common import TARGET
from rules.text import Refusal, Text, captioned, dotted, spaced
from tracker.present.chances import brief_odds, odds_on_foes, offer_cost
from tracker.present.terms import trigger_reason
from tracker.ui.keymap import Hint
from tracker.ui.lines import Translate, apart
from tracker.ui.styles import Spans

# If none of the nearest can be reached, nobody farther off is tried.
_MOST_TRIED = 3


def aimed(state: State, reaction: Reaction, selected: Combatant | None, *, by_hand: bool) -> Offer:
    """Weigh a reaction. One with no target goes for the selected one, or else for the nearest that suits it.

    Someone whom the game master did not select by hand has to suit it too."""
    command, bearer = command_for(state, reaction), state.who(reaction.by)
    if reaction.target is not None:
        return weigh(state, command)
    ability = system_of(state).actions[command.verb].ability
    try:
        helps = ability is not None and ability(state, command).only_helps
    except Refusal as refusal:
        return Offer(command, refusal=refusal)
    if by_hand and selected and (helps or selected is not bearer):
        return weigh(state, command.with_args(TARGET.to(selected.id)))

    def remoteness(who: Combatant) -> float:
        gap = distance_between(bearer, who)
        return inf if gap is None else gap

    others = [who for who in state.present if helps or (who.hp and not who.hidden and who is not bearer)]
    suited = list(filter(bearer.is_friend if helps else bearer.is_foe, others)) or others
    nearest = nsmallest(_MOST_TRIED, suited, key=remoteness)
    tried = [*(who for who in suited if who is selected), *nearest]
    offers = (weigh(state, command.with_args(TARGET.to(who.id))) for who in tried)
    possible = next((offer for offer in offers if not offer.refusal), None)
    return possible or weigh(state, command.with_args(TARGET.to(nearest[0].id)) if nearest else command)


def reaction_line(
    tr: Translate, state: State, offer: Offer, index: int, keys: Sequence[Hint], width: int
) -> Spans:
    """Draw an offer between the key that takes it and the key that shows the next."""
    take, step = (tr(key) for key, _, _ in keys)
    name = system_of(state).actions[offer.command.verb].summary
    targets = (spaced("→", who.name) for who in TARGET.among(state, offer.command))
    what = spaced(captioned(state.who(offer.command.actor).name, name), *targets)
    why = trigger_reason(offer.plan.trigger) if offer.plan else ""
    figures = offer.refusal.brief if offer.refusal else dotted(offer_cost(state, offer), _odds(state, offer))
    count = len(state.reactions)
    return apart(
        (
            (f" {take} ", "muted" if offer.refusal else "alert"),
            (f" {tr(what)} ", "muted" if offer.refusal else "strong"),
            (f"({tr(why)})" if why else "", "muted"),
        ),
        (
            (tr(figures), "muted" if offer.refusal else "warning" if offer.friends_caught else "good"),
            *(((f"  {step} ", "key"), (f"{index + 1}/{count}", "plain")) if count > 1 else ()),
        ),
        width,
    )


def _odds(state: State, offer: Offer) -> Text:
    odds = odds_on_foes(state, offer)
    return brief_odds(odds) if odds else ""
