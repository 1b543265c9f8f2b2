"""The turn: the penalty for extra actions, movement, and combos.

A deed's cost is the feet that it takes off the turn's movement, so the turn's deeds tell the rest.
"""

from collections.abc import Iterator
from typing import ClassVar

from attrs import frozen

from rules.core.commands.misc import no_effect
from rules.core.mechanics.conditions import end_condition
from rules.core.model.command import Command
from rules.core.model.entries import Entry
from rules.core.model.events import Checked, Gained, Lost, Reported, Term
from rules.core.model.state import Combatant, State
from rules.core.protocol.action import Action, Actor
from rules.core.protocol.plan import Plan
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import BY, FIGHTING, FORCE, FREE, MOVING, flag, number, rare
from rules.pentad.attributes import FEET_PER_POINT, speed
from rules.text import Refusal, Word, msg

STANDARD_PENALTY = 2
ACTION_FEET = STANDARD_PENALTY * FEET_PER_POINT
SHORTEST_COMBO = 2
MEDITATING = Word("meditating", "медитирует")


@frozen(slots=False)
class Combo(Entry):
    tag: ClassVar[str] = "combo"

    # The penalty that was due when it opened, which every link takes.
    penalty: int
    # Whether each link so far succeeded.
    links: tuple[bool, ...] = ()


def open_combo(who: Combatant) -> Combo | None:
    return who.find(Combo, Combo.tag)


def combo_length(who: Combatant) -> int:
    """A combo that was forced on too little Coordination still has something to chain."""
    return max(SHORTEST_COMBO, who.fields["coordination"])


def penalty_terms(state: State, who: Combatant) -> list[Term]:
    """What this turn's earlier actions take off the next roll of whoever has the turn."""
    if combo := open_combo(who):
        slipped = combo.links[-1:] == (False,)
        return [("extra-action", -combo.penalty), ("failed-link", -STANDARD_PENALTY * slipped)]
    actions, moved = 0, False
    for deed in state.fight.deeds:
        if deed.verb == "move":
            moved = moved or (deed.cost > 0 and state.rules["moving"] == "action")
        elif deed.cost:
            actions += 1
    return [("extra-action", -STANDARD_PENALTY * (actions + moved))]


def penalty(state: State, who: Combatant) -> int:
    return -sum(value for _, value in penalty_terms(state, who)) if who.id == state.fight.turn else 0


def movement_chain(state: State, who: Combatant) -> list[int]:
    """The feet left at the start of the turn, and after each thing that cut them."""
    chain = [speed(who)]
    for deed in state.fight.deeds if who.id == state.fight.turn else ():
        if deed.cost and chain[-1]:
            chain.append(0 if deed.verb == "meditate" else max(0, chain[-1] - int(deed.cost)))
    return chain if who.hp or not chain[-1] else [*chain, 0]


def movement(state: State, who: Combatant) -> int:
    return movement_chain(state, who)[-1]


def price(state: State, command: Command) -> int:
    """The feet that an action costs. A whole combo is one action, paid for by its first link."""
    if not command.in_turn or "free" in command.args:
        return 0
    combo = open_combo(state.who(command.actor))
    return 0 if combo and combo.links and command.verb != "meditate" else ACTION_FEET


def afford(state: State, command: Command, plan: Plan) -> None:
    if command.in_turn and any(deed.verb == "meditate" and deed.cost for deed in state.fight.deeds):
        name = state.who(command.actor).name
        command.forbid(msg("{name} has given the rest of this turn to meditation.", name=name), MEDITATING)


def settle(tx: Transaction, command: Command, plan: Plan) -> None:
    actor = tx.who(command.actor)
    if command.verb != "meditate":
        end_condition(tx, actor.id, MEDITATING.id)
    combo = open_combo(actor)
    if combo is None or not command.in_turn or command.verb == "combo":
        return
    if command.verb in ("move", "meditate"):
        close_combo(tx, actor.id)
    elif "free" not in command.args:
        _add_link(tx, command, actor, combo)


def _add_link(tx: Transaction, command: Command, actor: Combatant, combo: Combo) -> None:
    rolled = next((event for event in tx.events if isinstance(event, Checked)), None)
    success = rolled is None or rolled.success
    links = (*combo.links, success)
    if rolled and rolled.complication and not success:
        ending = "combo-broken"
    elif not success and "vital" in command.args:
        ending = "combo-ended"
    elif len(links) >= combo_length(actor):
        ending = "combo-complete"
    else:
        tx.emit(Gained(actor.id, Combo(combo.label, combo.penalty, links), quiet=True))
        tx.emit(Reported("combo-link", len(links)))
        return
    tx.emit(Reported(ending, len(links)))
    close_combo(tx, actor.id)


def close_combo(tx: Transaction, who: int) -> None:
    if combo := open_combo(tx.state.combatants[who]):
        tx.emit(Lost(who, combo, quiet=True))


def plan_combo(state: State, command: Command) -> Plan:
    actor = state.who(command.actor)
    if not command.in_turn:
        raise Refusal(msg("A combo is part of one's own turn in a fight."), msg("needs the turn"))
    if "end" in command.args:
        if not open_combo(actor):
            raise Refusal(msg("No combo is open."))
    elif open_combo(actor):
        raise Refusal(msg("A combo is already open. “combo end” closes it."))
    elif actor.fields["coordination"] < SHORTEST_COMBO:
        command.forbid(msg("A combo needs Coordination {least} or more.", least=SHORTEST_COMBO))
    return Plan()


def combo(tx: Transaction, command: Command, plan: Plan) -> None:
    actor = tx.who(command.actor)
    if "end" in command.args:
        close_combo(tx, actor.id)
    else:
        tx.emit(Gained(actor.id, Combo(Combo.tag, penalty(tx.state, actor)), quiet=True))


def plan_move(state: State, command: Command) -> Plan:
    actor, feet = state.who(command.actor), command.args["feet"]
    cost = feet if command.in_turn and "free" not in command.args else 0
    if cost > (left := movement(state, actor)) and actor.hp:
        command.forbid(msg("{name} can move only {left} ft more.", name=actor.name, left=left))
    return Plan(cost, label=f"number:{feet}")


def plan_act(state: State, command: Command) -> Plan:
    return Plan(price(state, command), label=f"text:{command.args['text']}")


def _combo_variants(state: State, actor: Combatant) -> Iterator[dict[str, bool]]:
    if open_combo(actor):
        yield {"end": True}
    elif actor.fields["coordination"] >= SHORTEST_COMBO:
        yield {}


_VITAL = rare(
    flag(Word("vital", "ключевое", ("ключевой",)), msg("if this link of a combo fails, the combo ends"))
)
ACTING = (BY, FORCE, FREE, _VITAL)

ROWS = (
    Action(
        Word("move", "идти", ("движение", "переместиться")),
        MOVING,
        msg("Move some feet"),
        (number(Word("feet", "футы"), msg("how many feet"), low=1).leading(), BY, FORCE, FREE),
        no_effect,
        plan_move,
        Actor.ACTS,
        msg("{actor} moves {label} ft"),
    ),
    Action(
        Word("combo", "приём"),
        FIGHTING,
        msg("Chain up to Coordination skills as one action"),
        (flag(Word("end", "конец"), msg("close the open combo")), BY, FORCE),
        combo,
        plan_combo,
        Actor.ACTS,
        msg("{actor}: combo"),
        _combo_variants,
        only_prepares=True,
    ),
)
