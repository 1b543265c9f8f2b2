"""Which keys the fight's hint bar offers, the most useful first."""

from collections.abc import Callable

from rules.core.commands.loot import piles, takers
from rules.core.commands.mobs import members_to_act
from rules.core.commands.turns import END
from rules.core.protocol.system import system_of
from rules.text import counted, msg
from tracker.ui.board.model import BoardModel
from tracker.ui.keymap import Hint
from tracker.ui.lines import Translate, fit_name

_LONGEST_NAME = 14


def fight_hints(model: BoardModel, hint: Callable[..., Hint], tr: Translate) -> list[Hint]:
    state, selected = model.state, model.selected
    if state.active is None or selected is None:
        loot = [hint("loot")] if takers(state) and piles(state) else []
        first = [hint("next", msg("start")), hint("add"), hint("edit")] if selected else [hint("add")]
        names = (*["undo"] * bool(model.at), "palette", "home", "rules", "settings", "quit", "help")
        return [*loot, *first, *map(hint, names)]

    def short(name: str) -> str:
        return fit_name(tr(name), _LONGEST_NAME).rstrip()

    targets = model.targets
    whom = (
        short(targets[0].name) if len(targets) == 1 else tr(counted("{n} marked", "{n} marked", len(targets)))
    )
    in_a_mob = len(members_to_act(state)) > 1
    return [
        *([hint("react")] if model.reaction and not model.reaction.refusal else []),
        hint("next_mob" if in_a_mob and not state.fight.deeds else "next"),
        hint("act", msg("end the fight") if model.offers and model.offers[0].command.verb == END.id else ""),
        hint("undo"),
        *([hint("auto")] if in_a_mob and system_of(state).tactic else []),
        *([hint("reveal")] if model.is_unseen(state.active) and not model.marked else []),
        *([hint("clear", msg("seen"))] if not model.marked and model.alerts.due(model.at) else []),
        # This names the combatants on whom the following keys act.
        (f"{whom}:", "", ""),
        *map(hint, ("damage", "condition")),
        *([hint("open_mob")] if selected.mob else []),
        *([hint("select_active", short(state.active.name))] if selected is not state.active else []),
        *map(hint, ("heal", "mark", "out", "add", "replay", "palette", "edit", "forecast", "quit", "help")),
    ]
