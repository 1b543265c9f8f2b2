"""Starting and ending a fight, and passing, holding and reordering turns."""

from rules.core.mechanics import conditions
from rules.core.mechanics.order import Rounds, anyone_stands, is_decided
from rules.core.model.command import Command
from rules.core.model.events import FightEnded
from rules.core.model.state import Combatant, State
from rules.core.protocol.action import Action, Actor, Kind, Param
from rules.core.protocol.plan import Plan
from rules.core.protocol.system import system_of
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import DOT_FACES, FORCE, GROUP, TURNS, WHO
from rules.text import Refusal, Word, msg


def start(tx: Transaction, command: Command, plan: Plan) -> None:
    state = tx.state
    if state.fight.round:
        raise Refusal(msg("The fight is already on. “next” passes the turn, and “end” ends the fight."))
    if not anyone_stands(state):
        raise Refusal(msg("There is nobody to fight. “add” a combatant first."))
    system_of(state).scheduler(state.rules).start(tx)


def next_turn(tx: Transaction, command: Command, plan: Plan) -> None:
    system_of(tx.state).scheduler(tx.state.rules).end_turn(tx)


def delay(tx: Transaction, command: Command, plan: Plan) -> None:
    rounds, actor = _rounds(tx.state), tx.who(command.actor)
    if _has_acted(tx.state):
        command.forbid(msg("{name} has already acted, so this turn cannot be held.", name=actor.name))
    rounds.hold(tx, actor.id)


def resume(tx: Transaction, command: Command, plan: Plan) -> None:
    rounds = _rounds(tx.state)
    for who in tx.state.group(command):
        if who.id in tx.state.fight.resumed:
            raise Refusal(msg("{name} is already in line.", name=who.name))
        if who.id not in tx.state.fight.held:
            raise Refusal(msg("{name} is not holding a turn. “delay” holds one.", name=who.name))
        if who.down:
            raise Refusal(msg("{name} is down and cannot act.", name=who.name))
        rounds.resume(tx, who.id)


def reorder(tx: Transaction, command: Command, plan: Plan) -> None:
    rounds = _rounds(tx.state)
    who, before = tx.who(command.args["who"]), tx.who(command.args["before"])
    if who is before:
        raise Refusal(msg("{name} cannot go before itself.", name=who.name))
    for one in (who, before):
        if one.reserve:
            raise Refusal(msg("{name} is in reserve. “enter” brings it into the order.", name=one.name))
    rounds.move(tx, who.id, before.id)


def end(tx: Transaction, command: Command, plan: Plan) -> None:
    _require_fight(tx.state)
    end_fight(tx)


def end_fight(tx: Transaction) -> None:
    conditions.expire(tx, None)
    tx.emit(FightEnded())
    system_of(tx.state).fight_ended(tx)


def _has_acted(state: State) -> bool:
    return any(not system_of(state).actions[deed.verb].only_prepares for deed in state.fight.deeds)


def _if_it_can_be_held(state: State, actor: Combatant) -> list[dict[str, object]]:
    return [{}] if system_of(state).scheduler(state.rules).by_hand and not _has_acted(state) else []


def _if_it_is_decided(state: State, actor: Combatant) -> list[dict[str, object]]:
    return [{}] if is_decided(state) else []


def _require_fight(state: State) -> None:
    if not state.fight.round:
        raise Refusal(msg("The fight has not begun. “start” begins it."))


def _rounds(state: State) -> Rounds:
    _require_fight(state)
    rounds = system_of(state).scheduler(state.rules).by_hand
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
