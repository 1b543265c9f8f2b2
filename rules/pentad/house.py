"""Pentad's house rules that choose between readings of the book."""

from rules.core.commands.table import rule_table
from rules.core.protocol.keys import choice_rule
from rules.pentad import numbers
from rules.text import Word, msg

ON = Word("on", "да", ("вкл",))
EXPLODE = choice_rule(
    Word("explode", "взрыв"),
    msg("Whether a skill die that shows its top face is rolled again and added."),
    Word("off", "нет", ("выкл",)),
    ON,
)
AS_AN_ACTION = Word("action", "действие")
MOVING = choice_rule(
    Word("moving", "движение"),
    msg("Whether a turn's moving counts as an action, for the penalty on later rolls."),
    AS_AN_ACTION,
    Word("free", "бесплатно"),
)
BY_THE_EXAMPLE = Word("example", "пример")
RESIST = choice_rule(
    Word("resist", "противодействие"),
    msg("A spell is resisted by the book's formula, or by its example, which is 1 harder."),
    Word("formula", "формула"),
    BY_THE_EXAMPLE,
)
SURE = Word("sure", "всегда")
POTIONS = choice_rule(
    Word("potions", "зелья"),
    msg("A healing potion always works, or needs a Fortitude check and heals half on a failure."),
    SURE,
    Word("check", "проверка"),
)
HINDERS_ALL = Word("all", "всё")
ARMOUR = choice_rule(
    Word("armour", "доспех", ("броня", "armor")),
    msg("Armour hinders attacks as well as dodges and physical checks, or spares the attacks."),
    HINDERS_ALL,
    Word("dodge", "уклонение"),
)
RULES = rule_table(EXPLODE, MOVING, RESIST, POTIONS, ARMOUR, *numbers.RULES)
