"""Conditions that were given openly and then made secret, which the players' past no longer tells of."""

from collections.abc import Iterable, Iterator, Set

from attrs import evolve, frozen

from rules.core.model.events import ConditionEnded, ConditionSet
from rules.core.model.state import State
from rules.text import fold
from tracker.history.tree import History, Node

# A combatant's id and a condition's folded label.
Borne = tuple[int, str]


@frozen
class LateSecret:
    borne: Borne
    # The steps during which it was borne openly.
    steps: range


def late_secrets(history: History, node: Node, before: State) -> Iterator[LateSecret]:
    """Find the conditions that this step makes secret after they had been borne openly."""
    for event in node.summary.events:
        if type(event) is ConditionSet and event.condition.secret and event.who in before.combatants:
            old = before.who(event.who).condition(event.condition.label)
            if old and not old.secret:
                borne = event.who, fold(old.label)
                yield LateSecret(borne, range(_last_ended(history, node.number, borne) + 1, node.number + 1))


def kept_at(secrets: Iterable[LateSecret], step: int) -> Set[Borne]:
    return {one.borne for one in secrets if step in one.steps}


def with_secrets(state: State, secrets: Set[Borne]) -> State:
    """The state as if these conditions had been secret from the start."""
    changed = {
        who.id: evolve(
            who,
            conditions=tuple(
                evolve(one, secret=True) if (who.id, fold(one.label)) in secrets else one
                for one in who.conditions
            ),
        )
        for bearer, _ in secrets
        if (who := state.combatants.get(bearer))
    }
    return evolve(state, combatants={**state.combatants, **changed}) if changed else state


def _last_ended(history: History, before: int, borne: Borne) -> int:
    """The last earlier step that ended such a condition and did not give it again, or 0."""
    for node in reversed(history.line[: before - 1]):
        for event in reversed(node.summary.events):
            if type(event) is ConditionSet and (event.who, fold(event.condition.label)) == borne:
                break
            if type(event) is ConditionEnded and (event.who, fold(event.label)) == borne:
                return node.number
    return 0
