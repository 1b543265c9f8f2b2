"""The house rules that are Tempo's own numbers. Their defaults are in `rules/books/tempo.txt`."""

from rules.core.protocol.keys import HouseRule, formula_rule
from rules.text import Text, Word, msg

RULES: list[HouseRule[int | str]] = []


def _rule(topic: Text, name: str, russian: str, hint: Text, *names: Word) -> HouseRule[int | str]:
    RULES.append(formula_rule(Word(name, russian), hint, *names, topic=topic))
    return RULES[-1]


_STRIKE = Word("strike", "удар")
_BONUS = Word("bonus", "бонус")

_COSTS = msg("Costs")
STEP_COST = _rule(_COSTS, "step-cost", "цена-шага", msg("What a step costs."))
RUN_COST = _rule(_COSTS, "run-cost", "цена-бега", msg("What a run costs."))
CHARGE_COST = _rule(_COSTS, "charge-cost", "цена-наскока", msg("What a charge costs, with its strike."))
STRIKE_COST = _rule(
    _COSTS, "strike-cost", "цена-удара", msg("What a strike costs, if its weapon has no cost=.")
)
QUICK_COST = _rule(
    _COSTS,
    "quick-cost",
    "цена-быстрого-удара",
    msg("What a quick strike costs. “strike” is a plain one's cost."),
    _STRIKE,
)
WINDUP_COST = _rule(
    _COSTS,
    "windup-cost",
    "цена-замаха",
    msg("What a wind-up costs. “strike” is a plain strike's cost."),
    _STRIKE,
)
GRAPPLE_COST = _rule(_COSTS, "grapple-cost", "цена-захвата", msg("What a grapple costs."))
TARGET_COST = _rule(_COSTS, "target-cost", "цена-выбора-цели", msg("What taking a target costs."))
AIM_COST = _rule(_COSTS, "aim-cost", "цена-прицела", msg("What aiming costs."))
SHOOT_COST = _rule(
    _COSTS, "shoot-cost", "цена-выстрела", msg("What a shot costs, if its weapon has no cost=.")
)
RELOAD_COST = _rule(_COSTS, "reload-cost", "цена-перезарядки", msg("What reloading costs."))
CHECK_COST = _rule(_COSTS, "check-cost", "цена-проверки", msg("What a skill check costs."))
ACT_COST = _rule(_COSTS, "act-cost", "цена-действия", msg("What any other action costs."))
WAIT_COST = _rule(
    _COSTS, "wait-cost", "цена-ожидания", msg("How long passing a turn takes on the tick clock.")
)

_MOVING = msg("Moving")
STEP_LENGTH = _rule(_MOVING, "step-length", "длина-шага", msg("How many metres a step covers."))
RUN_LENGTH = _rule(_MOVING, "run-length", "длина-бега", msg("How many metres a run or a charge covers."))

_CHECKS_AND_STRIKES = msg("Checks and strikes")
DIFFICULTY = _rule(
    _CHECKS_AND_STRIKES,
    "difficulty",
    "сложность",
    msg("The number to beat when no dc= is given, attacks included."),
)
CHARGE_MOD = _rule(
    _CHECKS_AND_STRIKES,
    "charge-mod",
    "мод-наскока",
    msg("Added to the grapples of one who has just charged."),
)
QUICK_BONUS = _rule(
    _CHECKS_AND_STRIKES,
    "quick-bonus",
    "бонус-быстрого-удара",
    msg("The Strength bonus of a quick strike or a charge. “bonus” is a plain strike's."),
    _BONUS,
)
WINDUP_BONUS = _rule(
    _CHECKS_AND_STRIKES,
    "windup-bonus",
    "бонус-замаха",
    msg("The Strength bonus of a wind-up. “bonus” is a plain strike's."),
    _BONUS,
)
BLUNT_SOAK = _rule(
    _CHECKS_AND_STRIKES,
    "blunt-soak",
    "поглощение-дробящего",
    msg("What the target takes off any blunt damage."),
)

_SHOOTING = msg("Shooting")
AIM_MOD = _rule(_SHOOTING, "aim-mod", "мод-прицела", msg("What each aiming adds to a shot."))
AIM_LIMIT = _rule(_SHOOTING, "aim-limit", "предел-прицела", msg("The most that aiming can add."))
HIP_MOD = _rule(_SHOOTING, "hip-mod", "мод-от-бедра", msg("Added to a shot from the hip."))
CALLED_MOD = _rule(_SHOOTING, "called-mod", "мод-в-уязвимое", msg("Added to a called shot."))
CALLED_FACTOR = _rule(
    _SHOOTING, "called-factor", "множитель-в-уязвимое", msg("What a called shot's damage is multiplied by.")
)
NEAR_MOD = _rule(_SHOOTING, "near-mod", "мод-близко", msg("Added to a shot at a target that is near."))
FAR_MOD = _rule(_SHOOTING, "far-mod", "мод-далеко", msg("Added to a shot at a target that is far."))
COVER_MOD = _rule(_SHOOTING, "cover-mod", "мод-укрытия", msg("Added to a shot at a target in cover."))
OBSCURED_MOD = _rule(
    _SHOOTING, "obscured-mod", "мод-тумана", msg("Added to a shot at a target in fog or smoke.")
)
INVISIBLE_MOD = _rule(
    _SHOOTING, "invisible-mod", "мод-невидимости", msg("Added to a shot at an invisible target.")
)
NEAR_RANGE = _rule(
    _SHOOTING, "near-range", "близкая-дальность", msg("The metres within which a shot is near.")
)
RANGE = _rule(
    _SHOOTING,
    "range",
    "дальность",
    msg("The metres beyond which a shot is far, if its weapon has no range=."),
)

_LUCK = msg("Luck")
LUCK_BONUS = _rule(_LUCK, "luck-bonus", "бонус-удачи", msg("What a spent point adds to the next roll."))
LUCK_HEAL = _rule(_LUCK, "luck-heal", "лечение-удачей", msg("The hit points that a spent point heals."))
LUCK_GROUP = _rule(
    _LUCK, "luck-group", "удача-группе", msg("What a spent point takes off the difficulty for the side.")
)
BURN_HEAL = _rule(_LUCK, "burn-heal", "лечение-сжиганием", msg("The hit points that a burnt point heals."))
BURN_GROUP = _rule(
    _LUCK, "burn-group", "сжигание-группе", msg("What a burnt point takes off the difficulty for the side.")
)

_MAKING_CHARACTER = msg("Making a character")
ATTRIBUTE_POINTS = _rule(
    _MAKING_CHARACTER,
    "attribute-points",
    "очки-характеристик",
    msg("The points that a new character has for attributes."),
)
ATTRIBUTE_LIMIT = _rule(
    _MAKING_CHARACTER,
    "attribute-limit",
    "предел-характеристики",
    msg("The highest that an attribute may be, apart from Speed."),
)
SKILL_POINTS = _rule(
    _MAKING_CHARACTER, "skill-points", "очки-навыков", msg("The points that a new character has for skills.")
)
SKILL_LIMIT = _rule(
    _MAKING_CHARACTER, "skill-limit", "предел-навыка", msg("The highest that a skill may be.")
)
