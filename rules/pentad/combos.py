"""Combos: several skills chained as one action."""

from collections.abc import Sequence

from rules.core.commands.moving import MOVE_VERB
from rules.core.model.combatant import Combatant
from rules.core.model.command import Args, Command
from rules.core.model.events import Checked, Event, Gained, Lost, Reported
from rules.core.model.state import State
from rules.core.protocol.action import Action, Actor
from rules.core.protocol.plan import Plan
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import BY, FIGHTING, FORCE, FREE, forbid
from rules.core.syntax.words import Flag
from rules.pentad.attributes import COORDINATION
from rules.pentad.turn import (
    COMBO_VERB,
    MEDITATE_VERB,
    VITAL,
    Combo,
    disturb,
    listed_actions,
    open_combo,
    penalty,
)
from rules.text import Refusal, Word, msg

SHORTEST_COMBO = 2
END = Flag(Word("end", "конец"), msg("close the open combo"), title=msg("Close it"), for_players=True)


def combo_length(who: Combatant) -> int:
    """Return how many links a combo may have. Even one that was forced on too little Coordination has two."""
    return max(SHORTEST_COMBO, COORDINATION.of(who))


def settle(tx: Transaction, command: Command, plan: Plan, events: Sequence[Event]) -> None:
    """After an action, spoil the meditation of those whom it concerns, and add it to any open combo."""
    actor = tx.who(command.actor)
    if command.verb != MEDITATE_VERB.id:
        _interfere(tx, actor, plan)
    combo = open_combo(actor)
    if combo is None or not command.in_turn or command.verb == COMBO.id:
        return
    if command.verb in (MOVE_VERB.id, MEDITATE_VERB.id):
        close(tx, actor.id)
    elif not FREE.of(command) and listed_actions(plan.listed_cost):
        rolls = [event for event in events if isinstance(event, Checked) and event.who == actor.id]
        _add_link(tx, command, actor, combo, rolls)


def _interfere(tx: Transaction, actor: Combatant, plan: Plan) -> None:
    """End the meditation of an action's actor and targets, unless a friend only heals or shields them."""
    helps = plan.ability is not None and plan.ability.only_helps
    for who in (plan.target, *[effect.target for effect in plan.effects]):
        if who is not None and not (helps and actor.is_friend(tx.who(who))):
            disturb(tx, who)
    disturb(tx, actor.id)


def _add_link(
    tx: Transaction, command: Command, actor: Combatant, combo: Combo, rolls: Sequence[Checked]
) -> None:
    success = not rolls or any(roll.success for roll in rolls)
    links = (*combo.links, success)
    if not success and rolls[0].complication:
        ending = "combo-broken"
    elif not success and VITAL.of(command):
        ending = "combo-ended"
    elif len(links) >= combo_length(actor):
        ending = "combo-complete"
    else:
        tx.emit(Gained(actor.id, Combo(combo.label, combo.penalty, links), quiet=True))
        tx.emit(Reported("combo-link", len(links)))
        return
    tx.emit(Reported(ending, len(links)))
    close(tx, actor.id)


def close(tx: Transaction, who: int) -> None:
    if combo := open_combo(tx.state.combatants[who]):
        tx.emit(Lost(who, combo, quiet=True))


def plan_combo(state: State, command: Command) -> Plan:
    actor = state.who(command.actor)
    if not command.in_turn:
        raise Refusal(msg("A combo is part of one's own turn in a fight."), msg("needs the turn"))
    if END.of(command):
        if not open_combo(actor):
            raise Refusal(msg("No combo is open."))
    elif open_combo(actor):
        raise Refusal(msg("A combo is already open. “combo end” closes it."))
    elif COORDINATION.of(actor) < SHORTEST_COMBO:
        forbid(command, msg("A combo needs Coordination {least} or more.", least=SHORTEST_COMBO))
    elif _has_had_one(state):
        forbid(command, msg("A turn has one combo, and {name} has had it.", name=actor.name))
    return Plan()


def open_or_close(tx: Transaction, command: Command, plan: Plan) -> None:
    actor = tx.who(command.actor)
    if END.of(command):
        close(tx, actor.id)
    else:
        tx.emit(Gained(actor.id, Combo(Combo.tag, penalty(tx.state, actor)), quiet=True))


def _has_had_one(state: State) -> bool:
    return any(deed.verb == COMBO.id for deed in state.fight.deeds)


def _variants(state: State, actor: Combatant, target: Combatant) -> list[Args]:
    if open_combo(actor):
        return [END.to()]
    return [{}] if COORDINATION.of(actor) >= SHORTEST_COMBO and not _has_had_one(state) else []


COMBO = Action(
    COMBO_VERB,
    FIGHTING,
    msg("Chain up to Coordination skills as one action"),
    (END, BY, FORCE),
    title=msg("Open a combo"),
    flag_titles=((END, msg("Close the combo")),),
    plan=plan_combo,
    handler=open_or_close,
    actor=Actor.ACTS,
    deed=msg("{actor}: combo"),
    variants=_variants,
    only_prepares=True,
)
