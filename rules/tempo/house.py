"""Tempo's house rules."""

from rules.core.commands import rule_table
from rules.core.model.state import Combatant, HouseRules, Rank
from rules.core.protocol.action import HouseRule
from rules.core.syntax.common import choice, number
from rules.tempo.sheet import BLUNT
from rules.text import Word, msg

RULES = rule_table(
    HouseRule(
        number(
            Word("difficulty", "сложность"), msg("The number to beat when no dc= is given, attacks included.")
        ),
        8,
    ),
    HouseRule(
        choice(
            Word("initiative", "инициатива"),
            msg("Who acts first: the lower Speed, as the book says, or the higher."),
            Word("low", "низкая", ("меньше",)),
            Word("high", "высокая", ("больше",)),
        ),
        "low",
    ),
    HouseRule(
        choice(
            BLUNT,
            msg("Blunt damage loses a flat 1, or that 1 and the target's whole Constitution bonus as well."),
            Word("flat", "ровно"),
            Word("extra", "сверх"),
        ),
        "flat",
    ),
    HouseRule(
        choice(
            Word("clock", "часы", ("время",)),
            msg("One turn each a round, or a clock of ticks on which each action pushes its actor back."),
            Word("turns", "ходы"),
            Word("ticks", "тики"),
        ),
        "turns",
        before_start_only=True,
    ),
)


def initiative(rules: HouseRules, who: Combatant) -> Rank:
    figure = who.fields.get("init", who.fields["speed"])
    return (figure if rules["initiative"] == "low" else -figure, -who.fields["dexterity"])


def counts_ticks(rules: HouseRules) -> bool:
    return rules["clock"] == "ticks"
