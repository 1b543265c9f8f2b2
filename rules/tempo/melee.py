"""Strikes, charges and grappling."""

from collections.abc import Iterator

from rules.core.mechanics.targets import opponent
from rules.core.mechanics.weapons import WITH, choose_weapon
from rules.core.model.command import Command
from rules.core.model.entries import Condition
from rules.core.model.events import ConditionSet
from rules.core.model.state import Combatant, State
from rules.core.protocol.action import Action, Actor
from rules.core.protocol.plan import Plan
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import DEAL, DMG, FIGHTING, ROLL, TARGET, flag
from rules.tempo.budget import ACTING, ACTING_UNARMED, price
from rules.tempo.checks import CHECK_OPTIONS, CHECKING, resolve, skill_check
from rules.tempo.damage import above_one, weapon_blow
from rules.tempo.movement import move, require_free_to_move
from rules.tempo.sheet import BARE_HANDS, TempoWeapon
from rules.tempo.stance import GRAPPLED, engage, lose_aim
from rules.text import Word, msg

CHARGE_PENALTY = -2


def plan_strike(state: State, command: Command) -> Plan:
    actor = state.who(command.actor)
    speed, bonus = actor.fields["speed"], above_one(actor, "strength")
    if "quick" in command.args:
        return _blow(state, command, speed / 2, 0)
    if "windup" in command.args:
        return _blow(state, command, speed * 1.5, bonus * 3 // 2)
    return _blow(state, command, speed, bonus)


def plan_charge(state: State, command: Command) -> Plan:
    actor = state.who(command.actor)
    require_free_to_move(actor, command)
    return _blow(state, command, actor.fields["speed"], 0)


def _blow(state: State, command: Command, cost: float, strength_bonus: int) -> Plan:
    actor, target, windup = state.who(command.actor), opponent(state, command), "windup" in command.args
    # With nothing heavy to swing, a forced wind-up uses the usual weapon rather than bare hands.
    heavy_only = windup and any(one.heavy for one in _melee_weapons(actor))
    weapon = choose_weapon(
        actor, command, BARE_HANDS, lambda one: not one.shoots and (one.heavy or not heavy_only)
    )
    if weapon.shoots:
        command.forbid(msg("“{label}” is for shooting. Strike with another weapon.", label=weapon.label))
    if windup and not weapon.heavy:
        command.forbid(msg("A wind-up needs a heavy weapon."), msg("needs a heavy weapon"))
    return Plan(
        price(state, command, cost),
        target.id,
        f"weapon:{weapon.label}",
        skill_check(state, command, weapon.skill or "melee", target=target.id),
        weapon_blow(state, command, weapon, target, strength_bonus),
        chosen={"with": weapon.label},
    )


def strike(tx: Transaction, command: Command, plan: Plan) -> None:
    assert command.actor is not None
    assert plan.target is not None
    lose_aim(tx, command.actor)
    resolve(tx, command, plan)
    engage(tx, command.actor, plan.target)


def charge(tx: Transaction, command: Command, plan: Plan) -> None:
    move(tx, command, plan)
    strike(tx, command, plan)
    tx.mark(tx.who(command.actor).id, charged=2 if command.in_turn else 1)


def plan_grapple(state: State, command: Command) -> Plan:
    actor, target = state.who(command.actor), opponent(state, command)
    check = skill_check(
        state,
        command,
        "grapple",
        target=target.id,
        attribute="strength",
        terms=[("charge", CHARGE_PENALTY if actor.track("charged") else 0)],
        resistance=[("dexterity", above_one(target, "dexterity"))],
    )
    return Plan(price(state, command, actor.fields["speed"]), target.id, check=check)


def grapple(tx: Transaction, command: Command, plan: Plan) -> None:
    actor, target = tx.who(command.actor), tx.who(plan.target)
    if resolve(tx, command, plan):
        tx.emit(ConditionSet(target.id, Condition(GRAPPLED.id)))
    engage(tx, actor.id, target.id)


def _melee_weapons(actor: Combatant) -> list[TempoWeapon]:
    return [weapon for weapon in actor.every(TempoWeapon) if not weapon.shoots] or [BARE_HANDS]


def strikes(state: State, actor: Combatant) -> Iterator[dict[str, object]]:
    for weapon in _melee_weapons(actor):
        yield {"with": weapon.label}
        yield {"with": weapon.label, "quick": True}
        if weapon.heavy:
            yield {"with": weapon.label, "windup": True}


_QUICK = flag(Word("quick", "быстрый", ("быстро",)), msg("half a Speed, with no Strength bonus"), "windup")
_WINDUP = flag(Word("windup", "замах"), msg("1½ Speed and 1½ Strength bonus; heavy weapons only"))
ATTACKING = (ROLL, DMG, WITH, *CHECK_OPTIONS, DEAL, *ACTING)

ROWS = (
    Action(
        Word("strike", "удар"),
        FIGHTING,
        msg("Strike in melee, for a whole Speed"),
        (TARGET, _QUICK, _WINDUP, *ATTACKING),
        strike,
        plan_strike,
        Actor.ACTS,
        msg("{actor} strikes {target} ({label})"),
        strikes,
    ),
    Action(
        Word("charge", "наскок"),
        FIGHTING,
        msg("Run, then make a quick strike, for a whole Speed"),
        (TARGET, *ATTACKING),
        charge,
        plan_charge,
        Actor.ACTS,
        msg("{actor} charges {target} ({label})"),
        lambda state, actor: [{"with": _melee_weapons(actor)[0].label}],
    ),
    Action(
        Word("grapple", "захват"),
        FIGHTING,
        msg("Seize someone, so that it cannot move"),
        (TARGET, *CHECKING, *ACTING_UNARMED),
        grapple,
        plan_grapple,
        Actor.ACTS,
        msg("{actor} grapples {target}"),
    ),
)
