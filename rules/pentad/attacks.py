"""Weapons, and attacks against a dodge."""

from collections.abc import Collection, Iterator, Sequence

from attrs import evolve, frozen

from rules.core.commands.gear import weapon_row
from rules.core.engine.resolve import roll_plan
from rules.core.mechanics.abilities import HANDS, WITH, choose_weapon
from rules.core.mechanics.conditions import attacked_terms, given_by
from rules.core.mechanics.targets import (
    AIMED_AT,
    aimed_distance,
    melee_reach,
    points_a_cone,
    require_within,
    targets_of,
)
from rules.core.mechanics.values import whole_rule
from rules.core.model.abilities import Weapon
from rules.core.model.combatant import Combatant
from rules.core.model.command import Args, Command
from rules.core.model.definitions import Definitions
from rules.core.model.entries import weight_text
from rules.core.model.events import Term
from rules.core.model.labels import WEAPON_LABEL
from rules.core.model.state import State
from rules.core.protocol.action import Action, Actor
from rules.core.protocol.plan import Check, Damage, Effect, Plan, Roll, nonzero
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import (
    APPROACH,
    AT,
    DC,
    DEAL,
    DMG,
    FIGHTING,
    ROLL,
    ROLL_OPTIONS,
    TARGET,
    VS,
    WEIGHT,
    forbid,
    verdict_of,
)
from rules.core.syntax.numbers import Number
from rules.core.syntax.param import Scope
from rules.core.syntax.words import Flag
from rules.dice.notation import parse_dice
from rules.dice.typed_faces import VS_SLOT
from rules.pentad import absorption, house, numbers
from rules.pentad.alchemy import BREW, coating_effect
from rules.pentad.attributes import ACCURACY, MUSCLE, throw
from rules.pentad.rolls import action_check, action_roll, contest, skill_roll
from rules.pentad.skills import BRAWL, DODGE, MELEE, SHOOTING, SKILL, SKILLS, THROWING, rank_of
from rules.pentad.turn import ACTING, price
from rules.text import Text, Word, fold, msg, word_for

THROWN = Flag(Word("thrown", "метательное", ("метательный",)), msg("it is thrown"), title=msg("Thrown"))
RANGED = Flag(
    Word("ranged", "стрелковое", ("стрелковый",)),
    msg("it shoots, and Muscle adds nothing"),
    title=msg("Shoots"),
    excludes=(THROWN,),
    choice_title=msg("At a distance"),
)
COATING = BREW.but(
    word=Word("dose", "доза"),
    hint=msg("a brew that it gives to whoever it wounds"),
    title=msg("Coated with"),
    open=True,
    rare=True,
)
BRUTAL = Flag(
    Word("brutal", "грубо"), msg("a brawl on Muscle, with no Accuracy"), title=msg("Brutal"), for_players=True
)


def _already_measured(scope: Scope) -> Text | None:
    start = scope.subject.at if scope.subject else None
    is_measured = aimed_distance(scope.state, ATTACK.command(scope.args), start) is not None
    return msg("The field gives the distance.") if is_measured else None


DISTANCE = Number(
    Word("dist", "дистанция", ("дист",)),
    msg("how far off the target is, in feet"),
    title=msg("Distance, ft"),
    pointless=_already_measured,
    rare=True,
)


@frozen
class PentadWeapon(Weapon):
    ranged: bool = False
    thrown: bool = False
    skill: str | None = None
    dose: str | None = None
    weight: float | None = None

    @property
    def flies(self) -> bool:
        return self.ranged or self.thrown

    @property
    def is_melee(self) -> bool:
        return not self.flies

    @property
    def takes_ammunition(self) -> bool:
        return not self.thrown and super().takes_ammunition

    @property
    def rolled_skill(self) -> str:
        return self.skill or (SHOOTING if self.ranged else THROWING if self.thrown else MELEE).id

    def naming_only(self, preparations: Collection[str]) -> "PentadWeapon":
        return self if fold(self.dose or "") in map(fold, preparations) else evolve(self, dose=None)

    def type_text(self, definitions: Definitions) -> Text:
        return absorption.type_text(definitions, self.type)

    def traits(self, definitions: Definitions) -> list[Text]:
        kind = RANGED.word if self.ranged else THROWN.word if self.thrown else ""
        skill = word_for(self.skill or "", SKILLS)
        coating = msg("coated with {label}", label=self.dose) if self.dose else ""
        return [kind, skill, *super().traits(definitions), coating, weight_text(self.weight)]


