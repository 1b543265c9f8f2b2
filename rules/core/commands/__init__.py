"""The rows of the action table that every system has."""

from collections.abc import Mapping, Sequence

from rules.core.commands import health, misc, roster, turns
from rules.core.model.entries import Entry
from rules.core.protocol.action import Action, HouseRule, Param
from rules.core.protocol.system import Vocabulary


def rule_table(*own: HouseRule) -> Mapping[str, HouseRule]:
    return {rule.param.id: rule for rule in (*own, misc.DICE_RULE)}


def action_table(
    own: Sequence[Action],
    vocabulary: Vocabulary,
    rules: Mapping[str, HouseRule],
    fields: tuple[Param, ...] = (),
    entry_kinds: Sequence[type[Entry]] = (),
) -> Mapping[str, Action]:
    tags = [kind.tag for kind in entry_kinds if kind.on_sheet]
    entry_verbs = [row.word for row in own if row.word.id in tags]
    rows = (*roster.rows(fields, entry_verbs), *turns.ROWS, *health.rows(vocabulary), *own, *misc.rows(rules))
    return {row.word.id: row for row in rows}
