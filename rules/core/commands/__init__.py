"""The rows of the action table that every system has."""

from collections.abc import Iterable, Mapping

from rules.core.commands import health, misc, roster, turns
from rules.core.system import Vocabulary
from rules.core.table import Action, HouseRule, Param


def rule_table(*own: HouseRule) -> Mapping[str, HouseRule]:
    return {rule.param.id: rule for rule in (*own, misc.DICE_RULE)}


def action_table(
    own: Iterable[Action], fields: tuple[Param, ...], vocabulary: Vocabulary, rules: Mapping[str, HouseRule]
) -> Mapping[str, Action]:
    rows = (*roster.rows(fields), *turns.ROWS, *health.rows(vocabulary), *own, *misc.rows(rules))
    return {row.word.id: row for row in rows}
