"""The house rules that are Tempo's own numbers. Their defaults are in `rules/books/tempo.txt`."""

from rules.core.protocol.keys import HouseRule, rule_maker
from rules.text import Word, msg

RULES: list[HouseRule[int | str]] = []


_STRIKE = Word("strike", "удар")
_BONUS = Word("bonus", "бонус")

_costs = rule_maker(RULES, msg("Costs"))
STEP_COST = _costs("step-cost", "цена-шага", msg("What a step costs."))
RUN_COST = _costs("run-cost", "цена-бега", msg("What a run costs."))
CHARGE_COST = _costs("charge-cost", "цена-наскока", msg("What a charge costs, with its strike."))
STRIKE_COST = _costs("strike-cost", "цена-удара", msg("What a strike costs, if its weapon has no cost=."))
QUICK_COST = _costs(
    "quick-cost",
    "цена-быстрого-удара",
    msg("What a quick strike costs. “strike” is a plain one's cost."),
    _STRIKE,
)
WINDUP_COST = _costs(
    "windup-cost", "цена-замаха", msg("What a wind-up costs. “strike” is a plain strike's cost."), _STRIKE
)
GRAPPLE_COST = _costs("grapple-cost", "цена-захвата", msg("What a grapple costs."))
TARGET_COST = _costs("target-cost", "цена-выбора-цели", msg("What taking a target costs."))
AIM_COST = _costs("aim-cost", "цена-прицела", msg("What aiming costs."))
SHOOT_COST = _costs("shoot-cost", "цена-выстрела", msg("What a shot costs, if its weapon has no cost=."))
RELOAD_COST = _costs("reload-cost", "цена-перезарядки", msg("What reloading costs."))
CHECK_COST = _costs("check-cost", "цена-проверки", msg("What a skill check costs."))
ACT_COST = _costs("act-cost", "цена-действия", msg("What any other action costs."))
WAIT_COST = _costs("wait-cost", "цена-ожидания", msg("How long passing a turn takes on the tick clock."))

_moving = rule_maker(RULES, msg("Moving"))
STEP_LENGTH = _moving("step-length", "длина-шага", msg("How many metres a step covers."))
RUN_LENGTH = _moving("run-length", "длина-бега", msg("How many metres a run or a charge covers."))

_checks_and_strikes = rule_maker(RULES, msg("Checks and strikes"))
DIFFICULTY = _checks_and_strikes(
    "difficulty", "сложность", msg("The number to beat when no dc= is given, attacks included.")
)
CHARGE_MOD = _checks_and_strikes(
    "charge-mod", "мод-наскока", msg("Added to the grapples of one who has just charged.")
)
QUICK_BONUS = _checks_and_strikes(
    "quick-bonus",
    "бонус-быстрого-удара",
    msg("The Strength bonus of a quick strike or a charge. “bonus” is a plain strike's."),
    _BONUS,
)
WINDUP_BONUS = _checks_and_strikes(
    "windup-bonus",
    "бонус-замаха",
    msg("The Strength bonus of a wind-up. “bonus” is a plain strike's."),
    _BONUS,
)
BLUNT_SOAK = _checks_and_strikes(
    "blunt-soak", "поглощение-дробящего", msg("What the target takes off any blunt damage.")
)

_shooting = rule_maker(RULES, msg("Shooting"))
AIM_MOD = _shooting("aim-mod", "мод-прицела", msg("What each aiming adds to a shot."))
AIM_LIMIT = _shooting("aim-limit", "предел-прицела", msg("The most that aiming can add."))
HIP_MOD = _shooting("hip-mod", "мод-от-бедра", msg("Added to a shot from the hip."))
CALLED_MOD = _shooting("called-mod", "мод-в-уязвимое", msg("Added to a called shot."))
CALLED_FACTOR = _shooting(
    "called-factor", "множитель-в-уязвимое", msg("What a called shot's damage is multiplied by.")
)
NEAR_MOD = _shooting("near-mod", "мод-близко", msg("Added to a shot at a target that is near."))
FAR_MOD = _shooting("far-mod", "мод-далеко", msg("Added to a shot at a target that is far."))
COVER_MOD = _shooting("cover-mod", "мод-укрытия", msg("Added to a shot at a target in cover."))
OBSCURED_MOD = _shooting("obscured-mod", "мод-тумана", msg("Added to a shot at a target in fog or smoke."))
INVISIBLE_MOD = _shooting("invisible-mod", "мод-невидимости", msg("Added to a shot at an invisible target."))
NEAR_RANGE = _shooting("near-range", "близкая-дальность", msg("The metres within which a shot is near."))
RANGE = _shooting(
    "range", "дальность", msg("The metres beyond which a shot is far, if its weapon has no range=.")
)

_luck = rule_maker(RULES, msg("Luck"))
LUCK_BONUS = _luck("luck-bonus", "бонус-удачи", msg("What a spent point adds to the next roll."))
LUCK_HEAL = _luck("luck-heal", "лечение-удачей", msg("The hit points that a spent point heals."))
LUCK_GROUP = _luck(
    "luck-group", "удача-группе", msg("What a spent point takes off the difficulty for the side.")
)
BURN_HEAL = _luck("burn-heal", "лечение-сжиганием", msg("The hit points that a burnt point heals."))
BURN_GROUP = _luck(
    "burn-group", "сжигание-группе", msg("What a burnt point takes off the difficulty for the side.")
)

_making_character = rule_maker(RULES, msg("Making a character"))
ATTRIBUTE_POINTS = _making_character(
    "attribute-points", "очки-характеристик", msg("The points that a new character has for attributes.")
)
ATTRIBUTE_LIMIT = _making_character(
    "attribute-limit", "предел-характеристики", msg("The highest that an attribute may be, apart from Speed.")
)
SKILL_POINTS = _making_character(
    "skill-points", "очки-навыков", msg("The points that a new character has for skills.")
)
SKILL_LIMIT = _making_character("skill-limit", "предел-навыка", msg("The highest that a skill may be."))
