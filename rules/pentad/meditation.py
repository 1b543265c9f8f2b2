"""Meditation: it lifts strain, at once outside a fight, and in one only if nothing disturbs it."""

from rules.core.command import Command
from rules.core.conditions import end_condition
from rules.core.entries import Condition
from rules.core.events import ConditionSet
from rules.core.params import BY, FORCE, FREE, ROLLING
from rules.core.plan import Plan
from rules.core.scene import Scene
from rules.core.state import State
from rules.core.table import Action, Actor
from rules.pentad.checks import STEPS, action_check, action_roll, roll_check
from rules.pentad.time import REST_RECOVERY, recover
from rules.pentad.turn import MEDITATING, close_combo, price
from rules.text import Word, msg

NOISE_OF_BATTLE = -5
MAGIC = msg("Magic")


def plan_meditation(state: State, command: Command) -> Plan:
    roll = action_roll(state, command, "meditation", ("noise", NOISE_OF_BATTLE if state.fight.round else 0))
    return Plan(price(state, command), check=action_check(command, roll, ("difficulty", STEPS["simple"])))


def meditate(scene: Scene, command: Command, plan: Plan) -> None:
    checked = roll_check(scene, plan.check)
    if checked.success and scene.state.fight.round:
        scene.emit(ConditionSet(checked.who, Condition(MEDITATING.id)))
    elif checked.success:
        scene.mark(checked.who, strain=0)
        recover(scene, checked.who, REST_RECOVERY)


def disturb(scene: Scene, who: int) -> None:
    end_condition(scene, who, MEDITATING.id)


def complete(scene: Scene, who: int, resuming: bool = False) -> None:
    if scene.state.combatants[who].condition(MEDITATING.id):
        end_condition(scene, who, MEDITATING.id, quiet=True)
        scene.mark(who, strain=0)


def on_fight_end(scene: Scene) -> None:
    for who in scene.state.combatants:
        close_combo(scene, who)
        complete(scene, who)


ROWS = (
    Action(
        Word("meditate", "медитация", ("медитировать",)),
        MAGIC,
        msg("Meditate to lift strain"),
        (*ROLLING, BY, FORCE, FREE),
        meditate,
        plan_meditation,
        Actor.ACTS,
        msg("{actor} meditates"),
        lambda state, actor: [{}] if actor.track("strain") else [],
    ),
)
