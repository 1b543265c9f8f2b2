"""The house rules that are Pentad's own numbers. Their defaults are in `rules/books/pentad.txt`."""

from rules.core.protocol.keys import HouseRule, rule_maker
from rules.text import Word, msg

RULES: list[HouseRule[int | str]] = []


_PENALTY = Word("penalty", "штраф")

_turn = rule_maker(RULES, msg("The turn"))
ACTION_PENALTY = _turn(
    "action-penalty", "штраф-за-действие", msg("What each action of a turn takes off the rolls after it.")
)
PENALTY_FEET = _turn(
    "penalty-feet", "футы-за-штраф", msg("The feet of movement that each point of that penalty takes.")
)
LINK_PENALTY = _turn(
    "link-penalty",
    "штраф-за-звено",
    msg("What a failed link of a combo takes off the next. “penalty” is an action's."),
    _PENALTY,
)
THROW_RANGE = _turn("throw-range", "дальность-броска", msg("How many feet a thrown weapon carries."))

_checks = rule_maker(RULES, msg("Checks"))
DIFFICULTY = _checks(
    "difficulty", "сложность", msg("The number that a check must beat when no dc= is given.")
)
UNTRAINED_MOD = _checks(
    "untrained-mod", "мод-без-навыка", msg("Added to the roll of a skill that the sheet lacks.")
)
INFLUENCE_DIFFICULTY = _checks(
    "influence-difficulty",
    "сложность-влияния",
    msg("The difficulty of swaying someone, before its Will is added."),
)
MEDITATION_DIFFICULTY = _checks(
    "meditation-difficulty", "сложность-медитации", msg("The difficulty of meditating.")
)
NOISE_MOD = _checks("noise-mod", "мод-шума", msg("Added to meditating during a fight."))

_time = rule_maker(RULES, msg("Time"))
FATIGUE_HOURS = _time(
    "fatigue-hours", "часы-до-усталости", msg("The hours awake that bring a unit of fatigue.")
)
SLEEP_HOURS = _time("sleep-hours", "часы-сна", msg("The hours of a full sleep."))
EXTRA_SLEEP_HOURS = _time(
    "extra-sleep-hours",
    "часы-лишнего-сна",
    msg("The further hours of sleep that lift each further unit of fatigue."),
)
MEDITATION_HOURS = _time(
    "meditation-hours", "часы-медитации", msg("The hours that meditating takes outside a fight.")
)
REST_RECOVERY = _time(
    "rest-recovery", "восстановление-отдыхом", msg("The spent points that an hour of rest returns.")
)
SLEEP_RECOVERY = _time(
    "sleep-recovery", "восстановление-сном", msg("The spent points that an hour of sleep returns.")
)
SLEEP_HEAL = _time("sleep-heal", "лечение-сном", msg("The hit points that a full sleep with care heals."))

_making_character = rule_maker(RULES, msg("Making a character"))
ATTRIBUTE_POINTS = _making_character(
    "attribute-points", "очки-характеристик", msg("The points that a new character has for attributes.")
)
HUMANOID_LIMIT = _making_character(
    "humanoid-limit", "предел-гуманоида", msg("The highest attribute that is usual for a humanoid.")
)
PARAMETER_POINTS = _making_character(
    "parameter-points", "очки-параметров", msg("The points that a new character has for parameters.")
)
PARAMETER_LIMIT = _making_character(
    "parameter-limit", "предел-параметра", msg("The highest that a new character's parameter may be.")
)
PROGRESS = _making_character(
    "progress", "прогресс", msg("Raising a skill takes its new rank times this much progress.")
)
