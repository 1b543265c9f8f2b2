"""Weapons, the damage of a strike or a shot, and what the target takes off it."""

from attrs import evolve, frozen

from rules import limits
from rules.core.commands.gear import RANGED, weapon_row
from rules.core.mechanics.abilities import HANDS
from rules.core.mechanics.conditions import given_by
from rules.core.mechanics.values import rule_count
from rules.core.model.abilities import Weapon
from rules.core.model.combatant import Combatant
from rules.core.model.command import Command
from rules.core.model.definitions import Definitions
from rules.core.model.entries import Condition
from rules.core.model.state import State
from rules.core.protocol.plan import Check, Damage, Effect, nonzero
from rules.core.syntax.common import DEAL
from rules.core.syntax.numbers import Halves
from rules.core.syntax.words import Flag
from rules.dice.notation import parse_dice
from rules.tempo import house, numbers
from rules.tempo.sheet import CONSTITUTION, SKILL, SKILLS, STRENGTH, bonus_of
from rules.text import Text, Word, msg, spaced, word_for

HEAVY = Flag(Word("heavy", "тяжёлое", ("тяжёлый",)), msg("it allows a wind-up"), title=msg("Heavy"))
BLUNT = Flag(house.BLUNT.param.word, msg("Constitution does not stop it"), title=msg("Blunt"))
IN_MELEE = Flag(
    Word("melee", "ближнее", ("ближний",)),
    msg("it strikes, although it has a cost="),
    title=msg("Strikes"),
    excludes=(RANGED,),
    choice_title=msg("Kind of weapon"),
)
ATTACK_COST = Halves(
    Word("cost", "цена", ("стоимость",)),
    msg("the Speed that a shot costs, or with “melee” a strike"),
    0,
    limits.COST,
    title=msg("An attack costs"),
)


@frozen
class TempoWeapon(Weapon):
    heavy: bool = False
    blunt: bool = False
    ranged: bool = False
    cost: float | None = None
    skill: str | None = None
    melee: bool = False

    @property
    def is_melee(self) -> bool:
        return not self.shoots

    @property
    def shoots(self) -> bool:
        return self.ranged or (self.cost is not None and not self.melee)

    def traits(self, definitions: Definitions) -> list[Text]:
        kinds = [flag.word for flag in (HEAVY, BLUNT, RANGED, IN_MELEE) if getattr(self, flag.id)]
        price = "" if self.cost is None else spaced(ATTACK_COST.word, self.cost)
        return [*kinds, price, word_for(self.skill or "", SKILLS), *super().traits(definitions)]


BARE_HANDS = TempoWeapon(HANDS.id, "d4", blunt=True)
WEAPON = weapon_row(TempoWeapon, (HEAVY, BLUNT, RANGED, IN_MELEE, ATTACK_COST, SKILL))


def weapon_damage(
    state: State, command: Command, weapon: TempoWeapon, target: Combatant, strength_bonus: int | None = None
) -> Damage:
    """Plan a weapon's damage and what the target soaks. For a shot, `strength_bonus` is None and not 0."""
    toughness = bonus_of(CONSTITUTION, target)
    if weapon.blunt:
        soak = nonzero(
            (BLUNT.id, rule_count(state, numbers.BLUNT_SOAK, target)),
            (CONSTITUTION.id, toughness if house.BLUNT.holds(state, house.EXTRA) else 0),
        )
    else:
        cap = strength_bonus or 0
        if strength_bonus is not None and house.SOAK.holds(state, house.BY_THE_SHEET):
            cap = bonus_of(STRENGTH, state.who(command.actor))
        soak = nonzero((CONSTITUTION.id, min(toughness, cap)))
    terms = nonzero((STRENGTH.id, strength_bonus or 0))
    return Damage(
        parse_dice(weapon.dice),
        command.actor,
        terms,
        soak=soak,
        type=weapon.type or "",
        final=DEAL.get(command),
    )


def weapon_effect(
    state: State, weapon: TempoWeapon, attack: Check, damage: Damage, *conditions: Condition
) -> Effect:
    assert attack.other is not None
    on_a_miss = (evolve(damage, factor=1, halved=True),) if weapon.half else ()
    return Effect(attack.other, (damage, *conditions, *given_by(state, weapon)), attack, on_a_miss)
