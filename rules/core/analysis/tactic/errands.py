"""Defined actions that neither harm nor help, but make room for those that do: standing up, a dash."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from operator import attrgetter

from attrs import frozen

from rules.core.commands.moving import MOVE_VERB
from rules.core.definitions import keys
from rules.core.definitions.recipes import Recipes, recipes_of
from rules.core.engine.planning import prepare
from rules.core.mechanics.conditions import condition_named
from rules.core.mechanics.counters import left_of, period_of
from rules.core.mechanics.moves import TO
from rules.core.mechanics.targets import distance_between, melee_reach
from rules.core.model.combatant import Combatant
from rules.core.model.command import Command
from rules.core.model.definitions import POOL_KIND, Definitions
from rules.core.model.entries import EACH_TURN
from rules.core.model.state import State
from rules.core.protocol.system import Prepared, system_of
from rules.text import Refusal

_VERB = attrgetter("verb")


@frozen(slots=False)
class Errands:
    """A sheet's errands by verb, its own before the book's. Each is done to the actor, at a price."""

    # Those that lift conditions for nothing but movement, with those conditions.
    freeing: dict[str, tuple[str, ...]]
    # Those that add to the turn's movement.
    hurrying: list[str]
    # Those that add to another pool of the turn, with that pool.
    renewing: dict[str, str]

    @cached_property
    def verbs(self) -> set[str]:
        """Theirs, and that of the move which goes with hurrying."""
        return {MOVE_VERB.id, *self.freeing, *self.hurrying, *self.renewing}

    def may_hurry(self, state: State) -> bool:
        """Whether there is a way to hurry, and the turn has had nothing but errands so far."""
        return bool(self.hurrying) and self.verbs.issuperset(map(_VERB, state.fight.deeds))


def errands_of(state: State, actor: Combatant) -> Errands:
    return _errands(recipes_of(state, actor), state.definitions)


@lru_cache(maxsize=512)
def _errands(recipes: Recipes, definitions: Definitions) -> Errands:
    errands = Errands({}, [], {})
    move = next(filter(None, (definitions.find(POOL_KIND, one) for one in MOVE_VERB.spellings)), None)
    for recipe in reversed(recipes.all):
        spent = [definitions.find(POOL_KIND, name) for name, _ in keys.SPENDS.get(recipe.keys, ())]
        if not (spent and recipe.is_offered and recipe.is_on_self) or recipe.has(keys.DAMAGE):
            continue
        if recipe.has(keys.LIFTS) and move and spent == [move]:
            errands.freeing[recipe.verb] = keys.LIFTS.of(recipe.keys)
        for name, _ in keys.GAINS.get(recipe.keys, ()):
            pool = definitions.find(POOL_KIND, name)
            if pool and pool is move:
                errands.hurrying.append(recipe.verb)
            elif pool and pool not in spent and period_of(pool) == EACH_TURN.id:
                errands.renewing[recipe.verb] = pool.name
    return errands


def first_errands(state: State, actor: Combatant, errands: Errands) -> Iterator[Prepared]:
    """What comes before anything else: getting free of a condition."""
    for verb, labels in errands.freeing.items():
        if any(actor.condition(condition_named(state, label).label) for label in labels):
            yield from _once(state, actor, verb)


def last_errands(state: State, actor: Combatant, errands: Errands, target: Combatant) -> Iterator[Prepared]:
    """What is left when nothing harms or helps: hurrying to a far target, or renewing an empty pool."""
    may_hurry = errands.may_hurry(state)
    if not (may_hurry or errands.renewing):
        return
    is_far = (distance_between(actor, target) or 0) > melee_reach(state)
    if is_far and may_hurry:
        if system_of(state).views.movement(state, actor):
            yield from _if_allowed(state, actor, Command(MOVE_VERB.id, TO.to(target.id)))
        elif not actor.forbidding(MOVE_VERB.id):
            for verb in errands.hurrying:
                yield from _once(state, actor, verb)
        return
    for verb, pool in errands.renewing.items():
        if not left_of(state, actor, pool) and not is_far:
            yield from _once(state, actor, verb)


def _once(state: State, actor: Combatant, verb: str) -> Iterator[Prepared]:
    if all(deed.verb != verb for deed in state.fight.deeds):
        yield from _if_allowed(state, actor, Command(verb, {}))


def _if_allowed(state: State, actor: Combatant, command: Command) -> list[Prepared]:
    with suppress(Refusal):
        return [prepare(state, command.acted_by(actor.id, in_turn=True))]
    return []
