"""The keys with which an action is defined."""

from rules import limits
from rules.core.commands import gear
from rules.core.commands.conditions import CONDITION
from rules.core.commands.health import TYPE
from rules.core.model.combatant import DEAD, FLED, SURRENDERED, Combatant
from rules.core.model.definitions import ACTION_KIND, CONDITION_KIND, POOL_KIND
from rules.core.model.entries import Item
from rules.core.model.moments import REASONS
from rules.core.model.state import State
from rules.core.protocol.system import system_of
from rules.core.syntax.formulas import FormulaText, NamedFormulas
from rules.core.syntax.numbers import Number
from rules.core.syntax.param import Params
from rules.core.syntax.words import Choice, ClearableChoices, Flag, Names, Reference
from rules.text import Word, msg


def _counters(state: State, who: Combatant | None) -> list[str]:
    items = (item.label for bearer in state.combatants.values() for item in bearer.every(Item))
    return list(dict.fromkeys((*(pool.name for pool in state.definitions.of_kind(POOL_KIND)), *items)))


def _actions(state: State, who: Combatant | None) -> list[str]:
    return [one.name for one in state.definitions.of_kind(ACTION_KIND)]


def _skills(state: State, who: Combatant | None) -> list[str]:
    return [word.id for word in system_of(state).vocabulary.skills]


def _fields(state: State, who: Combatant | None) -> list[str]:
    return [one.id for one in system_of(state).fields if not one.hidden]


