"""Pentad's house rules."""

from rules.core.commands import rule_table
from rules.core.protocol.action import HouseRule
from rules.core.syntax.common import choice
from rules.text import Word, msg

RULES = rule_table(
    HouseRule(
        choice(
            Word("explode", "взрыв"),
            msg("Whether a skill die that shows its top face is rolled again and added."),
            Word("off", "нет", ("выкл",)),
            Word("on", "да", ("вкл",)),
        ),
        "off",
    ),
    HouseRule(
        choice(
            Word("moving", "движение"),
            msg("Whether a turn's moving counts as an action, for the penalty on later rolls."),
            Word("action", "действие"),
            Word("free", "бесплатно"),
        ),
        "action",
    ),
    HouseRule(
        choice(
            Word("resist", "противодействие"),
            msg("A spell is resisted by the book's formula, or by its example, which is 1 harder."),
            Word("formula", "формула"),
            Word("example", "пример"),
        ),
        "formula",
    ),
    HouseRule(
        choice(
            Word("potions", "зелья"),
            msg("A healing potion always works, or needs a Fortitude check and heals half on a failure."),
            Word("sure", "всегда"),
            Word("check", "проверка"),
        ),
        "sure",
    ),
)
