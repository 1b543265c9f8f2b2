"""Taking a target, aiming and shooting."""

from collections.abc import Iterator

from attrs import evolve

from rules.core.engine.resolve import roll_plan
from rules.core.mechanics.abilities import WITH, choose_weapon
from rules.core.mechanics.targets import AIMED_AT, distance_between, only_target, targets_of
from rules.core.model.combatant import Combatant
from rules.core.model.command import Args, Command
from rules.core.model.entries import Condition
from rules.core.model.events import Term
from rules.core.model.labels import WEAPON_LABEL
from rules.core.model.state import State
from rules.core.protocol.action import Action, Actor
from rules.core.protocol.plan import Effect, Plan
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import AT, TARGET, forbid
from rules.core.syntax.words import Flag
from rules.tempo import house, stance
from rules.tempo.budget import ACTING_UNARMED, half_price, price
from rules.tempo.checks import skill_check
from rules.tempo.melee import ATTACKING
from rules.tempo.sheet import SHOOTING, SIZE, half_speed
from rules.tempo.stance import AIM, IN_SIGHTS
from rules.tempo.weapons import BARE_HANDS, TempoWeapon, weapon_damage, weapon_effect
from rules.text import Message, Refusal, Text, Word, msg, signed

MOST_AIM = 5
NEAR_METRES = 2
# What each circumstance adds to a shot. Its help takes the number from here.
MODIFIERS: dict[Flag, int] = {}


def _circumstance(
    word: Word,
    modifier: int,
    hint: Message,
    title: Message,
    *excludes: Flag,
    choice_title: Text = "",
    for_players: bool = False,
) -> Flag:
    told = hint.fill(modifier=signed(modifier))
    flag = Flag(
        word, told, title=title, excludes=excludes, choice_title=choice_title, for_players=for_players
    )
    MODIFIERS[flag] = modifier
    return flag


HIP = _circumstance(
    Word("hip", "от-бедра", ("бедро",)),
    -2,
    msg("{modifier} and no aim, but no target need be taken"),
    msg("From the hip"),
    for_players=True,
)
CALLED = _circumstance(
    Word("called", "в-уязвимое", ("прицельный",), prose="в уязвимое место"),
    -5,
    msg("{modifier}; double damage and a critical wound"),
    msg("Called"),
    HIP,
    choice_title=msg("Kind of shot"),
    for_players=True,
)
NEAR = _circumstance(
    stance.NEAR,
    3,
    msg("{metres} m or less: {modifier}, unless the target is engaged", metres=NEAR_METRES),
    msg("Near"),
)
FAR = _circumstance(
    stance.FAR, -2, msg("a long range: {modifier}"), msg("Far"), NEAR, choice_title=msg("Range")
)
COVER = _circumstance(stance.COVER, -2, msg("half behind cover: {modifier}"), msg("In cover"))
OBSCURED = _circumstance(stance.OBSCURED, -2, msg("in fog or smoke: {modifier}"), msg("Obscured"))
INVISIBLE = _circumstance(stance.INVISIBLE, -5, msg("not to be seen at all: {modifier}"), msg("Invisible"))


def plan_target(state: State, command: Command) -> Plan:
    actor, target = state.who(command.actor), only_target(state, command)
    if IN_SIGHTS.of(actor) == target.id:
        forbid(command, msg("{name} is already the target.", name=target.name), msg("already the target"))
    return Plan(half_price(state, command), target=target.id)


def take_target(tx: Transaction, command: Command, plan: Plan) -> None:
    actor = tx.who(command.actor)
    if plan.target and IN_SIGHTS.of(actor) != plan.target:
        tx.set_tracks(actor.id, {IN_SIGHTS: plan.target, AIM: 0})


def plan_aim(state: State, command: Command) -> Plan:
    actor = state.who(command.actor)
    if not IN_SIGHTS.of(actor):
        forbid(command, msg("Aiming needs a target. Take one with “target”."), msg("needs a target"))
    if AIM.of(actor) >= MOST_AIM:
        forbid(command, msg("Aim is already at its best, +{most}.", most=MOST_AIM), msg("fully aimed"))
    return Plan(half_price(state, command))


def aim(tx: Transaction, command: Command, plan: Plan) -> None:
    actor = tx.who(command.actor)
    tx.set_tracks(actor.id, {AIM: min(MOST_AIM, AIM.of(actor) + 1)})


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
    cost = (half_speed(actor) if weapon.cost is None else weapon.cost) + (
        0 if in_sights or hip else half_speed(actor)
    )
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
        *_circumstances(command, target, _range_flag(state, actor, weapon, target)),
        SIZE.term(target),
        *weapon.to_hit,
    ]
    attack = skill_check(state, command, weapon.skill or SHOOTING.id, target=target, terms=terms)
    damage = weapon_damage(state, command, weapon, target)
    if CALLED.of(command):
        return weapon_effect(state, weapon, attack, evolve(damage, factor=2), Condition(stance.CRITICAL.id))
    return weapon_effect(state, weapon, attack, damage)


def _range_flag(state: State, actor: Combatant, weapon: TempoWeapon, target: Combatant) -> Flag | None:
    apart = distance_between(actor, target)
    if apart is None or apart <= NEAR_METRES:
        return None if apart is None else NEAR
    return FAR if apart > (house.RANGE.of(state) if weapon.range is None else weapon.range) else None


def _circumstances(command: Command, target: Combatant, by_distance: Flag | None) -> list[Term]:
    """Of near and far, a typed flag wins, then a condition of the target, and then the distance."""
    typed = {flag for flag in MODIFIERS if flag.id in command.args}
    borne = {
        flag
        for flag in (NEAR, FAR, COVER, OBSCURED, INVISIBLE)
        if target.conditions and target.condition(flag.id)
    }
    ranges = {NEAR, FAR}
    present = (typed | borne) - ranges | (typed & ranges or borne & ranges or ranges & {by_distance})
    if target.condition(stance.ENGAGED.id):
        present.discard(NEAR)
    if INVISIBLE in present:
        present.discard(OBSCURED)
    return [(flag.id, modifier) for flag, modifier in MODIFIERS.items() if flag in present]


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
    msg("Take or change a target, for half a Speed"),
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
    msg("Aim: +1 to hit for half a Speed, up to +{most}", most=MOST_AIM),
    ACTING_UNARMED,
    title=msg("Aim"),
    plan=plan_aim,
    handler=aim,
    actor=Actor.ACTS,
    deed=msg("{actor} aims"),
    variants=_if_armed,
)
ROWS = (SHOOT, TAKE_TARGET, TAKE_AIM)
