"""How conditions count down, deal damage and end."""

from attrs import evolve

from rules.core.entries import Condition
from rules.core.events import ConditionEnded, ConditionSet
from rules.core.health import deal
from rules.core.plan import Blow
from rules.core.rolling import score_of
from rules.core.scene import Scene
from rules.core.state import State
from rules.dice.cup import DMG
from rules.dice.notation import parse_dice


def begin_turn(scene: Scene, who: int) -> None:
    count_down(scene, who)
    suffer(scene, who)


def count_down(scene: Scene, who: int | None) -> None:
    """Begin a turn for the conditions that count the turns of `who`, or for all of them."""
    for bearer, condition in _timed_by(scene.state, who):
        if condition.rounds == 1 and condition.until_start:
            end_condition(scene, bearer, condition.label)
        elif condition.rounds:
            # Ending another's share of it, just above, may have changed it.
            current = scene.state.combatants[bearer].condition(condition.label)
            if current:
                scene.emit(ConditionSet(bearer, evolve(current, rounds=condition.rounds - 1), quiet=True))


def expire(scene: Scene, who: int | None) -> None:
    """End a turn for the conditions that count the turns of `who`, or for all of them."""
    for bearer, condition in _timed_by(scene.state, who):
        if condition.rounds == 0:
            end_condition(scene, bearer, condition.label)


def suffer(scene: Scene, who: int) -> None:
    for condition in scene.state.combatants[who].conditions:
        if condition.dot:
            dice, cause = parse_dice(condition.dot), f"condition:{condition.label}"
            draw = scene.draw(dice, DMG, cause, who) if dice.pools else None
            deal(scene, Blow(who, dice), score_of(dice, draw), cause)


def release(scene: Scene, leaver: int) -> None:
    """Conditions that counted a leaver's turns count their bearers' again."""
    for bearer in scene.state.combatants.values():
        for condition in bearer.conditions:
            if condition.of == leaver:
                scene.emit(ConditionSet(bearer.id, evolve(condition, of=None), quiet=True))


def end_condition(scene: Scene, who: int, label: str, *, quiet: bool = False) -> None:
    """End a condition if it is there, and with it the bearer's part in the others' share of it."""
    condition = scene.state.combatants[who].condition(label)
    if condition is None:
        return
    scene.emit(ConditionEnded(who, condition.label, quiet))
    for other in condition.others:
        shared = scene.state.combatants[other].condition(label)
        if shared and who in shared.others:
            rest = tuple(one for one in shared.others if one != who)
            if rest:
                scene.emit(ConditionSet(other, evolve(shared, others=rest), quiet=True))
            else:
                scene.emit(ConditionEnded(other, shared.label, quiet))


def _timed_by(state: State, who: int | None) -> list[tuple[int, Condition]]:
    return [
        (bearer.id, condition)
        for bearer in state.combatants.values()
        for condition in bearer.conditions
        if condition.rounds is not None and _counts(state, who, condition.of or bearer.id)
    ]


def _counts(state: State, who: int | None, timer: int) -> bool:
    """A reserve has no turns, not even when everyone's are counted at once."""
    return not state.combatants[timer].reserve if who is None else who == timer
