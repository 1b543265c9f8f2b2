"""Taking a target, aiming and shooting."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from rules.core.engine.resolve import roll_plan
from rules.core.mechanics.abilities import WITH, choose_weapon
from rules.core.mechanics.conditions import condition_named
from rules.core.mechanics.targets import AIMED_AT, distance_between, only_target, targets_of
from rules.core.mechanics.values import rule_count, whole_rule
from rules.core.model.combatant import Combatant
from rules.core.model.command import Args, Command
from rules.core.model.events import Term
from rules.core.model.labels import WEAPON_LABEL
from rules.core.model.state import State
from rules.core.protocol.action import Action, Actor
from rules.core.protocol.plan import Check, Effect, Plan
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import AT, TARGET, forbid
from rules.core.syntax.words import Flag
from rules.tempo import numbers, stance
from rules.tempo.budget import ACTING_UNARMED, listed_price, price
from rules.tempo.checks import check_with_terms, skill_check
from rules.tempo.costs import cost_of
from rules.tempo.melee import ATTACKING
from rules.tempo.sheet import SHOOTING, SIZE
from rules.tempo.stance import AIM, IN_SIGHTS
from rules.tempo.weapons import BARE_HANDS, TempoWeapon, weapon_damage, weapon_effect
from rules.text import Refusal, Word, msg

HIP = Flag(
    Word("hip", "от-бедра", ("бедро",)),
    msg("harder and with no aim, but no target need be taken"),
    title=msg("From the hip"),
    for_players=True,
)
CALLED = Flag(
    Word("called", "в-уязвимое", ("прицельный",), prose="в уязвимое место"),
    msg("much harder, for more damage and a critical wound"),
    title=msg("Called"),
    excludes=(HIP,),
    choice_title=msg("Kind of shot"),
    for_players=True,
)
# A target's condition counts as the one of these that has its name.
NEAR = Flag(
    Word("near", "близко", ("вблизи",)),
    msg("a short range, which helps unless the target is engaged"),
    title=msg("Near"),
)
FAR = Flag(
    Word("far", "далеко"), msg("a long range"), title=msg("Far"), excludes=(NEAR,), choice_title=msg("Range")
)
COVER = Flag(Word("cover", "укрытие"), msg("half behind cover"), title=msg("In cover"))
OBSCURED = Flag(
    Word("obscured", "плохо-виден", ("туман", "дым"), prose="плохо видно"),
    msg("in fog or smoke"),
    title=msg("Obscured"),
)
INVISIBLE = Flag(
    Word("invisible", "невидим", ("невидимость",), prose="невидимость"),
    msg("not to be seen at all"),
    title=msg("Invisible"),
)
# The house rule that says what each circumstance adds to a shot.
MODIFIERS = {
    HIP: numbers.HIP_MOD,
    CALLED: numbers.CALLED_MOD,
    NEAR: numbers.NEAR_MOD,
    FAR: numbers.FAR_MOD,
    COVER: numbers.COVER_MOD,
    OBSCURED: numbers.OBSCURED_MOD,
    INVISIBLE: numbers.INVISIBLE_MOD,
}


def plan_target(state: State, command: Command) -> Plan:
    actor, target = state.who(command.actor), only_target(state, command)
    if IN_SIGHTS.of(actor) == target.id:
        forbid(command, msg("{name} is already the target.", name=target.name), msg("already the target"))
    return Plan(listed_price(numbers.TARGET_COST, state, command), target=target.id)


def take_target(tx: Transaction, command: Command, plan: Plan) -> None:
    actor = tx.who(command.actor)
    if plan.target and IN_SIGHTS.of(actor) != plan.target:
        tx.set_tracks(actor.id, {IN_SIGHTS: plan.target, AIM: 0})


def plan_aim(state: State, command: Command) -> Plan:
    actor = state.who(command.actor)
    if not IN_SIGHTS.of(actor):
        forbid(command, msg("Aiming needs a target. Take one with “target”."), msg("needs a target"))
    if AIM.of(actor) >= (most := rule_count(state, numbers.AIM_LIMIT, actor)):
        forbid(command, msg("Aim is already at its best, +{most}.", most=most), msg("fully aimed"))
    return Plan(listed_price(numbers.AIM_COST, state, command))


def aim(tx: Transaction, command: Command, plan: Plan) -> None:
    actor = tx.who(command.actor)
    aimed = AIM.of(actor) + aim_gain(tx.state, actor)
    tx.set_tracks(actor.id, {AIM: min(rule_count(tx.state, numbers.AIM_LIMIT, actor), aimed)})


def aim_gain(state: State, who: Combatant) -> int:
    """Return what aiming once adds. It is at least 1, since a called shot needs some aim."""
    return max(1, whole_rule(state, numbers.AIM_MOD, who))


def shooting_weapon(state: State, command: Command) -> TempoWeapon:
    called = CALLED.of(command)
    return choose_weapon(
        state,
        command,
        BARE_HANDS,
        lambda one: one.shoots and not (called and one.takes_several),
        lambda one: one.shoots,
    )


def plan_shot(state: State, command: Command) -> Plan:
    actor, hip = state.who(command.actor), HIP.of(command)
    if not TARGET.given(command) and not AT.given(command):
        if not IN_SIGHTS.of(actor):
            raise Refusal(
                msg("{name} has no target. Say whom to shoot.", name=actor.name), msg("needs a target")
            )
        command = command.with_args(TARGET.to(IN_SIGHTS.of(actor)))
    weapon, named = shooting_weapon(state, command), TARGET.ids(command)
    targets = targets_of(state, command, weapon)
    if not weapon.shoots:
        forbid(command, msg("A shot needs a weapon that is “ranged” or has a cost=."))
    if CALLED.of(command) and weapon.takes_several:
        problem = msg("“{label}” hits an area, so it cannot make a called shot.", label=weapon.label)
        forbid(command, problem, msg("one target only"))
    in_sights = IN_SIGHTS.of(actor) in named
    aimed = AIM.of(actor) if in_sights and not hip else 0
    if CALLED.of(command) and not aimed:
        forbid(command, msg("A called shot needs aim at that target first."), msg("needs aim"))
    cost = cost_of(state, numbers.SHOOT_COST, actor) if weapon.cost is None else weapon.cost
    if not in_sights and not hip:
        cost += cost_of(state, numbers.TARGET_COST, actor)
    return Plan(
        price(state, command, cost),
        WEAPON_LABEL.of(weapon.label),
        IN_SIGHTS.of(actor) if in_sights and named[1:] else TARGET.first_of(command, targets),
        effects=tuple([_shot_at(state, command, weapon, target, aimed) for target in targets]),
        ability=weapon,
        chosen=WITH.to(weapon.label) | (TARGET.naming(named) if named else {}),
    )


def _shot_at(state: State, command: Command, weapon: TempoWeapon, target: Combatant, aimed: int) -> Effect:
    actor = state.who(command.actor)
    aim = (AIM.id, aimed if IN_SIGHTS.of(actor) == target.id else 0)
    terms = [
        aim,
        *_circumstances(state, command, target, _range_flag(state, actor, weapon, target)),
        SIZE.term(target),
        *weapon.to_hit,
    ]
    attack = skill_check(state, command, weapon.skill or SHOOTING.id, target=target, terms=terms)
    damage = weapon_damage(state, command, weapon, target)
    if CALLED.of(command):
        damage = evolve(damage, factor=rule_count(state, numbers.CALLED_FACTOR, actor))
        return weapon_effect(state, weapon, attack, damage, condition_named(state, stance.CRITICAL))
    return weapon_effect(state, weapon, attack, damage)


def _range_flag(state: State, actor: Combatant, weapon: TempoWeapon, target: Combatant) -> Flag | None:
    apart = distance_between(actor, target)
    if apart is None:
        return None
    if apart <= whole_rule(state, numbers.NEAR_RANGE, actor):
        return NEAR
    limit = whole_rule(state, numbers.RANGE, actor) if weapon.range is None else weapon.range
    return FAR if apart > limit else None


def _circumstances(state: State, command: Command, target: Combatant, by_distance: Flag | None) -> list[Term]:
    """List a shot's modifiers. For near or far, a flag comes before a condition, and that before distance."""
    typed = {flag for flag in MODIFIERS if flag.id in command.args}
    borne = {
        flag
        for flag in (NEAR, FAR, COVER, OBSCURED, INVISIBLE)
        if target.conditions and target.condition(flag.id)
    }
    ranges = {NEAR, FAR}
    present = (typed | borne) - ranges | (typed & ranges or borne & ranges or ranges & {by_distance})
    if target.condition(stance.ENGAGED):
        present.discard(NEAR)
    if INVISIBLE in present:
        present.discard(OBSCURED)
    actor = state.who(command.actor)
    return [(flag.id, whole_rule(state, rule, actor)) for flag, rule in MODIFIERS.items() if flag in present]


