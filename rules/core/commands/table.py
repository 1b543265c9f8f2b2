"""Putting a system's own rows together with those that every system has."""

from collections.abc import Mapping, Sequence
from typing import Any

from rules.core.commands import (
    battlefield,
    cues,
    gear,
    health,
    items,
    misc,
    mobs,
    party,
    roster,
    sheet,
    turns,
)
from rules.core.mechanics.initiative import REROLL
from rules.core.model.entries import Entry
from rules.core.protocol.action import Action
from rules.core.protocol.keys import REAL_DICE, Field, HouseRule, Track
from rules.core.protocol.system import Vocabulary


def rule_table(*own: HouseRule[Any]) -> Mapping[str, HouseRule[Any]]:
    return {rule.param.id: rule for rule in (*own, REROLL, REAL_DICE)}


def action_table(
    own: Sequence[Action],
    vocabulary: Vocabulary,
    house_rules: Mapping[str, HouseRule[Any]],
    entry_kinds: Sequence[type[Entry]],
    fields: Sequence[Field] = (),
    lasting_tracks: Sequence[Track[int]] = (),
    *,
    has_tactic: bool = False,
) -> Mapping[str, Action]:
    tags = [kind.tag for kind in entry_kinds if kind.on_sheet]
    gear_tags = [kind.tag for kind in entry_kinds if kind.is_gear]
    entry_verbs = [row.word for row in own if row.id in tags]
    sheet_params = sheet.sheet_params(fields, lasting_tracks)
    rows = (
        *roster.rows(sheet_params),
        party.BRING,
        *sheet.rows(sheet_params),
        gear.unequip_row(entry_verbs),
        items.USE,
        items.give_row([row.word for row in own if row.id in gear_tags]),
        *turns.ROWS,
        *mobs.ROWS,
        *([mobs.AUTO] if has_tactic else []),
        *health.rows(vocabulary),
        *own,
        *battlefield.ROWS,
        *cues.ROWS,
        *misc.rows(house_rules),
    )
    return {row.id: row for row in rows}
