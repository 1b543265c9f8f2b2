"""Aiming an area: at every foe where there are no places, and otherwise where it does most good."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from heapq import nsmallest
from itertools import groupby

from rules.core.analysis.tactic.options import Option, Options
from rules.core.analysis.tactic.repertoire import Form
from rules.core.engine.planning import draft, prepare
from rules.core.mechanics.foes import spares
from rules.core.mechanics.targets import distance_between
from rules.core.model.combatant import Combatant
from rules.core.model.command import Args, Command
from rules.core.model.geometry import towards
from rules.core.model.state import State
from rules.core.protocol.system import Choice, system_of
from rules.core.syntax.common import AT, TARGET
from rules.text import Refusal

# How many of those nearest to the target a radius is tried on.
_CENTRES = 4


def best_area(
    state: State, known: Options, actor: Combatant, areas: Sequence[Option], wanted: Sequence[Combatant]
) -> tuple[float, Choice | None]:
    """`wanted` are those whom it should catch, beginning with the one for whom `areas` were weighed."""
    rated: list[tuple[float, Option, Args]] = []
    for _, of_one_ability in groupby(areas, key=lambda one: one.form.ability):
        options = list(of_one_ability)
        forms, worths = [one.form for one in options], dict[int, list[float]]()
        for aim, caught in _aims(state, known, actor, forms[0], wanted):
            for who in (state.combatants[one] for one in caught if one not in worths):
                splash = known.splash(state, actor, who, forms)
                worths[who.id] = [one.worth(who, friendly=spares(actor, who, wanted[0])) for one in splash]
            for index, option in enumerate(options):
                rated.append((option.price.rate(sum([worths[who][index] for who in caught])), option, aim))
    for rate, option, aim in sorted(rated, key=lambda one: -one[0]):
        with suppress(Refusal):
            return rate, option.first if option.is_set_up else prepare(state, _aimed(actor, option.form, aim))
    return 0, None


def _aims(
    state: State, known: Options, actor: Combatant, form: Form, wanted: Sequence[Combatant]
) -> Iterator[tuple[Args, Sequence[int]]]:
    """The ways to aim it, each with those whom it would catch."""
    radius, target = form.ability.radius if form.ability else None, wanted[0]
    if radius is None or target.at is None:
        listed = [
            who.id
            for who in wanted
            if (radius is None or who.at is None) and _reaches(state, known, actor, form, who)
        ]
        yield TARGET.naming(listed), listed
        return
    placed = (who for who in wanted if who.at)
    centres = nsmallest(_CENTRES, placed, key=lambda who: distance_between(target, who) or 0)
    aims = [TARGET.naming([who.id]) for who in centres]
    if actor.at and system_of(state).actions[form.command.verb].param(AT.id):
        # Dropped behind the target, it misses the friends who are fighting that one.
        aims.append(AT.to(towards(target.at, actor.at, -radius)))
    for aim in aims:
        with suppress(Refusal):
            yield aim, [effect.target for effect in draft(state, _aimed(actor, form, aim))[1].effects]


def _reaches(state: State, known: Options, actor: Combatant, form: Form, who: Combatant) -> bool:
    if actor.at is None or who.at is None:
        return True
    return any(one.form is form for one in known.menu(state, actor, who).areas)


def _aimed(actor: Combatant, form: Form, aim: Args) -> Command:
    return form.command.without(TARGET.id).with_args(aim).acted_by(actor.id, in_turn=True)
