"""Starting and ending a fight, and passing, holding and reordering turns."""

from rules.core import conditions
from rules.core.command import Command
from rules.core.events import FightEnded
from rules.core.order import Rounds, anyone_stands, is_decided
from rules.core.params import DOT_FACES, FORCE, GROUP, TURNS, WHO
from rules.core.plan import Plan
from rules.core.scene import Scene
from rules.core.state import Combatant, State
from rules.core.table import Action, Actor, Kind, Param
from rules.text import Refusal, Word, msg


def start(scene: Scene, command: Command, plan: Plan) -> None:
    state = scene.state
    if state.fight.round:
        raise Refusal(msg("The fight is already on. “next” passes the turn, and “end” ends the fight."))
    if not anyone_stands(state):
        raise Refusal(msg("There is nobody to fight. “add” a combatant first."))
    state.system.scheduler(state.rules).start(scene)


def next_turn(scene: Scene, command: Command, plan: Plan) -> None:
    scene.state.system.scheduler(scene.state.rules).end_turn(scene)


def delay(scene: Scene, command: Command, plan: Plan) -> None:
    rounds, actor = _rounds(scene.state), scene.who(command.actor)
    if _has_acted(scene.state):
        command.forbid(msg("{name} has already acted, so this turn cannot be held.", name=actor.name))
    rounds.hold(scene, actor.id)


def resume(scene: Scene, command: Command, plan: Plan) -> None:
    rounds = _rounds(scene.state)
    for who in scene.state.group(command):
        if who.id in scene.state.fight.resumed:
            raise Refusal(msg("{name} is already in line.", name=who.name))
        if who.id not in scene.state.fight.held:
            raise Refusal(msg("{name} is not holding a turn. “delay” holds one.", name=who.name))
        if who.down:
            raise Refusal(msg("{name} is down and cannot act.", name=who.name))
        rounds.resume(scene, who.id)


def reorder(scene: Scene, command: Command, plan: Plan) -> None:
    rounds = _rounds(scene.state)
    who, before = scene.who(command.args["who"]), scene.who(command.args["before"])
    if who is before:
        raise Refusal(msg("{name} cannot go before itself.", name=who.name))
    for one in (who, before):
        if one.reserve:
            raise Refusal(msg("{name} is in reserve. “enter” brings it into the order.", name=one.name))
    rounds.move(scene, who.id, before.id)


def end(scene: Scene, command: Command, plan: Plan) -> None:
    _require_fight(scene.state)
    end_fight(scene)


def end_fight(scene: Scene) -> None:
    conditions.expire(scene, None)
    scene.emit(FightEnded())
    scene.state.system.fight_ended(scene)


def _has_acted(state: State) -> bool:
    return any(not state.system.actions[deed.verb].only_prepares for deed in state.fight.deeds)


def _if_it_can_be_held(state: State, actor: Combatant) -> list[dict[str, object]]:
    return [{}] if state.system.scheduler(state.rules).by_hand and not _has_acted(state) else []


def _if_it_is_decided(state: State, actor: Combatant) -> list[dict[str, object]]:
    return [{}] if is_decided(state) else []


def _require_fight(state: State) -> None:
    if not state.fight.round:
        raise Refusal(msg("The fight has not begun. “start” begins it."))


def _rounds(state: State) -> Rounds:
    _require_fight(state)
    rounds = state.system.scheduler(state.rules).by_hand
    if rounds is None:
        raise Refusal(msg("The clock sets the order here, so turns cannot be held or moved. “next” waits."))
    return rounds


_BEFORE = Param(Word("before", "перед"), Kind.WHO, msg("whom it goes ahead of"), required=True)

ROWS = (
    Action(Word("start", "начать"), TURNS, msg("Begin the fight"), (DOT_FACES,), start),
    Action(Word("next", "дальше"), TURNS, msg("Pass the turn on"), (DOT_FACES,), next_turn, actor=Actor.TURN),
    Action(
        Word("delay", "отложить"),
        TURNS,
        msg("Hold this turn for later"),
        (DOT_FACES, FORCE),
        delay,
        actor=Actor.TURN,
        variants=_if_it_can_be_held,
    ),
    Action(Word("resume", "вступить"), TURNS, msg("Put a held turn next in line"), (GROUP,), resume),
    Action(Word("order", "порядок"), TURNS, msg("Move a combatant in the order"), (WHO, _BEFORE), reorder),
    Action(
        Word("end", "конец", ("закончить",)), TURNS, msg("End the fight"), (), end, variants=_if_it_is_decided
    ),
)
