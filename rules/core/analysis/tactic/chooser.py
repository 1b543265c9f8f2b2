"""Choosing the next action: against a foe, for a friend in danger, or a move to or from someone."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import islice

from rules.core.analysis.tactic.appraiser import Appraiser, Candidate
from rules.core.analysis.tactic.areas import best_area
from rules.core.analysis.tactic.errands import Errands, errands_of, first_errands, last_errands
from rules.core.analysis.tactic.repertoire import Technique
from rules.core.analysis.tactic.situation import abilities_of
from rules.core.analysis.tactic.style import Style
from rules.core.definitions import keys
from rules.core.definitions.actions import command_for
from rules.core.definitions.recipes import Recipe, recipes_of
from rules.core.engine.planning import prepare
from rules.core.mechanics import zones
from rules.core.mechanics.foes import foes_of, spares
from rules.core.mechanics.targets import distance_between
from rules.core.model.combatant import Combatant
from rules.core.model.events import Acted, Reaction
from rules.core.model.state import State
from rules.core.protocol.system import Prepared
from rules.core.syntax.common import TARGET
from rules.text import Refusal, Word

# No turn has room for more, so it only stops someone who finds something free to do for ever.
_MOST_ACTIONS_IN_A_TURN = 50
# Someone with no more than this share of its hit points is nearly down.
_DANGER = 1 / 3
# What is left of an action's worth when this turn only brings it nearer.
_LATER = 0.4


class Chooser:
    """A `Tactic` for any system that has a `Style`."""

    def __init__(self, style: Style) -> None:
        self._style, self._known = style, Appraiser(style)
        # Each actor's errands, and its techniques that help.
        self._sidelines: dict[int, tuple[Errands | None, list[Technique]]] = {}

    def choose(self, state: State, target: Combatant, foes: Sequence[Combatant] = ()) -> Prepared | None:
        actor, style = state.who(state.fight.turn), self._style
        if len(state.fight.deeds) >= _MOST_ACTIONS_IN_A_TURN:
            return None
        errands, aids = self._sidelines_of(state, actor)
        if errands and actor.conditions and (errand := next(first_errands(state, actor, errands), None)):
            return errand
        choice = None
        if style.goes_on(state, actor):
            rate, choice = self._best(state, actor, target, foes)
            choice = (aids and self._aid_better_than(rate, state, actor, aids)) or choice
        if not choice and errands and (errand := next(last_errands(state, actor, errands, target), None)):
            is_worth_it = self._known.techniques(state, actor, target) and not _ends_in_harm(state, errand)
            choice = errand if is_worth_it else None
        if actor.at and style.withdrawal and (away := style.withdrawal(state, actor, choice)):
            with suppress(Refusal):
                if not _ends_in_harm(state, leaving := prepare(state, away)):
                    return leaving
        return choice

    def has_finished(self, state: State, actor: Combatant) -> bool:
        errands, _ = self._sidelines_of(state, actor)
        # Only a style that runs errands has pools for its whole price.
        if errands is None or self._style.withdrawal or errands.renewing or errands.may_hurry(state):
            return False
        return self._known.is_spent(state, actor)

    def react(self, state: State, reaction: Reaction) -> Prepared | None:
        bearer, command = state.who(reaction.by), command_for(state, reaction)
        commands = [command]
        if reaction.target is None:
            foes = sorted(
                foes_of(state, bearer), key=lambda who: (distance_between(bearer, who) or 0, who.hp)
            )
            commands = [command.with_args(TARGET.to(who.id)) for who in foes[:1]]
        for one in commands:
            with suppress(Refusal):
                choice = prepare(state, one)
                caught = ((state.who(effect.target), effect) for effect in choice[1].effects)
                worths = (
                    self._known.stakes(state, choice[1], effect).worth(who, friendly=spares(bearer, who))
                    for who, effect in caught
                )
                return choice if sum(worths) > 0 else None
        return None

    def rise(self, state: State, who: Combatant) -> Prepared | None:
        if not self._known.techniques(state, who, who):
            return None
        (_, candidate), _ = self._known.candidates(state, who, who).best(who)
        return candidate.first if candidate else None

    def untouched_when_down(self, state: State) -> set[int]:
        due = [who for who in state.combatants.values() if who.due]
        if any(one.takes_several for who in due for one in abilities_of(state, who)):
            return set()
        helped = {who.team for who in due for one in self._known.techniques(state, who, who) if one.is_aimed}
        return {who.id for who in due if who.team not in helped}

    def repertoire(self, state: State, who: Combatant) -> list[Acted]:
        foes = (other for other in state.combatants.values() if other.due and who.is_foe(other))
        techniques = (
            one for other in (*islice(foes, 1), who) for one in self._known.techniques(state, who, other)
        )
        return [one.deed for one in techniques if one.deed]

    def left_out(self, state: State, who: Combatant) -> list[Word]:
        recipes, played = recipes_of(state, who), errands_of(state, who).verbs
        played = played if self._style.runs_errands else set()

        def is_played(recipe: Recipe) -> bool:
            if recipe.has(keys.WHEN) and not recipe.has(keys.ASK):
                return True
            return recipe.verb in played or recipe.helps or recipes.harms(recipe)

        offered = (one for one in recipes.all if not one.definition.is_hidden)
        return [one.definition.word for one in offered if not is_played(one)]

    def _sidelines_of(self, state: State, actor: Combatant) -> tuple[Errands | None, list[Technique]]:
        if actor.id not in self._sidelines:
            errands = errands_of(state, actor) if self._style.runs_errands else None
            self._sidelines[actor.id] = errands, self._known.techniques(state, actor, actor)
        return self._sidelines[actor.id]

    def _aid_better_than(
        self, rate: float, state: State, actor: Combatant, aids: Sequence[Technique]
    ) -> Prepared | None:
        choice, patients = None, _patients(state, actor, aids)
        for patient in patients:
            if (aid := self._best(state, actor, patient, patients))[0] > rate:
                rate, choice = aid
        return choice

    def _best(
        self, state: State, actor: Combatant, target: Combatant, others: Sequence[Combatant]
    ) -> tuple[float, Prepared | None]:
        candidates = self._known.candidates(state, actor, target)
        (rate, near), out_of_reach = candidates.best(target)
        choice = near.first if near else None
        if candidates.areas:
            wanted = [target, *(who for who in others or foes_of(state, actor) if who.id != target.id)]
            if (area := best_area(state, self._known, actor, candidates.areas, wanted, rate))[0] > rate:
                rate, choice = area
        choice = choice and (candidates.opening or choice)
        for far_rate, far in out_of_reach:
            if far and far_rate > rate:
                closer = self._close_in(state, actor, target, far, far_rate)
                rate, choice = closer if closer[0] > rate else (rate, choice)
        return rate, choice

    def _close_in(
        self, state: State, actor: Combatant, target: Combatant, candidate: Candidate, rate: float
    ) -> tuple[float, Prepared | None]:
        if (approach := self._known.approach(state, actor, target, candidate)) is None:
            return 0, None
        if _ends_in_harm(state, approach.first):
            return 0, None
        if approach.price is None:
            return rate * _LATER, approach.first
        worth = 0.0
        for caught, stakes in approach.stakes.items():
            who = state.combatants[caught]
            worth += stakes.worth(who, friendly=spares(actor, who, target))
        return approach.price.rate(worth), approach.first


def _patients(state: State, actor: Combatant, aids: Sequence[Technique]) -> list[Combatant]:
    friends = state.combatants.values() if any(one.is_aimed for one in aids) else (actor,)
    return [who for who in friends if who.hp <= _DANGER * who.max_hp and actor.is_friend(who) and who.present]


def _ends_in_harm(state: State, choice: Prepared) -> bool:
    """Whether a move ends in a zone that hurts or hinders, which the mover is not in already."""
    if not state.stock or (end := choice[1].destination) is None:
        return False
    mover = state.who(choice[0].actor)
    return any(
        (
            one.dot
            or one.mod < 0
            or one.attacked > 0
            or one.forbids
            or one.weak
            or any(added < 0 for _, added in one.adds)
        )
        and not mover.condition(one.label)
        for one in zones.conditions_at(state, zones.zones_of(state), end).values()
    )
