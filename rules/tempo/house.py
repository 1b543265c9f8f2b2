"""Tempo's house rules that choose between readings of the book."""

from rules.core.commands.sheet import typed_initiative
from rules.core.commands.table import rule_table
from rules.core.model.combatant import Combatant, Rank
from rules.core.model.state import State
from rules.core.protocol.keys import choice_rule
from rules.tempo import numbers
from rules.tempo.sheet import DEXTERITY, SPEED
from rules.text import Word, msg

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
    msg("Blunt damage loses a flat amount, or that and the target's whole Constitution bonus."),
    Word("flat", "ровно"),
    EXTRA,
)
TICKS = Word("ticks", "тики")
CLOCK = choice_rule(
    Word("clock", "время", ("часы",)),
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
RULES = rule_table(INITIATIVE, BLUNT, CLOCK, DEFENCE, SOAK, *numbers.RULES)


def initiative(state: State, who: Combatant) -> Rank:
    speed = typed_initiative(who, SPEED.of(who))
    return (speed if INITIATIVE.holds(state, LOW_FIRST) else -speed, -DEXTERITY.of(who))


def counts_ticks(state: State) -> bool:
    return CLOCK.holds(state, TICKS)
