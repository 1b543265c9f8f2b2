"""Taking a target, aiming and shooting."""

from collections.abc import Iterator

from rules.core.mechanics.targets import opponent
from rules.core.mechanics.weapons import choose_weapon
from rules.core.model.command import Command
from rules.core.model.entries import Condition
from rules.core.model.events import ConditionSet, Term
from rules.core.model.state import Combatant, State
from rules.core.protocol.action import Action, Actor
from rules.core.protocol.plan import Plan
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import TARGET, flag
from rules.tempo.budget import ACTING_UNARMED, price
from rules.tempo.checks import resolve, skill_check
from rules.tempo.damage import weapon_blow
from rules.tempo.melee import ATTACKING
from rules.tempo.sheet import BARE_HANDS, TempoWeapon
from rules.tempo.stance import COVER, CRITICAL, ENGAGED, INVISIBLE, OBSCURED, lose_aim
from rules.text import Refusal, Word, msg

MOST_AIM = 5
MODIFIERS = {"hip": -2, "called": -5, "near": 3, "far": -2, "cover": -2, "obscured": -2, "invisible": -5}


def plan_target(state: State, command: Command) -> Plan:
    actor, target = state.who(command.actor), opponent(state, command)
    if actor.count("target") == target.id:
        command.forbid(msg("{name} is already the target.", name=target.name), msg("already the target"))
    return Plan(price(state, command, actor.fields["speed"] / 2), target.id)


def take_target(tx: Transaction, command: Command, plan: Plan) -> None:
    actor, target = tx.who(command.actor), tx.who(plan.target)
    if actor.count("target") != target.id:
        tx.mark(actor.id, target=target.id, aim=0)


def plan_aim(state: State, command: Command) -> Plan:
    actor = state.who(command.actor)
    if not actor.count("target"):
        command.forbid(msg("Aiming needs a target. Take one with “target”."), msg("needs a target"))
    if actor.count("aim") >= MOST_AIM:
        command.forbid(msg("Aim is already at its best, +{most}.", most=MOST_AIM), msg("fully aimed"))
    return Plan(price(state, command, actor.fields["speed"] / 2))


def aim(tx: Transaction, command: Command, plan: Plan) -> None:
    actor = tx.who(command.actor)
    tx.mark(actor.id, aim=min(MOST_AIM, actor.count("aim") + 1))


def plan_shot(state: State, command: Command) -> Plan:
    actor, args = state.who(command.actor), command.args
    if "who" not in args and not actor.count("target"):
        raise Refusal(msg("{name} has no target. Say whom to shoot.", name=actor.name), msg("needs a target"))
    target = opponent(state, command, actor.count("target"))
    weapon = choose_weapon(actor, command, BARE_HANDS, lambda one: one.shoots)
    if not weapon.shoots:
        command.forbid(msg("A shot needs a weapon that is “ranged” or has a cost=."))
    in_sights = actor.count("target") == target.id
    aimed = actor.count("aim") if in_sights and "hip" not in args else 0
    if "called" in args and not aimed:
        command.forbid(msg("A called shot needs aim at that target first."), msg("needs aim"))
    half = actor.fields["speed"] / 2
    cost = (half if weapon.cost is None else weapon.cost) + (0 if in_sights or "hip" in args else half)
    terms = [("aim", aimed), *_circumstances(command, target), ("size", target.fields["size"])]
    return Plan(
        price(state, command, cost),
        target.id,
        f"weapon:{weapon.label}",
        skill_check(state, command, weapon.skill or "shooting", target=target.id, terms=terms),
        weapon_blow(state, command, weapon, target, factor=2 if "called" in args else 1),
        chosen={"who": target.id, "with": weapon.label},
    )


def _circumstances(command: Command, target: Combatant) -> list[Term]:
    borne = {word.id for word in (COVER, OBSCURED, INVISIBLE) if target.condition(word.id)}
    present = borne | command.args.keys()
    if target.condition(ENGAGED.id):
        present.discard("near")
    if INVISIBLE.id in present:
        present.discard(OBSCURED.id)
    return [(name, value) for name, value in MODIFIERS.items() if name in present]


def shoot(tx: Transaction, command: Command, plan: Plan) -> None:
    actor, target = tx.who(command.actor), tx.who(plan.target)
    if "hip" not in command.args:
        take_target(tx, command, plan)
    lose_aim(tx, actor.id)
    if resolve(tx, command, plan) and "called" in command.args:
        tx.emit(ConditionSet(target.id, Condition(CRITICAL.id)))


def shots(state: State, actor: Combatant) -> Iterator[dict[str, object]]:
    for weapon in actor.every(TempoWeapon):
        if weapon.shoots:
            yield {"with": weapon.label}
            yield {"with": weapon.label, "hip": True}
            yield {"with": weapon.label, "called": True}


def _if_armed(state: State, actor: Combatant) -> list[dict[str, object]]:
    return [{}] if any(shots(state, actor)) else []


FLAGS = (
    flag(Word("hip", "от-бедра", ("бедро",)), msg("−2 and no aim, but no target need be taken"), "called"),
    flag(Word("called", "в-уязвимое", ("прицельный",)), msg("−5; double damage and a critical wound")),
    flag(Word("near", "близко", ("вблизи",)), msg("2 m or less: +3, unless the target is engaged"), "far"),
    flag(Word("far", "далеко"), msg("a long range: −2")),
    flag(COVER, msg("half behind cover: −2")),
    flag(OBSCURED, msg("in fog or smoke: −2")),
    flag(INVISIBLE, msg("not to be seen at all: −5")),
)
_TOPIC = msg("Shooting")

ROWS = (
    Action(
        Word("shoot", "выстрел", ("стрелять",)),
        _TOPIC,
        msg("Shoot, taking the target first if need be"),
        (TARGET.leading(required=False), *FLAGS, *ATTACKING),
        shoot,
        plan_shot,
        Actor.ACTS,
        msg("{actor} shoots at {target} ({label})"),
        shots,
    ),
    Action(
        Word("target", "цель"),
        _TOPIC,
        msg("Take or change a target, for half a Speed"),
        (TARGET, *ACTING_UNARMED),
        take_target,
        plan_target,
        Actor.ACTS,
        msg("{actor} targets {target}"),
        _if_armed,
    ),
    Action(
        Word("aim", "прицел", ("целиться", "прицеливание")),
        _TOPIC,
        msg("Aim: +1 to hit for half a Speed, up to +5"),
        ACTING_UNARMED,
        aim,
        plan_aim,
        Actor.ACTS,
        msg("{actor} aims"),
        _if_armed,
    ),
)
