"""The house rules that are Pentad's own numbers. Their defaults are in `rules/books/pentad.txt`."""

from rules.core.protocol.keys import HouseRule, formula_rule
from rules.text import Text, Word, msg

RULES: list[HouseRule[int | str]] = []


def _rule(topic: Text, name: str, russian: str, hint: Text, *names: Word) -> HouseRule[int | str]:
    RULES.append(formula_rule(Word(name, russian), hint, *names, topic=topic))
    return RULES[-1]


_PENALTY = Word("penalty", "штраф")

_TURN = msg("The turn")
ACTION_PENALTY = _rule(
    _TURN,
    "action-penalty",
    "штраф-за-действие",
    msg("What each action of a turn takes off the rolls after it."),
)
PENALTY_FEET = _rule(
    _TURN, "penalty-feet", "футы-за-штраф", msg("The feet of movement that each point of that penalty takes.")
)
LINK_PENALTY = _rule(
    _TURN,
    "link-penalty",
    "штраф-за-звено",
    msg("What a failed link of a combo takes off the next. “penalty” is an action's."),
    _PENALTY,
)
THROW_RANGE = _rule(_TURN, "throw-range", "дальность-броска", msg("How many feet a thrown weapon carries."))

_CHECKS = msg("Checks")
DIFFICULTY = _rule(
    _CHECKS, "difficulty", "сложность", msg("The number that a check must beat when no dc= is given.")
)
UNTRAINED_MOD = _rule(
    _CHECKS, "untrained-mod", "мод-без-навыка", msg("Added to the roll of a skill that the sheet lacks.")
)
INFLUENCE_DIFFICULTY = _rule(
    _CHECKS,
    "influence-difficulty",
    "сложность-влияния",
    msg("The difficulty of swaying someone, before its Will is added."),
)
MEDITATION_DIFFICULTY = _rule(
    _CHECKS, "meditation-difficulty", "сложность-медитации", msg("The difficulty of meditating.")
)
NOISE_MOD = _rule(_CHECKS, "noise-mod", "мод-шума", msg("Added to meditating during a fight."))

_TIME = msg("Time")
FATIGUE_HOURS = _rule(
    _TIME, "fatigue-hours", "часы-до-усталости", msg("The hours awake that bring a unit of fatigue.")
)
SLEEP_HOURS = _rule(_TIME, "sleep-hours", "часы-сна", msg("The hours of a full sleep."))
EXTRA_SLEEP_HOURS = _rule(
    _TIME,
    "extra-sleep-hours",
    "часы-лишнего-сна",
    msg("The further hours of sleep that lift each further unit of fatigue."),
)
MEDITATION_HOURS = _rule(
    _TIME, "meditation-hours", "часы-медитации", msg("The hours that meditating takes outside a fight.")
)
REST_RECOVERY = _rule(
    _TIME, "rest-recovery", "восстановление-отдыхом", msg("The spent points that an hour of rest returns.")
)
SLEEP_RECOVERY = _rule(
    _TIME, "sleep-recovery", "восстановление-сном", msg("The spent points that an hour of sleep returns.")
)
SLEEP_HEAL = _rule(
    _TIME, "sleep-heal", "лечение-сном", msg("The hit points that a full sleep with care heals.")
)

_MAKING_CHARACTER = msg("Making a character")
ATTRIBUTE_POINTS = _rule(
    _MAKING_CHARACTER,
    "attribute-points",
    "очки-характеристик",
    msg("The points that a new character has for attributes."),
)
HUMANOID_LIMIT = _rule(
    _MAKING_CHARACTER,
    "humanoid-limit",
    "предел-гуманоида",
    msg("The highest attribute that is usual for a humanoid."),
)
PARAMETER_POINTS = _rule(
    _MAKING_CHARACTER,
    "parameter-points",
    "очки-параметров",
    msg("The points that a new character has for parameters."),
)
PARAMETER_LIMIT = _rule(
    _MAKING_CHARACTER,
    "parameter-limit",
    "предел-параметра",
    msg("The highest that a new character's parameter may be."),
)
PROGRESS = _rule(
    _MAKING_CHARACTER,
    "progress",
    "прогресс",
    msg("Raising a skill takes its new rank times this much progress."),
)
