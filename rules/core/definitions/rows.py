"""The row of a defined action in the table of actions: its verb, its options and its offers."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial

from attrs import evolve

from rules.core.definitions import keys
from rules.core.definitions.actions import (
    begin_use,
    fitting_weapons,
    is_possible,
    perform,
    plan_action,
    recipe_for,
)
from rules.core.definitions.recipes import Recipe, recipes_of, verb_for
from rules.core.mechanics.abilities import WITH
from rules.core.mechanics.targets import AIMED_AT
from rules.core.model.abilities import Ability
from rules.core.model.combatant import Combatant
from rules.core.model.command import Args, Command
from rules.core.model.events import Reaction, ReactionsSet
from rules.core.model.state import State
from rules.core.protocol.action import Action, Actor
from rules.core.protocol.plan import Plan
from rules.core.protocol.system import System
from rules.core.protocol.transaction import Transaction
from rules.core.syntax import common
from rules.core.syntax.common import AT, TARGET, forbid
from rules.core.syntax.param import Params
from rules.text import Refusal, Word, msg

OWN_ACTIONS = msg("Defined actions")
_OPTIONAL_TARGET = TARGET.leading(required=False)
_TARGET_OR_POINT = TARGET.but(unless=(AT,))
_WEAPON = WITH.but(choices=())
_FACES = {slot.id: (slot.but(rare=True), slot) for slot in (common.ROLL, common.VS, common.DMG)}
_ROLL_OPTIONS = (*common.ROLL_OPTIONS, common.DC.but(rare=True))
# All that a row may have, besides its flags and its system's own.
USUAL_OPTIONS: Params = (
    TARGET,
    WITH,
    AT,
    common.ROLL,
    common.VS,
    common.DMG,
    *_ROLL_OPTIONS,
    common.DEAL,
    common.APPROACH,
)


def _reaction_for(offered: Sequence[Reaction], command: Command) -> Reaction | None:
    named = next(iter(TARGET.ids(command)), None)
    mine = (one for one in offered if one.by == command.actor and verb_for(one.action) == command.verb)
    return next((one for one in mine if named is None or one.target in (None, named)), None)


@lru_cache(maxsize=1024)
def _options_of(recipe: Recipe, system: System) -> set[str]:
    return {param.id for param in _params([recipe], system)}


def _plan_typed(name: str, system: System | None, state: State, command: Command) -> Plan:
    """`system` is given where sheets differ in what this action is, and so in the options that it takes."""
    recipe = recipe_for(state, state.who(command.actor), name)
    if system and (stray := command.args.keys() - _options_of(recipe, system)):
        raise Refusal(msg("“{verb}” has no {key}=.", verb=recipe.definition.word, key=min(stray)))
    if not recipe.has(keys.WHEN):
        return plan_action(state, command, recipe)
    if (reaction := _reaction_for(state.reactions, command)) is None:
        problem = (
            msg("“{name}” is not on offer now.")
            if recipe.has(keys.ASK)
            else msg("“{name}” happens by itself.")
        )
        forbid(command, problem.fill(name=recipe.definition.word.in_prose), msg("not on offer"))
        if TARGET.given(command) or recipe.is_on_self:
            reaction = _reaction_for(state.lapsed, command)
    if TARGET.given(command) or recipe.is_on_self or not (reaction and reaction.target):
        return plan_action(state, command, recipe, reaction)
    plan = plan_action(state, command.with_args(TARGET.to(reaction.target)), recipe, reaction)
    return evolve(plan, chosen={**(plan.chosen or {}), **TARGET.to(reaction.target)})


def _handle(tx: Transaction, command: Command, plan: Plan) -> None:
    offered = tx.state.reactions
    taken = _reaction_for(offered, command) if offered else None
    perform(tx, command, plan)
    if offered and (taken or tx.verb == command.verb):
        rest = (one for one in offered if taken and one is not taken and is_possible(tx.state, one))
        tx.emit(ReactionsSet(tuple(rest)))


def _variants(name: str, state: State, actor: Combatant, target: Combatant) -> Iterator[Args]:
    recipe = recipes_of(state, actor).find(name)
    if recipe is None or not recipe.is_offered:
        return
    aim: Args = {}
    if recipe.is_on_self:
        aim = {TARGET.id: None}
    elif recipe.traits.only_helps and not actor.is_friend(target):
        aim = TARGET.to(actor.id)
    if recipe.has(keys.WEAPON) and (weapons := fitting_weapons(actor, recipe)):
        yield from ({**aim, **WITH.to(weapon.label)} for weapon in weapons)
    else:
        yield aim


def _ability(name: str, state: State, command: Command) -> Ability:
    return begin_use(state, command, recipe_for(state, state.who(command.actor), name)).traits


def _params(recipes: Sequence[Recipe], system: System) -> Params:
    """All that any of these ways to do the action takes."""

    def any_has(*wanted: object) -> bool:
        return any(getattr(key, "id", key) in one.keys.args for one in recipes for key in wanted)

    aimed = [one for one in recipes if not one.is_on_self]
    leads_on, has_shape = any_has(keys.THEN, keys.ELSE), any_has("radius", "cone", keys.WEAPON)
    target = _TARGET_OR_POINT if has_shape else TARGET
    if len(aimed) < len(recipes) or any_has(keys.SELF, keys.WHEN):
        target = _OPTIONAL_TARGET
    usual = {
        common.ROLL.id: any_has(keys.ATTACK, keys.SKILL),
        common.VS.id: any_has(keys.SAVE),
        common.DMG.id: leads_on or any_has(keys.DAMAGE, keys.HEAL, keys.TEMP),
    }
    params = (
        *([target] if aimed else ()),
        *(flag for one in recipes for flag in one.flags),
        *(_FACES[slot][is_usual] for slot, is_usual in usual.items()),
        *([_WEAPON] if any_has(keys.WEAPON) else ()),
        *(_ROLL_OPTIONS if any(one.rolls for one in recipes) else ()),
        *(system.skill_options if any_has(keys.SKILL) else ()),
        *([common.DEAL] if any_has(keys.DAMAGE) else ()),
        *system.acting,
        *([AIMED_AT] if aimed and has_shape else ()),
        *([common.APPROACH] if aimed else ()),
    )
    return tuple({param.id: param for param in params}.values())


def action_row(recipes: Sequence[Recipe], system: System, taken: frozenset[str]) -> Action:
    """The row for all the actions of one name. Its name alone is a verb too, unless that is `taken`."""
    name, word = recipes[0].definition.name, recipes[0].definition.word
    spellings = dict.fromkeys(
        spelling.replace(" ", "-") for one in recipes for spelling in one.definition.word.spellings
    )
    alone = [spelling for spelling in spellings if spelling.casefold() not in taken]
    english, russian = (word.spelt(code) for code in ("en", "ru"))
    verb = Word(
        recipes[0].verb,
        russian if russian in alone else f"сделать {russian}",
        (*alone, *(f"{do} {spelling}" for do in ("do", "сделать") for spelling in spellings)),
        prose=word.in_prose.russian,
        english=english if english in alone else f"do {english}",
    )
    title = msg("{name}", name=word.in_prose)
    return Action(
        verb,
        OWN_ACTIONS,
        title,
        _params(recipes, system),
        title=title,
        plan=partial(_plan_typed, name, system if len(recipes) > 1 else None),
        handler=_handle,
        actor=Actor.ACTS,
        deed=msg("{actor}: {action} → {target} ({label})", action=word.in_prose),
        variants=partial(_variants, name),
        takes_reactions=any(one.has(keys.ASK) for one in recipes),
        ability=partial(_ability, name),
        defined=word,
        is_unlisted=all(
            one.definition.is_hidden or (one.has(keys.WHEN) and not one.has(keys.ASK)) for one in recipes
        ),
    )
