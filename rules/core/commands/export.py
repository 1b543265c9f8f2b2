"""Writes a sheet out as the `add` command that would make it again."""

from typing import Any

from attrs import evolve

from rules.core.commands import roster, sheet
from rules.core.commands.conditions import condition_command
from rules.core.commands.health import RESISTANCES
from rules.core.commands.mobs import MOB_FLAG
from rules.core.mechanics.copy_names import without_number
from rules.core.model.combatant import DEAD, Combatant
from rules.core.model.command import Command
from rules.core.model.state import State
from rules.core.protocol.system import system_of


def sheet_of(state: State, who: Combatant, *, fresh: bool = False) -> Command:
    """Make the `add` for a sheet as it stands or, if `fresh`, as it would first come into a fight.

    `state` must come from `after_the_fight`.
    """
    system = system_of(state)
    args: dict[str, Any] = roster.NAME.to(who.name) | sheet.SIDE.to(who.side) | dict(who.fields)
    if who.init_dice or sheet.INIT.id in args:
        args |= sheet.INIT.to(who.init_dice or str(args[sheet.INIT.id]))
    extras: dict[str, object] = {sheet.ABOUT.id: who.about, MOB_FLAG.id: who.mob == without_number(who.name)}
    extras |= {one.id: getattr(who, one.id) for one in RESISTANCES}
    extras |= {
        track.param.id: track.of(who)
        for track in system.lasting_tracks
        if track.param and not (fresh and track.from_play)
    }
    args |= {key: value for key, value in (extras | ({} if fresh else _in_play(who))).items() if value}
    kinds = [kind for kind in system.entry_kinds if kind.on_sheet and not (fresh and kind.from_play)]
    entries = (entry.fresh() if fresh else entry for kind in kinds for entry in who.every(kind))
    # A sheet goes without the brews, which are what tells a dose from any other condition.
    borne = (evolve(one, dose=state.is_strange_poison(one)) for one in who.conditions if not one.others)
    conditions = () if fresh else (condition_command(state, one) for one in borne if not one.from_zone)
    return Command(
        roster.ADD.id,
        args,
        parts=(*(Command(one.tag, one.arguments(state.definitions)) for one in entries), *conditions),
    )


def _in_play(who: Combatant) -> dict[str, object]:
    return {
        sheet.WOUNDS.id: who.max_hp - who.hp,
        sheet.TEMP.id: who.temp,
        roster.HIDDEN.id: who.hidden,
        roster.RESERVE.id: who.reserve,
        sheet.ARRIVES.id: who.arrives,
        roster.ALREADY_OUT.id: who.out == DEAD.id and DEAD.id,
    }
