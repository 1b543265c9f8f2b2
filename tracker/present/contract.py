"""The JSON that scripts rely on. Its keys and ids are English in every language."""

from collections.abc import Iterable
from typing import Any

from rules.core.model.events import Checked, Damaged, Event, Reported, Rolled
from rules.core.model.state import Combatant, State
from rules.core.protocol.system import System, system_of
from tracker.i18n import tr


def state_json(state: State, step: int) -> dict[str, Any]:
    order = system_of(state).scheduler(state.rules).order(state)
    return {
        "rules": system_of(state).id,
        "step": step,
        "round": state.fight.round,
        "turn": state.active and state.active.name,
        "order": [state.combatants[who].name for who in order],
        "house_rules": dict(state.rules),
        "clock": state.hours,
        "combatants": {who.name: _combatant(state, who) for who in state.combatants.values()},
    }


def result_json(system: System, events: Iterable[Event]) -> dict[str, Any]:
    """A step's first roll, its figures, and all the damage that it dealt."""
    result: dict[str, Any] = {}
    for event in events:
        if isinstance(event, Checked) and "success" not in result:
            scores = {"total": event.score, "difficulty": event.against}
            result |= {key: score.total for key, score in scores.items() if score}
            result |= {"success": event.success, "fumble": event.complication and not event.success}
            if event.other is not None or event.kind == "save":
                result["damage"] = 0
        elif isinstance(event, Rolled) and event.who is None:
            result.setdefault("total", event.score.total)
        elif isinstance(event, Reported) and event.name in system.vocabulary.results:
            result[event.name] = event.value
        elif isinstance(event, Damaged):
            result["damage"] = result.get("damage", 0) + event.amount
    return result


def _combatant(state: State, who: Combatant) -> dict[str, Any]:
    figures = system_of(state).figures(state, who)
    return {
        "side": who.side,
        "hp": who.hp,
        "max_hp": who.max_hp,
        "temp": who.temp,
        "down": who.down,
        "hidden": who.hidden,
        "reserve": who.reserve,
        "about": who.about,
        "conditions": [condition.label for condition in who.conditions],
        "problems": [tr(problem) for problem in system_of(state).problems(who)],
        **{
            key: int(value) if isinstance(value, float) and value.is_integer() else value
            for key, value in figures.items()
        },
    }
