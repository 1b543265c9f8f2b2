"""Weapons, and attacks against a dodge."""

from collections.abc import Iterator

from attrs import evolve, frozen

from rules.core.commands.health import damage_type_param
from rules.core.engine.resolve import verdict_of
from rules.core.mechanics.health import land, spare
from rules.core.mechanics.targets import opponent
from rules.core.mechanics.weapons import HANDS, WITH, Weapon, arms_with, choose_weapon
from rules.core.model.command import Command
from rules.core.model.state import Combatant, State
from rules.core.protocol.action import Action, Actor
from rules.core.protocol.plan import Blow, Check, Plan, Roll, nonzero
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import (
    DEAL,
    DICE,
    DMG,
    FIGHTING,
    GROUP,
    LABEL,
    ROLL,
    ROLL_OPTIONS,
    SHEET,
    TARGET,
    VS,
    flag,
    number,
)
from rules.dice import roller
from rules.dice.notation import parse_dice
from rules.pentad.absorption import DAMAGE_TYPES
from rules.pentad.attributes import throw
from rules.pentad.checks import action_roll, roll_check, skill_roll
from rules.pentad.meditation import disturb
from rules.pentad.skills import SKILL, SKILLS, rank_of
from rules.pentad.turn import ACTING, price
from rules.text import Text, Word, listing, msg, spaced, word_for

RANGED = Word("ranged", "стрелковое", ("стрелковый",))
THROWN = Word("thrown", "метательное", ("метательный",))


@frozen(slots=False)
class PentadWeapon(Weapon):
    ranged: bool = False
    thrown: bool = False
    type: str | None = None
    skill: str | None = None

    @property
    def rolled_skill(self) -> str:
        return self.skill or ("shooting" if self.ranged else "throwing" if self.thrown else "melee")

    def describe(self) -> Text:
        traits = [word for word in (RANGED, THROWN) if getattr(self, word.id)]
        own = [word_for(self.type or "", DAMAGE_TYPES), word_for(self.skill or "", SKILLS)]
        return listing([spaced(self.label, self.dice), *traits, *own])


BARE_HANDS = PentadWeapon(HANDS.id, "1", type="impact", skill="brawl")


def plan_attack(state: State, command: Command) -> Plan:
    actor, target = state.who(command.actor), opponent(state, command)
    weapon = _weapon(actor, command)
    dodge = skill_roll(state, target, "dodge", slot=roller.VS)
    check = Check("attack", _attack_roll(state, command, weapon), dodge, target.id, verdict_of(command), True)
    muscle = nonzero(("muscle", 0 if weapon.ranged else actor.fields["muscle"]))
    blow = Blow(
        target.id,
        parse_dice(weapon.dice),
        actor.id,
        muscle,
        type=weapon.type or "weapon",
        final=command.args.get("deal"),
    )
    label = f"weapon:{weapon.label}"
    return Plan(price(state, command), target.id, label, check, blow, chosen={"with": weapon.label})


def _weapon(actor: Combatant, command: Command) -> PentadWeapon:
    brutal, distance = "brutal" in command.args, command.args.get("dist", 0)

    def fits(weapon: PentadWeapon) -> bool:
        if brutal:
            return weapon.rolled_skill == "brawl"
        return not distance or weapon.ranged or (weapon.thrown and distance <= throw(actor))

    weapon = choose_weapon(actor, command, BARE_HANDS, fits)
    if weapon is BARE_HANDS and not brutal:
        # Nothing reaches that far. A forced throw should still be made with something meant for throwing.
        any_thrown = any(one.thrown for one in actor.every(PentadWeapon))
        weapon = choose_weapon(actor, command, BARE_HANDS, lambda one: one.thrown or not any_thrown)
    if brutal and weapon.rolled_skill != "brawl":
        command.forbid(msg("Only a brawl can be brutal: use bare hands."))
    if not weapon.ranged and distance > throw(actor):
        command.forbid(msg("{name} can throw only {feet} ft.", name=actor.name, feet=throw(actor)))
    return weapon


def _attack_roll(state: State, command: Command, weapon: PentadWeapon) -> Roll:
    actor, skill = state.who(command.actor), weapon.rolled_skill
    if "brutal" not in command.args:
        return action_roll(state, command, skill, ("accuracy", actor.fields["accuracy"]), physical=True)
    roll = action_roll(state, command, skill, ("muscle", actor.fields["muscle"]), physical=True)
    if rank_of(actor, skill):
        return roll
    return evolve(roll, sides=0, terms=tuple(term for term in roll.terms if term[0] != "untrained"))


def attack(tx: Transaction, command: Command, plan: Plan) -> None:
    assert plan.blow is not None
    (land if roll_check(tx, plan.check).success else spare)(tx, plan.blow)
    disturb(tx, plan.blow.target)


def attacks(state: State, actor: Combatant) -> Iterator[dict[str, object]]:
    weapons = actor.every(PentadWeapon)
    for weapon in weapons or [BARE_HANDS]:
        yield {"with": weapon.label}
    # A weapon that is called "hands" takes their place.
    if actor.fields["muscle"] and not actor.find(PentadWeapon, BARE_HANDS.label):
        yield {"with": BARE_HANDS.label, "brutal": True}


_WEAPON_OPTIONS = (
    flag(RANGED, msg("it shoots, and Muscle adds nothing"), "thrown"),
    flag(THROWN, msg("it is thrown")),
    damage_type_param(DAMAGE_TYPES),
    SKILL,
)
_BRUTAL = flag(Word("brutal", "грубо"), msg("a brawl on Muscle, with no Accuracy"))
_DISTANCE = number(Word("dist", "дистанция", ("дист",)), msg("the distance of a throw, in feet"))

ROWS = (
    Action(
        Word("weapon", "оружие"),
        SHEET,
        msg("Give a weapon"),
        (GROUP, LABEL, DICE, *_WEAPON_OPTIONS),
        arms_with(PentadWeapon),
    ),
    Action(
        Word("attack", "атака", ("удар", "метнуть", "выстрел")),
        FIGHTING,
        msg("Attack, against the target's dodge"),
        (TARGET, _BRUTAL, ROLL, VS, DMG, WITH, _DISTANCE, *ROLL_OPTIONS, DEAL, *ACTING),
        attack,
        plan_attack,
        Actor.ACTS,
        msg("{actor} attacks {target} ({label})"),
        attacks,
    ),
)
