"""How combatants stand to one another: engaged, grappled, in someone's sights, or fresh from a charge."""

from attrs import evolve

from rules.core.conditions import end_condition
from rules.core.entries import Condition
from rules.core.events import ConditionSet
from rules.core.scene import Scene
from rules.text import Word

ENGAGED = Word("engaged", "в-схватке", ("в схватке",))
GRAPPLED = Word("grappled", "схвачен", ("захвачен",))
CRITICAL = Word("critical", "крит", ("критическое",))
COVER = Word("cover", "укрытие")
OBSCURED = Word("obscured", "плохо-виден", ("туман", "дым"))
INVISIBLE = Word("invisible", "невидим")
CONDITIONS = (GRAPPLED, CRITICAL, COVER, OBSCURED, INVISIBLE, ENGAGED)


def engage(scene: Scene, one: int, other: int) -> None:
    combatants = scene.state.combatants
    if combatants[one].hp and combatants[other].hp:
        for who, foe in ((one, other), (other, one)):
            old = combatants[who].condition(ENGAGED.id)
            if old is None:
                scene.emit(ConditionSet(who, Condition(ENGAGED.id, others=(foe,)), quiet=True))
            elif foe not in old.others:
                scene.emit(ConditionSet(who, evolve(old, others=(*old.others, foe)), quiet=True))


def disengage(scene: Scene, who: int) -> None:
    end_condition(scene, who, ENGAGED.id, quiet=True)


def lose_aim(scene: Scene, who: int) -> None:
    scene.mark(who, aim=0)


def on_hurt(scene: Scene, who: int) -> None:
    if scene.state.combatants[who].down:
        disengage(scene, who)


def on_leaving(scene: Scene, who: int) -> None:
    disengage(scene, who)
    for other in scene.state.combatants.values():
        if other.count("target") == who:
            scene.mark(other.id, target=0, aim=0)


def on_turn_end(scene: Scene, who: int) -> None:
    """The track `charged` counts the ends of turns that a charge's penalty has left to see."""
    if turns := scene.state.combatants[who].track("charged"):
        scene.mark(who, charged=turns - 1)


def on_fight_end(scene: Scene) -> None:
    for who in scene.state.combatants:
        disengage(scene, who)
        scene.mark(who, target=0, aim=0, charged=0, owed=0, debt=0, tick=0)