def defined_check(
    state: State,
    command: Command,
    skill: str,
    target: Combatant | None,
    attribute: Sequence[Term],
    terms: Sequence[Term],
) -> Check:
    """Plan the check of a defined action. One that shoots meets its target's cover and size."""
    if target and skill == SHOOTING.id:
        # Its own flags mean what its formulas say, even where they share a name with those of a shot.
        unflagged = command.without(*(flag.id for flag in MODIFIERS))
        terms = [*_circumstances(state, unflagged, target, None), SIZE.term(target), *terms]
    return check_with_terms(state, command, skill, target, attribute, terms)


def shoot(tx: Transaction, command: Command, plan: Plan) -> None:
    if not HIP.of(command):
        take_target(tx, command, plan)
    tx.set_tracks(tx.who(command.actor).id, {AIM: 0})
    roll_plan(tx, plan)


def shots(state: State, actor: Combatant, target: Combatant) -> Iterator[Args]:
    for weapon in actor.every(TempoWeapon):
        if weapon.shoots:
            for flags in ({}, HIP.to(), *([] if weapon.takes_several else [CALLED.to()])):
                yield WITH.to(weapon.label) | flags


def _if_armed(state: State, actor: Combatant, target: Combatant) -> list[Args]:
    return [{}] if any(weapon.shoots for weapon in actor.every(TempoWeapon)) else []


