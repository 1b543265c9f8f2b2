"""Which of the fallen a forecast can take out, which saves their skipped turns and changes no outcome."""

from rules.core.definitions.recipes import Recipe, formula_of, recipes_of
from rules.core.definitions.triggers import armed_triggers
from rules.core.mechanics.conditions import condition_named, timed_by
from rules.core.mechanics.values import can_hold, sheet_names
from rules.core.mechanics.zones import zones_of
from rules.core.model.combatant import Combatant
from rules.core.model.definitions import CONDITION_KIND
from rules.core.model.moments import CAMP, HEALED, OTHER_TURN
from rules.core.model.state import State
from rules.core.protocol.system import Tactic

# Nobody heals someone who is left alone, and there is no camp in a fight.
_NEVER_COME = {HEALED.id, CAMP.id}


def left_alone_when_down(state: State, tactic: Tactic) -> set[int]:
    """Those whom nothing can reach once they fall, and whose places in the order nobody needs."""
    due = [who for who in state.combatants.values() if who.due]
    if zones_of(state) or any(_may_answer_a_turn(state, who) for who in due):
        return set()
    # Whenever a member of a mob is seated, it goes behind the others, even those who are down.
    return tactic.untouched_when_down(state) - {who.id for who in due if who.mob}


def is_inert(state: State, who: Combatant) -> bool:
    """Whether someone who is down can do nothing by itself, and its turns count no condition down."""
    if who.hp or who.conditions or who.id == state.fight.turn or timed_by(state, who.id):
        return False
    # Until the fight starts, whoever was put ahead of it by hand needs its place.
    if not state.fight.round:
        return False
    armed = armed_triggers(state, who.id)
    return not any(one.is_on_self for moment in armed.keys() - _NEVER_COME for one in armed[moment])


def _may_answer_a_turn(state: State, who: Combatant) -> bool:
    """Whether the end of another's turn, even a skipped one, may ever set off one of its triggers."""
    triggers = recipes_of(state, who).triggers.get(OTHER_TURN.id, ())
    return not all(_is_ruled_out_for_good(state, who, one) for one in triggers)


def _is_ruled_out_for_good(state: State, who: Combatant, trigger: Recipe) -> bool:
    """Whether its `if=` fails, and reads only fields that follow nothing and that no condition adds to."""
    if (formula := trigger.own_condition) is None or can_hold(state, who, formula):
        return False
    defined = (condition_named(state, one.name) for one in state.definitions.of_kind(CONDITION_KIND))
    added = {name for one in (*defined, *who.conditions) for name, _ in one.adds}
    meanings = map(sheet_names(state).get, formula.names)
    return all(
        one and one.field and one.field.id not in added and not formula_of(one.field.formula or 0).names
        for one in meanings
    )
