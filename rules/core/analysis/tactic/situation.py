"""All that can change in a fight and bears on an actor's plans. The tactic remembers its work by that."""

from bisect import bisect_left
from collections.abc import Hashable, Iterable
from functools import lru_cache
from itertools import repeat
from math import ceil, floor

from attrs import frozen

from rules.core.analysis.tactic.style import Style
from rules.core.definitions import keys
from rules.core.definitions.recipes import Recipe, Recipes, formula_of, recipes_of
from rules.core.mechanics import values
from rules.core.mechanics.targets import melee_reach
from rules.core.model.abilities import Ability
from rules.core.model.combatant import Combatant
from rules.core.model.definitions import FIELD_KIND, POOL_KIND, Definitions
from rules.core.model.entries import Condition, Item
from rules.core.model.geometry import distance
from rules.core.model.labels import POOL_LABEL
from rules.core.model.state import State
from rules.core.protocol.system import system_of
from rules.core.syntax.formulas import FormulaText
from rules.dice.formula import Formula, name_key

_UNSPENT = repeat(0)


@frozen
class _Reads:
    """What an actor's formulas read that can change."""

    health: bool
    round: bool
    # The distances past which a comparison changes, or None where every foot may count.
    distances: frozenset[int] | None
    items: bool
    # The tracks of the pools.
    pools: tuple[str, ...]
    target_pools: tuple[str, ...]


class Situations:
    """Tells one actor's situations apart, for as long as the sheets and the rules stay the same."""

    def __init__(self, style: Style, state: State, actor: Combatant) -> None:
        rules, recipes = system_of(state).house_rules.values(), recipes_of(state, actor)
        written = (rule.of(state) for rule in rules if isinstance(rule.param, FormulaText))
        in_rules = frozenset(name for one in written for name in formula_of(one).names)
        self._style, self._reads = style, _reads(recipes, state.definitions, in_rules)
        abilities = abilities_of(state, actor)
        reads, runs_out = self._reads, any(one.uses or one.recharge for one in abilities)
        self._reads_more = runs_out or reads.health or reads.round or reads.items or bool(reads.target_pools)
        own = (limit for one in abilities for limit in (one.reach, one.range, one.radius, one.cone))
        limits = {melee_reach(state), *own, *style.distances(state, actor), *(reads.distances or ())}
        self._distances = sorted(limit for limit in limits if limit is not None)

    def now(self, state: State, actor: Combatant, target: Combatant) -> Hashable:
        apart, reads = actor.at and target.at and distance(actor.at, target.at), self._reads
        return (
            actor.id,
            target.id,
            actor.hp > 0,
            actor.id == state.fight.turn,
            apart if apart is None or reads.distances is None else bisect_left(self._distances, apart),
            self._style.situation(state, actor, target),
            self._style.defences(target),
            self._rest(state, actor, target)
            if self._reads_more or actor.conditions or target.conditions or state.fight.first_conditions
            else (),
            *map(actor.tracks.get, reads.pools, _UNSPENT),
        )

    def of_the_pools(self, state: State, actor: Combatant) -> Hashable | None:
        """The part that bears on what the actor can pay, or None where that is more than its pools."""
        if self._reads_more or actor.conditions or state.fight.first_conditions:
            return None
        return actor.id, *map(actor.tracks.get, self._reads.pools, _UNSPENT)

    def _rest(self, state: State, actor: Combatant, target: Combatant) -> Hashable:
        """The part that most fights do without."""
        reads = self._reads
        return (
            _modifiers(actor.conditions),
            _modifiers(target.conditions),
            # These gave the turn its budgets, even if they have ended since.
            _modifiers(state.fight.first_conditions),
            _readiness(state, actor),
            reads.health and (actor.hp, target.hp),
            reads.round and state.fight.round,
            reads.items and (*actor.every(Item), *target.every(Item)),
            *map(target.tracks.get, reads.target_pools, _UNSPENT),
        )


def abilities_of(state: State, who: Combatant) -> list[Ability]:
    """Someone's weapons and spells, and the traits of each defined action that it has."""
    own = (one for one in who.entries if isinstance(one, Ability))
    return [*own, *(one.traits for one in recipes_of(state, who).all)]


def _modifiers(conditions: Iterable[Condition]) -> Hashable:
    """Conditions without their lengths and whom they are shared with."""
    return tuple(
        [
            (one.label, one.mod, one.attacked, one.adds, one.forbids, one.resists, one.immune, one.weak)
            for one in conditions
        ]
    )


def _readiness(state: State, actor: Combatant) -> Hashable:
    return tuple(
        [
            (one.label, one.used, one.is_recharging(state.fight.round))
            for one in actor.entries
            if isinstance(one, Ability) and (one.used or one.ready)
        ]
    )


@lru_cache(maxsize=512)
def _reads(recipes: Recipes, definitions: Definitions, in_rules: frozenset[str]) -> _Reads:
    """Find what the offered actions' formulas read that can change. Triggers do not count."""
    offered = (one for one in recipes.all if one.is_offered)
    chains = (recipes.reachable_from(recipe) for recipe in offered)
    used = {one for chain in chains if any(map(_harms_or_helps, chain)) for one in chain}
    formulas = [formula for recipe in used for _, formula in recipe.formulas()]
    names = {*in_rules, *(name for formula in formulas for name in formula.names)}
    spent = {name_key(name) for recipe in used for name, _ in keys.SPENDS.get(recipe.keys, ())}
    # A field or a pool may follow anything on the sheet, of the actor or the target.
    numbers = (*definitions.of_kind(FIELD_KIND), *definitions.of_kind(POOL_KIND))
    followed = {name for one in numbers for name in formula_of(one.args.get(values.FORMULA, 0)).names}
    of_target = followed | {
        rest for name in names for word, rest in [values.prefix_of(name, [keys.TARGET])] if word
    }
    names |= of_target | spent

    def pools_among(read: set[str]) -> tuple[str, ...]:
        found = (definitions.find(POOL_KIND, name) for name in sorted(read))
        return tuple(POOL_LABEL.of(pool.name) for pool in found if pool)

    health, in_round = (not names.isdisjoint(word.spellings) for word in (values.HP, values.ROUND))
    return _Reads(
        health,
        in_round,
        _distances_compared(formulas),
        any(values.prefix_of(name, [values.ITEM])[0] for name in names)
        or len(pools_among(spent)) < len(spent),
        pools_among(names),
        pools_among(of_target),
    )


def _distances_compared(formulas: Iterable[Formula]) -> frozenset[int] | None:
    compared = [
        one.thresholds.get(name) for one in formulas for name in one.names if name in keys.DISTANCE.spellings
    ]
    numbers = [number for some in compared for number in some or ()]
    # A distance is whole, so it is below a number up to the first of these, and above it past the second.
    return (
        None if None in compared else frozenset(end for one in numbers for end in (ceil(one) - 1, floor(one)))
    )


def _harms_or_helps(recipe: Recipe) -> bool:
    return recipe.helps or recipe.has(keys.DAMAGE)
