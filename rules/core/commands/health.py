"""Damage and healing, as the game master hands them out."""

from rules.core.model.combatant import DEAD, Combatant
from rules.core.model.command import Command
from rules.core.model.definitions import TYPE_KIND
from rules.core.model.state import State
from rules.core.protocol.action import Action, always_offered
from rules.core.protocol.plan import Damage, Effect, Healing, Plan, Shield
from rules.core.protocol.system import Vocabulary
from rules.core.syntax.combatants import Group
from rules.core.syntax.common import DMG, FORCE, GROUP, HEALTH, forbid
from rules.core.syntax.numbers import DiceText
from rules.core.syntax.param import Params
from rules.core.syntax.words import Choice, ClearableChoices
from rules.dice.notation import Dice, require_amount
from rules.text import Word, msg

DAMAGE = Word("damage", "урон")
HEAL = Word("heal", "лечить")

AMOUNT = DiceText(
    Word("amount", "сколько"), msg("a number or dice, such as 2d6+1"), title=msg("Amount")
).leading()
# A system that reads no types takes any word, for the log alone.
TYPE = Choice(
    Word("type", "тип"), msg("the type of damage"), title=msg("Damage type"), open=True, defined=TYPE_KIND
)
RESISTANCES = tuple(
    ClearableChoices(word, hint, title=title, open=True, defined=TYPE_KIND, rare=True)
    for word, hint, title in (
        (Word("resists", "сопротивление"), msg("the types of damage of which it takes half"), msg("Resists")),
        (Word("immune", "иммунитет"), msg("the types of damage of which it takes none"), msg("Immune to")),
        (Word("weak", "уязвимость"), msg("the types of damage of which it takes double"), msg("Weak to")),
    )
)
HALF = Group(
    Word("half", "половина"), msg("those who take only half"), title=msg("Half to"), is_dispensable=True
)


def plan_damage(state: State, command: Command) -> Plan:
    """Plan damage to a group. The dice are rolled once, and each target absorbs what it can."""
    dice, halved = _amount(command), HALF.ids(command)
    group = [state.who(who) for who in dict.fromkeys((*GROUP.of(command), *halved))]
    effects = (
        Effect(who.id, (Damage(dice, type=TYPE.get(command, ""), halved=who.id in halved),)) for who in group
    )
    # Each of several targets fares differently, so the dice themselves are what one asks the odds of.
    return Plan(effects=tuple(effects), dice=dice if len(group) > 1 else None)


def plan_heal(state: State, command: Command) -> Plan:
    for who in GROUP.among(state, command):
        require_alive(command, who)
    return _for_each(state, command, Healing)


def plan_temp(state: State, command: Command) -> Plan:
    return _for_each(state, command, Shield)


def require_alive(command: Command, patient: Combatant) -> None:
    if patient.out == DEAD.id:
        forbid(command, msg("{name} is dead, and past healing.", name=patient.name), DEAD)


def type_param(types: tuple[Word, ...]) -> Choice:
    return TYPE.but(choices=types, open=not types)


def resistance_params(types: tuple[Word, ...]) -> Params:
    return tuple(one.but(choices=types, open=not types) for one in RESISTANCES)


def _amount(command: Command) -> Dice:
    require_amount(AMOUNT.of(command))
    return AMOUNT.dice(command)


def _for_each(state: State, command: Command, kind: type[Healing | Shield]) -> Plan:
    dice = _amount(command)
    return Plan(
        effects=tuple(Effect(who.id, (kind(dice),)) for who in GROUP.among(state, command)), dice=dice
    )


def rows(vocabulary: Vocabulary) -> tuple[Action, ...]:
    amount = (GROUP, AMOUNT, DMG.but(hint=msg("what the dice came to"), title=msg("Your dice")))
    return (
        Action(
            DAMAGE,
            HEALTH,
            msg("Deal damage"),
            (GROUP, AMOUNT, type_param(vocabulary.damage_types), HALF, DMG),
            plan=plan_damage,
            variants=always_offered,
        ),
        Action(
            HEAL,
            HEALTH,
            msg("Restore hit points"),
            (*amount, FORCE),
            title=msg("Heal"),
            plan=plan_heal,
            variants=always_offered,
        ),
        Action(Word("temp", "временные"), HEALTH, msg("Grant temporary hit points"), amount, plan=plan_temp),
    )
