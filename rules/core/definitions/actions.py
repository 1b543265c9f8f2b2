"""The row of a defined action: its options, its targets, its cost, and the plan that it makes."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from math import floor

from attrs import evolve

from rules import limits
from rules.core.commands.health import require_alive
from rules.core.definitions import keys
from rules.core.definitions.effects import Use, effect_on, sustain
from rules.core.definitions.recipes import Recipe, formula_of, recipes_of, verb_for
from rules.core.definitions.wording import formula_in
from rules.core.engine.planning import permit
from rules.core.engine.resolve import roll_plan
from rules.core.mechanics.abilities import WITH, choose_weapon
from rules.core.mechanics.counters import is_counted
from rules.core.mechanics.targets import (
    AIMED_AT,
    aimed_distance,
    melee_reach,
    points_a_cone,
    require_within,
    targets_of,
)
from rules.core.mechanics.values import SheetValues
from rules.core.model import moments
from rules.core.model.abilities import Ability, OwnAction, Weapon
from rules.core.model.combatant import Combatant
from rules.core.model.command import Args, Command
from rules.core.model.events import Reaction, ReactionsSet
from rules.core.model.labels import WEAPON_LABEL
from rules.core.model.memo import Memo
from rules.core.model.state import State
from rules.core.protocol.action import Action, Actor
from rules.core.protocol.plan import Plan
from rules.core.protocol.system import System, hooks_of
from rules.core.protocol.transaction import Transaction
from rules.core.syntax import common
from rules.core.syntax.common import AT, FREE, TARGET, forbid
from rules.core.syntax.param import Params
from rules.dice.formula import Lookup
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
# Of a weapon's traits, these give way to the action's own.
_TRAITS = ("area", "half", "gives", "rounds", "reach", "range", "radius", "cone", "leaves", "only")
_VERDICTS = Memo[bool]()


def plan_action(state: State, command: Command, recipe: Recipe, reaction: Reaction | None = None) -> Plan:
    """A `reaction` is what set it off, if anything did."""
    use, moment = begin_use(state, command, recipe, reaction), keys.WHEN.get(recipe.keys, "")
    is_in_reach = recipe.is_on_self or (
        reaction is not None and moment != moments.OTHER_TURN.id and _is_given(recipe, moment)
    )
    targets = [use.values_of(who) for who in _targets(use, is_in_reach)]
    allowed = [one for one in targets or [use.actor] if use.holds(keys.IF, use.lookup(one), otherwise=True)]
    if not allowed:
        problem = msg("“{name}” can be done only if {formula}.", name=recipe.definition.word.in_prose)
        forbid(command, problem.fill(formula=formula_in(state, keys.IF.of(recipe.keys))), msg("not now"))
    targets = allowed if allowed and targets else targets
    if recipe.has(keys.HEAL) and not use.traits.takes_several:
        require_alive(command, targets[0].who)
    lookup, cost = use.lookup(targets[0] if targets else use.actor), recipe.formula(keys.COST)
    listed = min(max(0.0, float(cost.exact(lookup))), limits.COST) if cost else 0 if moment else None
    own = counted_traits(use.actor.who, recipe)
    return Plan(
        # A reaction is taken with by=, which would make any other action free.
        hooks_of(state).price(state, command.without(common.BY.id) if moment else command, listed),
        WEAPON_LABEL.of(use.weapon.label) if use.weapon else "",
        None if recipe.is_on_self else TARGET.first_of(command, (one.who for one in targets)),
        effects=tuple([effect_on(use, target) for target in targets]),
        ability=use.traits,
        chosen=WITH.to(use.weapon.label) if use.weapon else None,
        spends=spends_of(use, lookup),
        trigger=moment,
        listed_cost=listed,
        uses_up=(own, use.weapon) if use.weapon else (own,),
    )


def _is_given(recipe: Recipe, moment: str) -> bool:
    """Whether a trigger reaches whoever set it off: always one who leaves, and else unless it has a limit."""
    has_limit = recipe.has(keys.WEAPON) or recipe.traits.reach is not None or recipe.traits.range is not None
    return moment == moments.LEFT.id or not has_limit


def begin_use(state: State, command: Command, recipe: Recipe, reaction: Reaction | None = None) -> Use:
    actor = state.who(command.actor)
    weapon = _weapon(state, command, recipe) if recipe.has(keys.WEAPON) else None
    traits: Ability = recipe.traits
    if weapon:
        own = {
            key: value
            for key in _TRAITS
            if key in recipe.keys.args and (value := getattr(traits, key)) is not None
        }
        traits = evolve(weapon, **own) if own else weapon
    dealt, sustained = reaction.dealt if reaction else 0, keys.SUSTAINED.get(recipe.keys)
    return Use(state, command, recipe, SheetValues(state, actor), weapon, traits, dealt, sustained=sustained)


def spends_of(use: Use, lookup: Lookup) -> tuple[tuple[str, int], ...]:
    """All are worked out before any is paid."""
    totals: dict[str, int] = {}
    for name, written in () if FREE.of(use.command) else keys.SPENDS.get(use.recipe.keys, ()):
        amount = written if isinstance(written, int) else floor(formula_of(written).exact(lookup))
        if amount and is_counted(use.state, name):
            totals[name] = totals.get(name, 0) + amount
    return tuple(totals.items())


def counted_traits(actor: Combatant, recipe: Recipe) -> OwnAction:
    """The action's own traits, with what this actor has used of it."""
    traits = recipe.traits
    if not (traits.uses or traits.recharge) or (entry := actor.find(OwnAction, traits.label)) is None:
        return traits
    return evolve(traits, args=entry.args, used=entry.used, ready=entry.ready)


