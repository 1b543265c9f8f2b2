"""Tempo's house rules."""

from rules.core.commands.sheet import typed_initiative
from rules.core.commands.table import rule_table
from rules.core.model.combatant import Combatant, Rank
from rules.core.model.state import State
from rules.core.protocol.keys import HouseRule, choice_rule
from rules.core.syntax.numbers import Number
from rules.tempo.sheet import DEXTERITY, SPEED
from rules.text import Word, msg

DIFFICULTY = HouseRule(
    Number(
        Word("difficulty", "сложность"), msg("The number to beat when no dc= is given, attacks included.")
    ),
    8,
)
LOW_FIRST = Word("low", "низкая", ("меньше",))
INITIATIVE = choice_rule(
    Word("initiative", "инициатива"),
    msg("Who acts first: the lower Speed, as the book says, or the higher."),
    LOW_FIRST,
    Word("high", "высокая", ("больше",)),
)
EXTRA = Word("extra", "сверх")
BLUNT = choice_rule(
    Word("blunt", "дробящее", ("дробящий",)),
    msg("Blunt damage loses a flat 1, or that 1 and the target's whole Constitution bonus."),
    Word("flat", "ровно"),
    EXTRA,
)
TICKS = Word("ticks", "тики")
CLOCK = choice_rule(
    Word("clock", "часы", ("время",), prose="время"),
    msg("One turn each a round, or a clock of ticks on which each action pushes its actor back."),
    Word("turns", "ходы"),
    TICKS,
    before_start_only=True,
)
OPPOSED = Word("opposed", "встречная")
DEFENCE = choice_rule(
    Word("defence", "защита", ("defense",)),
    msg("A strike must beat the difficulty, or the target's own roll of melee."),
    Word("fixed", "постоянная"),
    OPPOSED,
)
BY_THE_SHEET = Word("sheet", "по-листу")
SOAK = choice_rule(
    Word("soak", "поглощение"),
    msg("Constitution takes off at most the Strength bonus of the strike, or of the attacker's sheet."),
    Word("dealt", "по-удару"),
    BY_THE_SHEET,
)
RANGE = HouseRule(
    Number(
        Word("range", "дальность"), msg("The metres beyond which a shot is far, if its weapon has no range=.")
    ),
    30,
)
RULES = rule_table(DIFFICULTY, INITIATIVE, BLUNT, CLOCK, DEFENCE, SOAK, RANGE)


def initiative(state: State, who: Combatant) -> Rank:
    speed = typed_initiative(who, SPEED.of(who))
    return (speed if INITIATIVE.holds(state, LOW_FIRST) else -speed, -DEXTERITY.of(who))


def counts_ticks(state: State) -> bool:
    return CLOCK.holds(state, TICKS)
