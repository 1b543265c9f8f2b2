"""Planning a defined action: its weapon, its targets, its cost, and whether it can be taken."""

from math import floor

from attrs import evolve

from rules import limits
from rules.core.commands.health import require_alive
from rules.core.definitions import keys
from rules.core.definitions.effects import Use, effect_on, pairing_key
from rules.core.definitions.recipes import Recipe, formula_of, recipes_of, verb_for
from rules.core.definitions.wording import formula_in
from rules.core.engine.planning import permit
from rules.core.engine.resolve import roll_plan
from rules.core.mechanics.abilities import WITH, choose_weapon
from rules.core.mechanics.conditions import condition_named, give_condition
from rules.core.mechanics.counters import is_counted
from rules.core.mechanics.targets import (
    aimed_distance,
    distance_between,
    melee_reach,
    points_a_cone,
    require_within,
    targets_of,
)
from rules.core.mechanics.values import SheetValues
from rules.core.model import moments
from rules.core.model.abilities import Ability, OwnAction, Weapon
from rules.core.model.combatant import Combatant
from rules.core.model.command import Command
from rules.core.model.events import Reaction
from rules.core.model.labels import WEAPON_LABEL
from rules.core.model.memo import Memo
from rules.core.model.state import State
from rules.core.protocol.plan import Plan
from rules.core.protocol.system import hooks_of
from rules.core.protocol.transaction import Transaction
from rules.core.syntax import common
from rules.core.syntax.common import FREE, TARGET, forbid
from rules.dice.formula import Lookup
from rules.text import Refusal, msg

_PLANS, _VERDICTS = Memo[Plan](), Memo[bool]()


def plan_action(state: State, command: Command, recipe: Recipe, reaction: Reaction | None = None) -> Plan:
    """Plan an action, or recall its plan for one target. A `reaction` is what set it off, if anything did."""
    named = [] if recipe.is_on_self else TARGET.among(state, command)
    # A system with skills has prices and ranges of its own, which may look at anything.
    if hooks_of(state).skill_check or len(named) > 1 or common.AT.given(command):
        return _plan(state, command, recipe, reaction)
    actor = state.who(command.actor)
    target = named[0] if named else actor
    # The entries and the round decide which weapon is ready, and the dead cannot be healed.
    key = (
        (recipe, reaction and reaction.dealt, state.fight.round, id(actor.entries), target.out),
        pairing_key(state, command, actor, target, recipe.plan_reads),
        distance_between(actor, target),
    )
    if known := _PLANS.get(key):
        return known[0]
    plan = _plan(state, command, recipe, reaction)
    is_area = plan.ability and plan.ability.takes_several
    return plan if is_area else _PLANS.keep(key, plan, (actor, target, state.rules))


def _plan(state: State, command: Command, recipe: Recipe, reaction: Reaction | None) -> Plan:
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
        spends=() if FREE.of(command) else spends_of(state, recipe, lookup),
        trigger=moment,
        listed_cost=listed,
        uses_up=tuple([one for one in (own, use.weapon) if one and (one.uses or one.recharge)]),
        sustained=use.sustained,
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
        traits = evolve(weapon, **recipe.traits_over_a_weapon) if recipe.traits_over_a_weapon else weapon
    dealt, sustained = reaction.dealt if reaction else 0, keys.SUSTAINED.get(recipe.keys)
    return Use(state, command, recipe, SheetValues(state, actor), weapon, traits, dealt, sustained=sustained)


def spends_of(state: State, recipe: Recipe, lookup: Lookup) -> tuple[tuple[str, int], ...]:
    """All are worked out before any is paid."""
    totals: dict[str, int] = {}
    for name, written in keys.SPENDS.get(recipe.keys, ()):
        amount = written if isinstance(written, int) else floor(formula_of(written).exact(lookup))
        if amount and is_counted(state, name):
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
    if not (weapons := fitting_weapons(actor, recipe)):
        problem = msg(
            "{name} has no weapon for “{action}”.", name=actor.name, action=recipe.definition.word.in_prose
        )
        raise Refusal(problem, msg("needs a weapon"))
    if len(weapons) == 1 and not WITH.given(command):
        return weapons[0]

    def reaches(weapon: Weapon) -> bool:
        if weapon not in weapons:
            return False
        most = _farthest(state, actor, weapon, weapon)
        return most is None or (aimed_distance(state, command, actor.at) or 0) <= most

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


def recipe_for(state: State, actor: Combatant, name: str) -> Recipe:
    if recipe := recipes_of(state, actor).find(name):
        return recipe
    raise actor.lacks(name)


def perform(tx: Transaction, command: Command, plan: Plan) -> None:
    if plan.sustained:
        # Giving it anew ends whatever the actor sustained before.
        give_condition(tx, tx.who(command.actor).id, condition_named(tx.state, plan.sustained))
    roll_plan(tx, plan)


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
        recipe = recipe_for(state, bearer, reaction.action)
        if reaction.target is not None or recipe.is_on_self:
            permit(state, command, plan_action(state, command, recipe, reaction))
            return True
        use = Use(state, command, recipe, values := SheetValues(state, bearer), None, recipe.traits)
        lookup, own = use.lookup(values), counted_traits(bearer, recipe)
        permit(state, command, Plan(spends=spends_of(state, recipe, lookup), uses_up=(own,)))
        return recipe.depends_on_the_target or use.holds(keys.IF, lookup, otherwise=True)
    except Refusal:
        return False