_TOPIC = msg("Shooting")
SHOOT = Action(
    Word("shoot", "выстрел", ("стрелять",)),
    _TOPIC,
    msg("Shoot, taking the target first if need be"),
    (TARGET.leading(required=False), *MODIFIERS, *ATTACKING, AIMED_AT),
    title=msg("Shot"),
    flag_titles=((HIP, msg("Hip shot")), (CALLED, msg("Called shot"))),
    plan=plan_shot,
    handler=shoot,
    actor=Actor.ACTS,
    deed=msg("{actor} shoots at {target} ({label})"),
    variants=shots,
    ability=shooting_weapon,
)
TAKE_TARGET = Action(
    Word("target", "цель", prose="взятие на мушку"),
    _TOPIC,
    msg("Take or change a target"),
    (TARGET, *ACTING_UNARMED),
    title=msg("Take the target"),
    plan=plan_target,
    handler=take_target,
    actor=Actor.ACTS,
    deed=msg("{actor} targets {target}"),
    variants=_if_armed,
)
TAKE_AIM = Action(
    Word("aim", "прицел", ("целиться", "прицеливание")),
    _TOPIC,
    msg("Aim, which adds to the next shot at the target"),
    ACTING_UNARMED,
    title=msg("Aim"),
    plan=plan_aim,
    handler=aim,
    actor=Actor.ACTS,
    deed=msg("{actor} aims"),
    variants=_if_armed,
)
ROWS = (SHOOT, TAKE_TARGET, TAKE_AIM)