ALSO = Names(Word("also", "также"), msg("more ways to spell its name"), title=msg("Also spelt"), rare=True)
HIDDEN = Flag(
    Word("hidden", "скрыто", ("скрыт",)),
    msg("it only serves other definitions, and is kept out of sheets and menus"),
    title=msg("Only a helper"),
    rare=True,
)
LIKE = Reference(
    Word("like", "как"),
    msg("an action whose keys it has, but for those given here"),
    title=msg("Like"),
    known=_actions,
)
COST = FormulaText(
    Word("cost", "цена", ("стоимость",)),
    msg("Speed in Tempo, actions in Pentad; as “act” unless told"),
    title=msg("Cost"),
)
SPENDS = NamedFormulas(
    Word("spends", "тратит"),
    msg("pools or items, such as actions,mana:2"),
    title=msg("Spends"),
    known=_counters,
)
IF = FormulaText(
    Word("if", "если"), msg("it can be done only if this holds"), title=msg("Only if"), rare=True
)
SELF = Flag(
    Word("self", "на-себя"), msg("it is done to the actor, or around the actor"), title=msg("On oneself")
)
MELEE = Word("melee", "ближнее", ("ближний",))
RANGED = Word("ranged", "стрелковое", ("стрелковый",))
WEAPON = Choice(
    Word("weapon", "оружие"),
    msg("it is made with a weapon, and has that weapon's reach and traits"),
    (MELEE, RANGED, Word("any", "любое")),
    title=msg("With a weapon"),
)
SKILL = Reference(
    Word("skill", "навык"),
    msg("it lands by the system's own roll of this skill"),
    title=msg("Skill"),
    known=_skills,
)
ATTRIBUTE = Reference(
    Word("attr", "характеристика", ("хар",)),
    msg("the field that the skill adds, if not the usual one"),
    title=msg("Attribute"),
    known=_fields,
    rare=True,
)
ATTACK = FormulaText(
    Word("attack", "атака"),
    msg("the actor's roll, such as 2d6 + reflex"),
    title=msg("Attack roll"),
    takes_dice=True,
    excludes=(SKILL,),
)
SAVE = FormulaText(
    Word("save", "спасбросок"),
    msg("the target's roll to escape it, such as d20 + target.dodge"),
    title=msg("Target's save"),
    takes_dice=True,
    excludes=(SKILL, ATTACK),
)
ROLLS: Params = (SKILL, ATTACK, SAVE)
AGAINST = FormulaText(
    Word("against", "против"), msg("what that roll must beat"), title=msg("Against"), takes_dice=True
)
UNDER = Flag(
    Word("under", "ниже"), msg("the roll must be lower, and not higher"), title=msg("Roll under"), rare=True
)
SURE = FormulaText(
    Word("sure", "наверняка"),
    msg("where this holds it lands, such as face == 20"),
    title=msg("Lands if"),
    rare=True,
)
FUMBLE = FormulaText(
    Word("fumble", "провал"),
    msg("where this holds it fails, such as face == 1"),
    title=msg("Fails if"),
    rare=True,
)
CRITICAL = FormulaText(
    Word("critical", "крит"),
    msg("where this holds it has twice as many damage dice"),
    title=msg("Critical if"),
    rare=True,
)
DAMAGE = FormulaText(
    Word("damage", "урон"), msg("such as weapon + 2, or 2d6"), title=msg("Damage"), takes_dice=True
)
DAMAGE_TYPE = TYPE.but(rare=True)
HEAL = FormulaText(
    Word("heal", "лечит"), msg("the hit points that it restores"), title=msg("Heals"), takes_dice=True
)
TEMP = FormulaText(
    Word("temp", "временные"),
    msg("the temporary hit points that it grants"),
    title=msg("Temporary hit points"),
    takes_dice=True,
    rare=True,
)
LIFTS = ClearableChoices(
    Word("lifts", "снимает"),
    msg("the conditions that it lifts"),
    title=msg("Lifts"),
    open=True,
    defined=CONDITION_KIND,
    rare=True,
)
GAINS = NamedFormulas(
    Word("gains", "прибавляет"),
    msg("what it adds to the target's pools or items, such as mana:2"),
    title=msg("Adds to"),
    known=_counters,
    rare=True,
)
SETS = GAINS.but(
    word=Word("sets", "задаёт"), hint=msg("what it leaves of the target's pools or items"), title=msg("Sets")
)
PUSH = Number(
    Word("push", "отбрасывает"),
    msg("how far it pushes the target away"),
    0,
    limits.COORDINATE,
    title=msg("Pushes"),
    rare=True,
)
OUT = Choice(
    Word("out", "выводит"),
    msg("it takes the target out of the fight"),
    (DEAD, FLED, SURRENDERED),
    title=msg("Takes out"),
    rare=True,
)
SUSTAINED = CONDITION.but(
    word=Word("sustained", "поддерживает"),
    hint=msg("a condition for the actor, with which all that it gives ends"),
    title=msg("Sustained by"),
    rare=True,
)
THEN = LIKE.but(
    word=Word("then", "затем"), hint=msg("a further action where it lands"), title=msg("Then"), rare=True
)
ELSE = LIKE.but(
    word=Word("else", "иначе"),
    hint=msg("a further action where it does not land"),
    title=msg("Otherwise"),
    rare=True,
)
FLAGS = Names(
    Word("flags", "флаги"),
    msg("words that may be typed with it, and that its formulas read"),
    title=msg("Flags"),
    rare=True,
)
WHEN = Choice(
    Word("when", "когда"),
    msg("what sets it off by itself"),
    tuple(REASONS),
    title=msg("Set off by"),
    rare=True,
)
ASK = Flag(Word("ask", "спросить"), msg("it is only offered then"), title=msg("Only offered"), rare=True)

# Those that an `Ability` has under the same names.
TRAITS: Params = tuple(
    one.but(rare=one.id not in ("gives", "rounds", "range"))
    for one in gear.trait_params()
    if one is not gear.USED
)
# The common ones come first.
_COMMON: Params = (COST, SPENDS, WEAPON, SKILL, ATTACK, SAVE, AGAINST, DAMAGE, HEAL, *TRAITS, SELF, LIKE)
_OF_THE_ROLL: Params = (IF, ATTRIBUTE, UNDER, SURE, FUMBLE, CRITICAL, DAMAGE_TYPE)
_OUTCOMES: Params = (TEMP, LIFTS, GAINS, SETS, PUSH, OUT, SUSTAINED, THEN, ELSE)
ACTION_KEYS: Params = (*_COMMON, *_OF_THE_ROLL, *_OUTCOMES, FLAGS, WHEN, ASK, ALSO, HIDDEN)

# The names that only an action's formulas can read. `TARGET` stands before a name of the target's.
TARGET = Word("target", "цель")
WEAPON_DICE = Word("weapon", "оружие")
WEAPON_BONUS = Word("weapon.bonus", "оружие.бонус")
DISTANCE = Word("distance", "расстояние")
FACE = Word("face", "грань")
DEALT = Word("dealt", "нанесено")
ACTION_NAMES = (WEAPON_DICE, WEAPON_BONUS, DISTANCE, FACE, DEALT)