BARE_HANDS = PentadWeapon(HANDS.id, "1", type=absorption.IMPACT.id, skill=BRAWL.id)


def farthest(state: State, actor: Combatant, weapon: PentadWeapon) -> int | None:
    """Return how far a weapon carries, or None if nothing limits it."""
    if weapon.ranged:
        return weapon.range
    carry = max(throw(state, actor), weapon.reach or 0) if weapon.thrown else melee_reach(state, weapon)
    if weapon.range is None:
        return carry
    return min(carry, weapon.range) if weapon.thrown else weapon.range


def _distance(state: State, command: Command) -> tuple[int, bool]:
    """Return an attack's distance, which is 0 in melee, and whether the field gave it."""
    apart = aimed_distance(state, command, state.who(command.actor).at)
    if apart is None:
        return DISTANCE.get(command, 0), False
    return (apart if apart > melee_reach(state) else 0), True


def attack_weapon(state: State, command: Command) -> PentadWeapon:
    if BRUTAL.of(command):
        return choose_weapon(state, command, BARE_HANDS, lambda one: one.rolled_skill == BRAWL.id)
    actor, (apart, on_the_field) = state.who(command.actor), _distance(state, command)

    def reaches(weapon: PentadWeapon) -> bool:
        return not apart or (most := farthest(state, actor, weapon)) is None or apart <= most

    def is_meant(weapon: PentadWeapon) -> bool:
        """Say whether a weapon suits the distance. A typed one asks for something that flies."""
        return reaches(weapon) and (on_the_field or not apart or weapon.flies)

    # If nothing reaches, a forced throw should still be made with something meant for throwing.
    return choose_weapon(
        state, command, BARE_HANDS, is_meant, reaches, lambda one: one.flies and not on_the_field, bool
    )


def plan_attack(state: State, command: Command) -> Plan:
    actor, weapon = state.who(command.actor), attack_weapon(state, command)
    targets = targets_of(state, command, weapon, around=actor.at)
    if BRUTAL.of(command) and weapon.rolled_skill != BRAWL.id:
        forbid(command, msg("Only a brawl can be brutal: use bare hands."))
    apart, on_the_field = _distance(state, command)
    if weapon.thrown and not on_the_field and apart > throw(state, actor):
        forbid(command, msg("{name} can throw only {feet} ft.", name=actor.name, feet=throw(state, actor)))
    if apart and not points_a_cone(command, weapon):
        require_within(state, command, apart, farthest(state, actor, weapon))
    roll = _weapon_roll(state, command, weapon)
    return Plan(
        price(state, command),
        WEAPON_LABEL.of(weapon.label),
        TARGET.first_of(command, targets),
        effects=tuple([_attack_on(state, command, weapon, roll, target) for target in targets]),
        ability=weapon,
        chosen=WITH.to(weapon.label),
    )


def _attack_on(state: State, command: Command, weapon: PentadWeapon, roll: Roll, target: Combatant) -> Effect:
    actor = state.who(command.actor)
    damage = Damage(
        parse_dice(weapon.dice),
        actor.id,
        () if weapon.ranged else nonzero(MUSCLE.term(actor)),
        type=weapon.type or absorption.WEAPON.id,
        final=DEAL.get(command),
        on_wound=coating_effect(state, target, weapon.dose) if weapon.dose else None,
    )
    attack = _against_a_dodge(state, command, roll, target)
    on_a_miss = (evolve(damage, halved=True, on_wound=None),) if weapon.half else ()
    return Effect(target.id, (damage, *given_by(state, weapon)), attack, on_a_miss)


