"""Aiming an area: at every foe where there are no places, and otherwise where it does most good."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from heapq import nsmallest
from itertools import groupby
from operator import add

from rules.core.analysis.tactic.appraiser import Appraiser, Candidate
from rules.core.analysis.tactic.repertoire import Technique
from rules.core.engine.planning import draft, prepare
from rules.core.mechanics.foes import spares
from rules.core.mechanics.targets import distance_between, targets_of
from rules.core.model.combatant import Combatant
from rules.core.model.command import Args, Command
from rules.core.model.geometry import towards
from rules.core.model.state import State
from rules.core.protocol.system import Prepared, system_of
from rules.core.syntax.common import AT, TARGET
from rules.text import Refusal

# How many of those nearest to the target a radius is tried on.
_CENTRES = 4


def best_area(
    state: State,
    known: Appraiser,
    actor: Combatant,
    areas: Sequence[Candidate],
    wanted: Sequence[Combatant],
    to_beat: float,
) -> tuple[float, Prepared | None]:
    """Find the best way to aim an area at `wanted`, the first of whom `areas` were weighed for."""
    rated: list[tuple[float, Candidate, Args]] = []
    for _, of_one_ability in groupby(areas, key=lambda one: one.technique.ability):
        weighed = list(of_one_ability)
        techniques, worths = [one.technique for one in weighed], dict[int, list[float]]()
        for aim, caught in _aims(state, known, actor, techniques[0], wanted):
            totals = [0.0] * len(weighed)
            for who in sorted(caught, key=lambda who: spares(actor, who, wanted[0])):
                friendly = spares(actor, who, wanted[0])
                if who.id not in worths:
                    splash = known.splash(state, actor, who, techniques)
                    worths[who.id] = [one.worth(who, friendly=friendly) for one in splash]
                totals = list(map(add, totals, worths[who.id]))
                # The foes are counted, and in a crowd the rest of the friends can only make it worse.
                if friendly and max(totals) < 0:
                    break
            rated += [(one.price.rate(total), one, aim) for one, total in zip(weighed, totals, strict=True)]
    for rate, candidate, aim in sorted((one for one in rated if one[0] > to_beat), key=lambda one: -one[0]):
        with suppress(Refusal):
            drafted = (draft if candidate.is_set_up else prepare)(
                state, _aimed(actor, candidate.technique, aim)
            )
            return rate, candidate.first if candidate.is_set_up else drafted
    return 0, None


def _aims(
    state: State, known: Appraiser, actor: Combatant, technique: Technique, wanted: Sequence[Combatant]
) -> Iterator[tuple[Args, Sequence[Combatant]]]:
    """The ways to aim it, each with those whom it would catch."""
    ability, target = technique.ability, wanted[0]
    if ability is None or not ability.has_shape or target.at is None:
        listed = [
            who
            for who in wanted
            if (not (ability and ability.has_shape) or who.at is None)
            and _reaches(state, known, actor, technique, who)
        ]
        yield TARGET.naming(who.id for who in listed), listed
        return
    placed = (who for who in wanted if who.at)
    centres = nsmallest(_CENTRES, placed, key=lambda who: distance_between(target, who) or 0)
    aims = [TARGET.naming([who.id]) for who in centres]
    if actor.at and ability.radius and system_of(state).actions[technique.command.verb].param(AT.id):
        # Dropped behind the target, it misses the friends who are fighting that one.
        aims.append(AT.to(towards(target.at, actor.at, -ability.radius)))
    for aim in aims:
        with suppress(Refusal):
            yield aim, targets_of(state, _aimed(actor, technique, aim), ability, around=actor.at)


def _reaches(state: State, known: Appraiser, actor: Combatant, technique: Technique, who: Combatant) -> bool:
    if actor.at is None or who.at is None:
        return True
    return any(one.technique is technique for one in known.candidates(state, actor, who).areas)


def _aimed(actor: Combatant, technique: Technique, aim: Args) -> Command:
    return technique.command.without(TARGET.id).with_args(aim).acted_by(actor.id, in_turn=True)