def fitting_weapons(actor: Combatant, recipe: Recipe) -> list[Weapon]:
    kind = keys.WEAPON.get(recipe.keys)
    unfit = {keys.MELEE.id: False, keys.RANGED.id: True}.get(kind or "")
    return [one for one in actor.entries if isinstance(one, Weapon) and one.is_melee != unfit]


def _weapon(state: State, command: Command, recipe: Recipe) -> Weapon:
    actor = state.who(command.actor)
    weapons, apart = fitting_weapons(actor, recipe), aimed_distance(state, command, actor.at) or 0
    if not weapons:
        problem = msg(
            "{name} has no weapon for “{action}”.", name=actor.name, action=recipe.definition.word.in_prose
        )
        raise Refusal(problem, msg("needs a weapon"))

    def reaches(weapon: Weapon) -> bool:
        return weapon in weapons and (
            (most := _farthest(state, actor, weapon, weapon)) is None or apart <= most
        )

    weapon = choose_weapon(state, command, weapons[0], reaches, weapons.__contains__)
    if weapon not in weapons:
        forbid(command, msg("“{label}” is not a weapon for this.", label=weapon.label))
    return weapon


def _farthest(state: State, actor: Combatant, traits: Ability, weapon: Weapon | None) -> int | None:
    """How far off its target may be; None where nothing limits that."""
    if isinstance(traits, Weapon) and weapon and not weapon.is_melee:
        return traits.cone if traits.cone is not None else hooks_of(state).weapon_range(state, actor, traits)
    if traits.range is not None:
        return traits.range
    is_unlimited = not weapon and traits.reach is None and traits.cone is None and not traits.is_melee
    return None if is_unlimited and traits.takes_several else melee_reach(state, traits)


def _targets(use: Use, is_in_reach: bool) -> list[Combatant]:
    state, command, actor, traits = use.state, use.command, use.actor.who, use.traits
    if use.recipe.is_on_self:
        return [actor]
    is_kind = not use.recipe.has(keys.DAMAGE) or use.recipe.has(keys.WHEN)
    targets = targets_of(state, command, traits, around=actor.at, friendly=is_kind)
    if not is_in_reach and not points_a_cone(command, traits):
        require_within(
            state,
            command,
            aimed_distance(state, command, actor.at),
            _farthest(state, actor, traits, use.weapon),
        )
    return targets


def _recipe_for(state: State, actor: Combatant, name: str) -> Recipe:
    if recipe := recipes_of(state, actor).find(name):
        return recipe
    raise actor.lacks(name)


def _reaction_for(offered: Sequence[Reaction], command: Command, recipe: Recipe) -> Reaction | None:
    named = next(iter(TARGET.ids(command)), None)
    mine = (one for one in offered if one.by == command.actor and verb_for(one.action) == recipe.verb)
    return next((one for one in mine if named is None or one.target in (None, named)), None)


