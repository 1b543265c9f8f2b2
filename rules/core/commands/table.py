"""Putting a system's own rows together with those that every system has."""

from collections.abc import Mapping, Sequence
from typing import Any

from rules.core.commands import (
    battlefield,
    conditions,
    cues,
    gear,
    health,
    items,
    loot,
    misc,
    mobs,
    party,
    roster,
    sheet,
    turns,
)
from rules.core.mechanics.initiative import REROLL
from rules.core.protocol.action import Action
from rules.core.protocol.keys import HEALTH, REAL_DICE, TIES, HouseRule
from rules.core.protocol.system import System, Vocabulary


def rule_table(*own: HouseRule[Any]) -> Mapping[str, HouseRule[Any]]:
    return {rule.param.id: rule for rule in (*own, HEALTH, TIES, REROLL, REAL_DICE)}


def usual_rows(system: System, vocabulary: Vocabulary, own: Sequence[Action]) -> Sequence[Action]:
    """Put a system's `own` rows among the shared ones, in the order of help. `vocabulary` is its base's."""
    verbs = {row.id: row.word for row in own}
    on_sheets = [kind for kind in system.entry_kinds if kind.on_sheet and kind.tag in verbs]
    sheet_params = sheet.sheet_params(system.fields, system.lasting_tracks, vocabulary.damage_types)
    return (
        *roster.rows(sheet_params),
        party.BRING,
        *sheet.rows(sheet_params),
        gear.unequip_row([verbs[kind.tag] for kind in on_sheets]),
        items.USE,
        items.give_row([verbs[kind.tag] for kind in on_sheets if kind.is_gear]),
        loot.LOOT,
        *turns.ROWS,
        *mobs.ROWS,
        *([mobs.AUTO] if system.tactic else []),
        *health.rows(vocabulary),
        *conditions.rows(vocabulary),
        *own,
        *battlefield.ROWS,
        *cues.ROWS,
        *misc.ROWS,
    )
