"""Actions that happen by themselves, or are offered, when something sets them off."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from operator import attrgetter

from rules import limits
from rules.core.commands.turns import NEXT, START
from rules.core.definitions import keys
from rules.core.definitions.actions import command_for, fitting_weapons, is_possible, perform, plan_action
from rules.core.definitions.recipes import Recipe, recipes_of
from rules.core.engine.decide import begin_action, finish_action
from rules.core.mechanics.counters import require_enough
from rules.core.mechanics.targets import melee_reach
from rules.core.mechanics.values import can_hold, sheet_value
from rules.core.model import moments
from rules.core.model.combatant import Combatant
from rules.core.model.entries import ACT
from rules.core.model.events import Reaction, ReactionsSet
from rules.core.model.geometry import distance, nearest_on_the_way
from rules.core.model.memo import Memo
from rules.core.model.moments import Cause
from rules.core.model.state import State
from rules.core.protocol.system import scheduler_of, system_of
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import TARGET
from rules.dice.formula import exact
from rules.dice.roller import DieNeeded
from rules.dice.typed_faces import FacesRefused
from rules.text import Refusal

# At these a trigger's target is its bearer.
_OWN_MOMENTS = (moments.TURN, moments.TURN_END, moments.HEALED, moments.CAMP)
# For a trigger that watches others, the moment of theirs that sets it off.
_WATCHING = {moments.OTHER_TURN.id: moments.TURN_END.id, moments.LEFT.id: moments.LEFT.id}
_MOMENT_AND_WHOSE = attrgetter("moment.id", "who")
_ARMED = Memo[Mapping[str, Sequence[Recipe]]]()
_REACHES = Memo[int]()


def react(tx: Transaction) -> None:
    """Answer all that has happened.

    What a trigger does sets off only those that are on oneself, each once in a step, so no chain can loop.
    """
    if tx.awaited is None:
        tx.awaited = _awaited(tx.state)
    if not tx.state.reactions and tx.awaited.isdisjoint(map(_MOMENT_AND_WHOSE, tx.causes)):
        tx.causes.clear()
        return
    # The next one is last, and each says whether a trigger led to it.
    waiting = [(cause, False) for cause in reversed(tx.causes)]
    tx.causes.clear()
    offered = {one: one for one in tx.state.reactions if _stands(tx.state, one.by)}
    while waiting:
        cause, is_chained = waiting.pop()
        if tx.awaited is not None and _MOMENT_AND_WHOSE(cause) not in tx.awaited:
            continue
        for recipe, bearer, other in _set_off(tx, cause):
            is_an_offer = recipe.has(keys.ASK)
            if is_an_offer and len(offered) >= limits.REACTIONS:
                continue
            if is_chained and (not recipe.has(keys.SELF) or (bearer, recipe.verb) in tx.fired):
                continue
            if _is_ruled_out(tx.state, tx.state.combatants[bearer], recipe):
                continue
            aimed_at = None if keys.WHEN.holds(recipe.keys, moments.OTHER_TURN) else other
            target = bearer if recipe.has(keys.SELF) else aimed_at
            reaction = Reaction(bearer, recipe.definition.name, target, cause.dealt, other)
            if not is_an_offer:
                _happen(tx, recipe, reaction)
                waiting += [(one, True) for one in reversed(tx.causes)]
                tx.causes.clear()
            elif _is_news(tx.state, offered.get(reaction), other) and is_possible(tx.state, reaction):
                offered[reaction] = reaction
    if list(map(id, offered.values())) != list(map(id, tx.state.reactions)):
        tx.emit(ReactionsSet(tuple(offered.values())))


def _awaited(state: State) -> set[tuple[str, int]]:
    own = {(moment, who) for who in state.combatants for moment in armed_triggers(state, who)}
    watched = {_WATCHING[moment] for moment, _ in own if moment in _WATCHING}
    return own | set(product(watched, state.combatants))


def _is_news(state: State, same: Reaction | None, source: int | None) -> bool:
    """An offer is made once. One that someone hidden set off is made anew, for the players to get it too."""
    first = same and state.combatants.get(same.source or 0)
    return same is None or bool(first and first.hidden and source != first.id)


def _stands(state: State, who: int) -> bool:
    return who in state.combatants and state.combatants[who].stands


def _is_ruled_out(state: State, bearer: Combatant, recipe: Recipe) -> bool:
    """Whether the bearer's sheet alone fails its `if=`. Most of a book's triggers do, and need no plan."""
    if (formula := recipe.own_condition) is None:
        return False
    try:
        return not exact(sheet_value(state, bearer, formula))
    except Refusal:
        return True


def _set_off(tx: Transaction, cause: Cause) -> Iterator[tuple[Recipe, int, int | None]]:
    """Yield each trigger with its bearer, and with whoever set it off.

    A sheet is read only when its turn comes, since an earlier trigger may have given it a condition."""
    state, moment = tx.state, cause.moment
    if (subject := state.combatants.get(cause.who)) is None:
        return
    if moment is not moments.LEFT:
        other = subject.id if moment in _OWN_MOMENTS else cause.other if cause.other != subject.id else None
        for recipe in armed_triggers(state, subject.id).get(moment.id, ()):
            if other or recipe.has(keys.SELF):
                yield recipe, subject.id, other
    if moment is moments.TURN_END:
        for bearer in state.present:
            if bearer is not subject:
                for recipe in armed_triggers(tx.state, bearer.id).get(moments.OTHER_TURN.id, ()):
                    yield recipe, bearer.id, subject.id
    if moment is moments.LEFT and cause.start and subject.at:
        for bearer in state.combatants.values():
            if not (bearer.at and bearer.is_foe(subject) and bearer.present):
                continue
            nearest = nearest_on_the_way(cause.start, subject.at, bearer.at)
            apart = distance(bearer.at, subject.at)
            for recipe in armed_triggers(tx.state, bearer.id).get(moment.id, ()) if apart > nearest else ():
                if apart > _reach(state, bearer, recipe) >= nearest:
                    yield recipe, bearer.id, subject.id


def armed_triggers(state: State, who: int) -> Mapping[str, Sequence[Recipe]]:
    """A bearer's triggers by moment, leaving out a moment if its sheet, as it is, rules them all out.

    One that is ruled out is otherwise kept, since another may happen first and change that."""
    bearer = state.combatants[who]
    key = state.definitions, id(bearer.entries), id(bearer.fields), bearer.conditions, bearer.side
    if known := _ARMED.get(key):
        return known[0]
    armed = {
        moment: recipes
        for moment, recipes in recipes_of(state, bearer).triggers.items()
        if any(not one.own_condition or can_hold(state, bearer, one.own_condition) for one in recipes)
    }
    return _ARMED.keep(key, armed, bearer)


def _reach(state: State, bearer: Combatant, recipe: Recipe) -> int:
    if recipe.traits.reach is not None or not recipe.has(keys.WEAPON):
        return melee_reach(state, recipe.traits)
    if known := _REACHES.get(key := (recipe, id(bearer.entries), system_of(state))):
        return known[0]
    reaches = [melee_reach(state, one) for one in fitting_weapons(bearer, recipe) if one.is_melee]
    return _REACHES.keep(key, max(reaches, default=0), bearer)


def _happen(tx: Transaction, recipe: Recipe, reaction: Reaction) -> None:
    """One that cannot be done, or be paid for, is skipped."""
    state, bearer = tx.state, tx.who(reaction.by)
    can_act = bearer.hp and not bearer.forbidding(ACT.id, recipe.verb)
    if not (bearer.present and tx.who(reaction.target).present and (can_act or recipe.is_on_self)):
        return
    command = command_for(state, reaction).acted_by(bearer.id, in_turn=False)
    if reaction.target == bearer.id and not recipe.has(keys.SELF):
        command = command.with_args(TARGET.to(bearer.id))
    try:
        plan = plan_action(state, command, recipe, reaction)
        require_enough(state, command, plan)
    except Refusal:
        return
    system, first_event, roll_back = system_of(state), len(tx.events), tx.savepoint()
    try:
        with tx.roller.aside(recipe.definition.name, takes_typed=tx.verb in (NEXT.id, START.id)):
            begin_action(tx, system.actions[command.verb], command, plan)
            perform(tx, command, plan)
            finish_action(tx, command, plan, state, first_event)
    except (DieNeeded, FacesRefused):
        raise
    except Refusal:
        roll_back()
        return
    tx.fired.add((bearer.id, recipe.verb))
    # On a clock, paying would pass the turn of a bearer who has it, from within the passing of a turn.
    if plan.cost and not (scheduler_of(state).keeps_time and bearer.id == tx.state.fight.turn):
        system.hooks.settle(tx, command, plan, tx.events[first_event:])
