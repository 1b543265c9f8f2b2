"""The JSON that scripts rely on. Its keys and ids are English in every language."""

from typing import Any

from rules.core.engine.planning import is_for_a_group
from rules.core.model.abilities import Ability
from rules.core.model.combatant import Combatant
from rules.core.model.entries import Item
from rules.core.model.events import Checked, Damaged, Reported, Rolled
from rules.core.model.state import State
from rules.core.protocol.system import scheduler_of, system_of, views_of
from tracker.history.records import Step
from tracker.i18n import Language
from tracker.present.narration import reminder


def state_json(state: State, step: int, language: Language) -> dict[str, Any]:
    """Describe a state as JSON, in which only a sheet's problems are in the reader's language."""
    return {
        "rules": state.system_id,
        "step": step,
        "round": state.fight.round,
        "turn": state.active and state.active.name,
        "order": [state.combatants[who].name for who in scheduler_of(state).order(state)],
        "house_rules": dict(state.rules),
        "clock": state.hours,
        "offers": [
            {
                "by": state.who(one.by).name,
                "action": one.action,
                "target": one.target and state.who(one.target).name,
            }
            for one in state.reactions
        ],
        "combatants": {who.name: _combatant(state, who, language) for who in state.combatants.values()},
    }


def result_json(step: Step, after: State, language: Language) -> dict[str, Any]:
    """Describe a step as JSON: its first roll, its quantities, all its damage, and the cues that fired."""
    cues = filter(None, (reminder(after, event) for event in step.events))
    result: dict[str, Any] = {"cues": [cue if isinstance(cue, str) else language.tr(cue) for cue in cues]}
    for event in step.events:
        if isinstance(event, Checked) and "success" not in result:
            scores = {"total": event.score, "difficulty": event.against}
            result |= {key: score.total for key, score in scores.items() if score}
            result |= {"success": event.success, "fumble": event.complication and not event.success}
            if event.other is not None or event.kind == "save":
                result.setdefault("damage", 0)
        elif isinstance(event, Rolled) and event.who is None:
            result.setdefault("total", event.score.total)
        elif isinstance(event, Reported) and event.name in system_of(after).vocabulary.results:
            result[event.name] = event.value
        elif isinstance(event, Damaged):
            result["damage"] = result.get("damage", 0) + event.amount
    if is_for_a_group(after, step.command):
        passed = (event.who for event in step.events if isinstance(event, Checked) and event.success)
        result["successes"] = [after.combatants[who].name for who in passed]
    return result


def _combatant(state: State, who: Combatant, language: Language) -> dict[str, Any]:
    views = views_of(state)
    return {
        "side": who.side,
        "hp": who.hp,
        "max_hp": who.max_hp,
        "temp": who.temp,
        "down": who.down,
        "hidden": who.hidden,
        "reserve": who.reserve,
        "out": who.out,
        "mob": who.mob,
        "at": who.at and list(who.at),
        "about": who.about,
        "conditions": [condition.label for condition in who.conditions],
        "uses": {one.label: one.uses_left for one in who.entries if isinstance(one, Ability) and one.uses},
        "items": {item.label: item.left for item in who.every(Item)},
        "problems": [language.tr(problem) for problem in views.problems(state, who)],
        **{
            key: int(value) if isinstance(value, float) and value.is_integer() else value
            for key, value in views.json_fields(state, who).items()
        },
    }