def _against_a_dodge(state: State, command: Command, roll: Roll, target: Combatant) -> Check:
    if target.conditions and (easier := attacked_terms(target)):
        roll = evolve(roll, terms=(*roll.terms, *easier))
    dodge = skill_roll(state, target, DODGE.id, slot=VS_SLOT)
    return contest(state, "attack", roll, dodge, target.id, verdict_of(command))


def defined_check(
    state: State,
    command: Command,
    skill: str,
    target: Combatant | None,
    attribute: Sequence[Term],
    terms: Sequence[Term],
) -> Check:
    """Plan the check of a defined action.

    An attack adds Accuracy unless another field is named, and a typed difficulty replaces the dodge."""
    actor = state.who(command.actor)
    if target is None:
        roll = action_roll(state, command, skill, *attribute, *terms)
        difficulty = DC.get(command, whole_rule(state, numbers.DIFFICULTY, actor))
        return action_check(state, command, roll, ("difficulty", difficulty))
    roll = _attack_roll(state, command, skill, *(attribute or [ACCURACY.term(actor)]), *terms)
    attack = _against_a_dodge(state, command, roll, target)
    return evolve(attack, against=Roll((("difficulty", DC.of(command)),))) if DC.given(command) else attack


def _attack_roll(state: State, command: Command, skill: str, *terms: Term) -> Roll:
    return action_roll(state, command, skill, *terms, physical=house.ARMOUR.holds(state, house.HINDERS_ALL))


def _weapon_roll(state: State, command: Command, weapon: PentadWeapon) -> Roll:
    actor, skill, brutal = state.who(command.actor), weapon.rolled_skill, BRUTAL.of(command)
    roll = _attack_roll(state, command, skill, (MUSCLE if brutal else ACCURACY).term(actor), *weapon.to_hit)
    if not brutal or rank_of(actor, skill):
        return roll
    return evolve(roll, sides=0, terms=tuple(term for term in roll.terms if term[0] != "untrained"))


def attack(tx: Transaction, command: Command, plan: Plan) -> None:
    roll_plan(tx, plan)
    if isinstance(plan.ability, PentadWeapon) and plan.ability.dose:
        # The victim's save is typed before anyone knows that it will be wounded.
        tx.roller.waive(VS_SLOT)


def attacks(state: State, actor: Combatant, target: Combatant) -> Iterator[Args]:
    for weapon in actor.every(PentadWeapon) or [BARE_HANDS]:
        yield WITH.to(weapon.label)
    # A weapon that is called "hands" takes their place.
    if MUSCLE.of(actor) and not actor.find(PentadWeapon, BARE_HANDS.label):
        yield WITH.to(BARE_HANDS.label) | BRUTAL.to()


ATTACK: Action = Action(
    Word("attack", "атака", ("удар", "метнуть", "выстрел")),
    FIGHTING,
    msg("Attack, against the target's dodge"),
    (
        TARGET.but(unless=(WITH, AT)),
        BRUTAL,
        ROLL,
        VS.but(title=msg("Dodge die")),
        DMG,
        WITH,
        DISTANCE,
        *ROLL_OPTIONS,
        DEAL,
        *ACTING,
        AIMED_AT,
        APPROACH,
    ),
    title=msg("Attack"),
    flag_titles=((BRUTAL, msg("Brutal brawl")),),
    plan=plan_attack,
    handler=attack,
    actor=Actor.ACTS,
    deed=msg("{actor} attacks {target} ({label})"),
    variants=attacks,
    ability=attack_weapon,
)
ROWS = (
    weapon_row(
        PentadWeapon,
        (RANGED, THROWN, SKILL, COATING, WEIGHT),
        absorption.DAMAGE_TYPES,
    ),
    ATTACK,
)
