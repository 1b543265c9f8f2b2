"""What the formulas of a fight read that can change in it. The tactic's remembered choices depend on that."""

from bisect import bisect_left, bisect_right
from collections.abc import Hashable
from functools import lru_cache
from itertools import repeat

from attrs import frozen

from rules.core.definitions import keys
from rules.core.definitions.recipes import Recipe, Recipes, formula_of, recipes_of
from rules.core.mechanics import values
from rules.core.mechanics.targets import distance_between
from rules.core.model.combatant import Combatant
from rules.core.model.definitions import FIELD_KIND, POOL_KIND, Definitions
from rules.core.model.entries import Item
from rules.core.model.labels import POOL_LABEL
from rules.core.model.state import State
from rules.core.protocol.system import system_of
from rules.core.syntax.formulas import FormulaText
from rules.dice.formula import Exact, name_key

_UNSPENT = repeat(0)


@frozen
class _Reads:
    health: bool
    round: bool
    # The distances that are compared with, in order, or None where every foot may count.
    distances: list[Exact] | None
    items: bool
    # The tracks of the pools.
    pools: tuple[str, ...]
    target_pools: tuple[str, ...]


class FormulaReads:
    """Gives the changing values that an actor's formulas read, for one set of rules and sheets."""

    def __init__(self) -> None:
        self._by_actor: dict[int, _Reads | None] = {}

    def now(self, state: State, actor: Combatant, target: Combatant) -> Hashable:
        if actor.id not in self._by_actor:
            rules = system_of(state).house_rules.values()
            written = (rule.of(state) for rule in rules if isinstance(rule.param, FormulaText))
            in_rules = frozenset(name for one in written for name in formula_of(one).names)
            self._by_actor[actor.id] = _reads(recipes_of(state, actor), state.definitions, in_rules)
        return _values(self._by_actor[actor.id], state, actor, target)


def _values(reads: _Reads | None, state: State, actor: Combatant, target: Combatant) -> Hashable:
    if reads is None:
        return None
    apart, marks = distance_between(actor, target) or 0, reads.distances
    return (
        reads.health and (actor.hp, target.hp),
        reads.round and state.fight.round,
        apart if marks is None else bisect_left(marks, apart) + bisect_right(marks, apart),
        reads.items and (*actor.every(Item), *target.every(Item)),
        *map(actor.tracks.get, reads.pools, _UNSPENT),
        *map(target.tracks.get, reads.target_pools, _UNSPENT),
    )


@lru_cache(maxsize=512)
def _reads(recipes: Recipes, definitions: Definitions, in_rules: frozenset[str]) -> _Reads | None:
    """Find what the offered actions' formulas read that can change, or None. Triggers do not count."""
    offered = (one for one in recipes.all if not (one.has(keys.WHEN) or one.definition.is_hidden))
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
    compared = [
        one.thresholds.get(name) for one in formulas for name in one.names if name in keys.DISTANCE.spellings
    ]
    reads = _Reads(
        health,
        in_round,
        None if None in compared else sorted({number for some in compared for number in some or ()}),
        any(values.prefix_of(name, [values.ITEM])[0] for name in names)
        or len(pools_among(spent)) < len(spent),
        pools_among(names),
        pools_among(of_target),
    )
    return reads if any((reads.health, reads.round, compared, reads.items, reads.pools)) else None


def _harms_or_helps(recipe: Recipe) -> bool:
    return any(map(recipe.has, (keys.DAMAGE, keys.HEAL, keys.TEMP)))
