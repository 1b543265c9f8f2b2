"""Whether an actor has too little left in its pools for any action that harms or helps, whoever it is for."""

from rules.core.definitions.actions import spends_of
from rules.core.definitions.recipes import Recipe, recipes_of
from rules.core.mechanics.counters import left_of
from rules.core.mechanics.values import SheetValues
from rules.core.model.combatant import Combatant
from rules.core.model.state import State
from rules.text import Refusal


def can_pay_for_any(state: State, actor: Combatant) -> bool:
    recipes = recipes_of(state, actor)
    offered = (one for one in recipes.all if one.is_offered)
    return any(_may_pay(state, actor, one) for one in offered if one.helps or recipes.harms(one))


def _may_pay(state: State, actor: Combatant, recipe: Recipe) -> bool:
    try:
        spends = spends_of(state, recipe, SheetValues(state, actor).__getitem__)
    except Refusal:
        # Its price is not on the actor's sheet, as when it depends on the target or the weapon.
        return True
    return all(amount <= left_of(state, actor, name) for name, amount in spends)