@lru_cache(maxsize=1024)
def _options_of(recipe: Recipe, system: System) -> set[str]:
    return {param.id for param in _params([recipe], system)}


def _plan_typed(name: str, system: System | None, state: State, command: Command) -> Plan:
    """`system` is given where sheets differ in what this action is, and so in the options that it takes."""
    recipe = _recipe_for(state, state.who(command.actor), name)
    if system and (stray := command.args.keys() - _options_of(recipe, system)):
        raise Refusal(msg("“{verb}” has no {key}=.", verb=recipe.definition.word, key=min(stray)))
    if not recipe.has(keys.WHEN):
        return plan_action(state, command, recipe)
    if (reaction := _reaction_for(state.reactions, command, recipe)) is None:
        problem = (
            msg("“{name}” is not on offer now.")
            if recipe.has(keys.ASK)
            else msg("“{name}” happens by itself.")
        )
        forbid(command, problem.fill(name=recipe.definition.word.in_prose), msg("not on offer"))
        if TARGET.given(command) or recipe.is_on_self:
            reaction = _reaction_for(state.lapsed, command, recipe)
    if TARGET.given(command) or recipe.is_on_self or not (reaction and reaction.target):
        return plan_action(state, command, recipe, reaction)
    plan = plan_action(state, command.with_args(TARGET.to(reaction.target)), recipe, reaction)
    return evolve(plan, chosen={**(plan.chosen or {}), **TARGET.to(reaction.target)})


def perform(tx: Transaction, command: Command, plan: Plan, recipe: Recipe) -> None:
    if label := keys.SUSTAINED.get(recipe.keys):
        sustain(tx, tx.who(command.actor).id, label)
    roll_plan(tx, plan)


def _handle(name: str, tx: Transaction, command: Command, plan: Plan) -> None:
    recipe, offered = _recipe_for(tx.state, tx.who(command.actor), name), tx.state.reactions
    taken = _reaction_for(offered, command, recipe)
    perform(tx, command, plan, recipe)
    if offered and (taken or tx.verb == command.verb):
        rest = (one for one in offered if taken and one is not taken and is_possible(tx.state, one))
        tx.emit(ReactionsSet(tuple(rest)))


def command_for(state: State, reaction: Reaction) -> Command:
    """The command that takes a reaction. It lacks a target where the game master is to pick one."""
    aimed = TARGET.to(reaction.target) if reaction.target not in (None, reaction.by) else {}
    return Command(verb_for(reaction.action), aimed, reaction.by, reaction.by == state.fight.turn)


def is_possible(state: State, reaction: Reaction) -> bool:
    """Whether its `if=` holds and it can be paid for."""
    if reaction.target is not None or reaction.by == state.fight.turn:
        return _can_be_taken(state, reaction)
    # With no target and out of turn, only these matter, and a whole crowd is asked after every turn.
    bearer, rules = state.combatants.get(reaction.by), state.rules
    key = reaction.action, id(bearer), id(rules), state.definitions, state.fight.round
    known = _VERDICTS.get(key)
    return known[0] if known else _VERDICTS.keep(key, _can_be_taken(state, reaction), (bearer, rules))


def _can_be_taken(state: State, reaction: Reaction) -> bool:
    bearer, command = state.combatants.get(reaction.by), command_for(state, reaction)
    target = state.combatants.get(reaction.target or reaction.by)
    if not (bearer and bearer.stands and target and target.present):
        return False
    try:
        recipe = _recipe_for(state, bearer, reaction.action)
        if reaction.target is not None or recipe.is_on_self:
            permit(state, command, plan_action(state, command, recipe, reaction))
            return True
        use = Use(state, command, recipe, values := SheetValues(state, bearer), None, recipe.traits)
        lookup, own = use.lookup(values), counted_traits(bearer, recipe)
        permit(state, command, Plan(spends=spends_of(use, lookup), uses_up=(own,)))
        return recipe.depends_on_the_target or use.holds(keys.IF, lookup, otherwise=True)
    except Refusal:
        return False


def _variants(name: str, state: State, actor: Combatant, target: Combatant) -> Iterator[Args]:
    recipe = recipes_of(state, actor).find(name)
    if recipe is None or recipe.definition.is_hidden or recipe.has(keys.WHEN):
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
    return begin_use(state, command, _recipe_for(state, state.who(command.actor), name)).traits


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
        handler=partial(_handle, name),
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
