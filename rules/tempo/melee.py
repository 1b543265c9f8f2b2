"""Strikes, charges and grappling."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from rules.core.engine.resolve import roll_plan
from rules.core.mechanics.abilities import WITH, choose_weapon
from rules.core.mechanics.conditions import condition_named
from rules.core.mechanics.moves import TO
from rules.core.mechanics.targets import (
    aimed_distance,
    distance_between,
    melee_reach,
    only_target,
    require_within,
    targets_of,
)
from rules.core.mechanics.values import rule_count, whole_rule
from rules.core.model.combatant import Combatant
from rules.core.model.command import Args, Command
from rules.core.model.entries import ACT, MOVE
from rules.core.model.geometry import Point, towards
from rules.core.model.labels import WEAPON_LABEL
from rules.core.model.state import State
from rules.core.protocol.action import Action, Actor
from rules.core.protocol.plan import Effect, Plan
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import APPROACH, DEAL, DMG, FIGHTING, TARGET, forbid
from rules.core.syntax.words import Flag
from rules.tempo import numbers
from rules.tempo.budget import ACTING, ACTING_UNARMED, listed_price, price
from rules.tempo.checks import CHECK_OPTIONS, CHECKING, D10, DEFENDERS_D10, skill_check
from rules.tempo.costs import cost_of
from rules.tempo.house import counts_ticks
from rules.tempo.movement import RUN, STEP, leave_melee
from rules.tempo.sheet import DEXTERITY, GRAPPLING, MELEE, STRENGTH, bonus_of
from rules.tempo.stance import AIM, CHARGED, GRAPPLED, engage
from rules.tempo.weapons import BARE_HANDS, TempoWeapon, weapon_damage, weapon_effect
from rules.text import Word, msg

WINDUP = Flag(
    Word("windup", "замах", prose="с замахом"),
    msg("slower, with a greater Strength bonus; heavy weapons only"),
    title=msg("Wind-up"),
    for_players=True,
)
QUICK = Flag(
    Word("quick", "быстрый", ("быстро",)),
    msg("faster and weaker"),
    title=msg("Quick"),
    excludes=(WINDUP,),
    choice_title=msg("Kind of strike"),
    for_players=True,
)
ATTACKING = (D10, DMG, WITH, *CHECK_OPTIONS, DEAL, *ACTING)


def melee_weapon(state: State, command: Command) -> TempoWeapon:
    # With nothing heavy to swing, a forced wind-up uses the usual weapon rather than bare hands.
    windup, apart = WINDUP.of(command), aimed_distance(state, command, state.who(command.actor).at) or 0

    def fits(weapon: TempoWeapon) -> bool:
        return not weapon.shoots and (weapon.heavy or not windup)

    return choose_weapon(
        state,
        command,
        BARE_HANDS,
        lambda one: fits(one) and (not apart or apart <= melee_reach(state, one)),
        fits,
        lambda one: not one.shoots,
    )


def plan_strike(state: State, command: Command) -> Plan:
    actor, weapon = state.who(command.actor), melee_weapon(state, command)
    own = weapon.cost if weapon.melee else None
    cost = cost_of(state, numbers.STRIKE_COST, actor) if own is None else own
    bonus = bonus_of(STRENGTH, actor)
    if QUICK.of(command):
        cost = cost_of(state, numbers.QUICK_COST, actor, cost)
        bonus = rule_count(state, numbers.QUICK_BONUS, actor, bonus)
    elif WINDUP.of(command):
        cost = cost_of(state, numbers.WINDUP_COST, actor, cost)
        bonus = rule_count(state, numbers.WINDUP_BONUS, actor, bonus)
    return _blow(state, command, weapon, cost, bonus)


def plan_charge(state: State, command: Command) -> Plan:
    actor, named = state.who(command.actor), TARGET.among(state, command)
    goal, metres = named[0].at if named else None, rule_count(state, numbers.RUN_LENGTH, actor)
    destination = actor.at and goal and towards(actor.at, goal, metres, melee_reach(state))
    cost = cost_of(state, numbers.CHARGE_COST, actor)
    bonus = rule_count(state, numbers.QUICK_BONUS, actor, bonus_of(STRENGTH, actor))
    return _blow(state, command, melee_weapon(state, command), cost, bonus, destination)


def _blow(
    state: State,
    command: Command,
    weapon: TempoWeapon,
    cost: float,
    strength_bonus: int,
    destination: Point | None = None,
) -> Plan:
    start = destination or state.who(command.actor).at
    targets = targets_of(state, command, weapon, around=start)
    if weapon.shoots:
        forbid(command, msg("“{label}” is for shooting. Strike with another weapon.", label=weapon.label))
    if WINDUP.of(command) and not weapon.heavy:
        forbid(command, msg("A wind-up needs a heavy weapon."), msg("needs a heavy weapon"))
    require_within(state, command, aimed_distance(state, command, start), melee_reach(state, weapon))
    skill, effects = weapon.skill or MELEE.id, []
    for target in targets:
        attack = skill_check(state, command, skill, target=target, terms=weapon.to_hit, can_be_parried=True)
        damage = weapon_damage(state, command, weapon, target, strength_bonus)
        effects.append(weapon_effect(state, weapon, attack, damage))
    return Plan(
        price(state, command, cost),
        WEAPON_LABEL.of(weapon.label),
        TARGET.first_of(command, targets),
        effects=tuple(effects),
        destination=destination,
        ability=weapon,
        chosen=WITH.to(weapon.label),
    )


def strike(tx: Transaction, command: Command, plan: Plan) -> None:
    tx.set_tracks(tx.who(command.actor).id, {AIM: 0})
    _roll_and_engage(tx, command, plan)


def charge(tx: Transaction, command: Command, plan: Plan) -> None:
    leave_melee(tx, command, plan)
    _roll_and_engage(tx, command, plan)
    tx.set_tracks(tx.who(command.actor).id, {CHARGED: 2 if command.in_turn else 1})


def _roll_and_engage(tx: Transaction, command: Command, plan: Plan) -> None:
    roll_plan(tx, plan)
    for effect in plan.effects:
        engage(tx, tx.who(command.actor).id, effect.target)


def plan_grapple(state: State, command: Command) -> Plan:
    actor, target = state.who(command.actor), only_target(state, command)
    require_within(state, command, distance_between(actor, target), melee_reach(state))
    attack = skill_check(
        state,
        command,
        GRAPPLING.id,
        target=target,
        attribute=STRENGTH,
        terms=[("charge", whole_rule(state, numbers.CHARGE_MOD, actor) if CHARGED.of(actor) else 0)],
        resistance=[(DEXTERITY.id, bonus_of(DEXTERITY, target))],
    )
    effect = Effect(target.id, (condition_named(state, GRAPPLED),), attack)
    return Plan(listed_price(numbers.GRAPPLE_COST, state, command), target=target.id, effects=(effect,))


def ways_to_close_in(state: State, command: Command, excess: int) -> Iterator[Sequence[Command]]:
    """Yield the ways to reach a target: a step first, a charge for a strike, or just a run or a step.

    A charge ends in a quick strike, so it never stands in for a wind-up.
    """

    def moving(action: Action) -> Command:
        return evolve(command, verb=action.id, args=TO.to(TARGET.ids(command)[0]))

    is_a_step_away = excess <= rule_count(state, numbers.STEP_LENGTH, state.who(command.actor))
    if is_a_step_away and not counts_ticks(state):
        yield moving(STEP), command
    if command.verb == STRIKE.id and not WINDUP.of(command):
        yield (evolve(command.without(QUICK.id), verb=CHARGE.id),)
    if is_a_step_away and WINDUP.of(command):
        yield (moving(STEP),)
    yield (moving(RUN),)
    yield (moving(STEP),)


def _melee_weapons(actor: Combatant) -> list[TempoWeapon]:
    return [weapon for weapon in actor.every(TempoWeapon) if not weapon.shoots] or [BARE_HANDS]


def strikes(state: State, actor: Combatant, target: Combatant) -> Iterator[Args]:
    for weapon in _melee_weapons(actor):
        for flags in ({}, QUICK.to(), *([WINDUP.to()] if weapon.heavy else [])):
            yield WITH.to(weapon.label) | flags


def charges(state: State, actor: Combatant, target: Combatant) -> list[Args]:
    """Offer a charge with a ready weapon, unless the field shows the target to be within reach."""
    apart, weapons = distance_between(actor, target), _melee_weapons(actor)
    ready = next((one for one in weapons if one.is_ready(state.fight.round)), weapons[0])
    return [WITH.to(ready.label)] if apart is None or apart > melee_reach(state) else []


_TARGETS = TARGET.but(unless=(WITH,))
STRIKE = Action(
    Word("strike", "удар"),
    FIGHTING,
    msg("Strike in melee"),
    (_TARGETS, QUICK, WINDUP, *ATTACKING, DEFENDERS_D10, APPROACH),
    title=msg("Strike"),
    flag_titles=((QUICK, msg("Quick strike")), (WINDUP, msg("Wind-up strike"))),
    plan=plan_strike,
    handler=strike,
    actor=Actor.ACTS,
    deed=msg("{actor} strikes {target} ({label})"),
    variants=strikes,
    ability=melee_weapon,
)
CHARGE = Action(
    Word("charge", "наскок"),
    FIGHTING,
    msg("Run, then make a quick strike"),
    (TARGET, *ATTACKING, DEFENDERS_D10, APPROACH),
    title=msg("Charge"),
    plan=plan_charge,
    handler=charge,
    kinds=(MOVE.id, ACT.id),
    actor=Actor.ACTS,
    deed=msg("{actor} charges {target} ({label})"),
    variants=charges,
    ability=melee_weapon,
)
GRAPPLE = Action(
    GRAPPLING,
    FIGHTING,
    msg("Seize someone, so that it cannot move"),
    (TARGET, *CHECKING, *ACTING_UNARMED, APPROACH),
    title=msg("Grapple"),
    plan=plan_grapple,
    handler=_roll_and_engage,
    actor=Actor.ACTS,
    deed=msg("{actor} grapples {target}"),
)
ROWS = (STRIKE, CHARGE, GRAPPLE)
