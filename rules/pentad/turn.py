"""The turn: the penalty for extra actions, and the movement that they leave.

A deed's cost is the feet that it takes off the turn's movement, so the turn's deeds tell the rest.
"""

from typing import ClassVar

from attrs import frozen

from rules.core.commands.moving import MOVE_VERB, move_row
from rules.core.mechanics.endings import end_condition
from rules.core.model.apply import as_its_turn_began
from rules.core.model.combatant import Combatant
from rules.core.model.command import Command
from rules.core.model.entries import Entry
from rules.core.model.events import Term
from rules.core.model.state import State
from rules.core.protocol.plan import Plan
from rules.core.protocol.system import FEET
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import BY, FORCE, FREE, forbid
from rules.core.syntax.param import Scope
from rules.core.syntax.words import Flag
from rules.pentad import house
from rules.pentad.attributes import FEET_PER_POINT, exhausted, speed
from rules.text import Text, Word, msg

STANDARD_PENALTY = 2
ACTION_FEET = STANDARD_PENALTY * FEET_PER_POINT

# Like moving, it is not an action like the rest.
MEDITATE_VERB = Word("meditate", "медитация", ("медитировать",))
MEDITATING = Word("meditating", "медитирует")
CONDITIONS = (MEDITATING,)


def _outside_a_combo(scope: Scope) -> Text | None:
    if FREE.id in scope.args:
        return msg("A free action is no link of a combo.")
    return None if scope.subject and open_combo(scope.subject) else msg("No combo is open.")


VITAL = Flag(
    Word("vital", "ключевое", ("ключевой",), prose="ключевое звено"),
    msg("if this link of a combo fails, the combo ends"),
    title=msg("A vital link"),
    pointless=_outside_a_combo,
    rare=True,
)
ACTING = (BY, FORCE, FREE, VITAL)


@frozen
class Combo(Entry):
    tag: ClassVar[str] = "combo"

    # The penalty that was due when it opened, which every link takes.
    penalty: int
    # Whether each link so far succeeded.
    links: tuple[bool, ...] = ()


def open_combo(who: Combatant) -> Combo | None:
    for entry in who.entries:
        if type(entry) is Combo:
            return entry
    return None


def penalty_terms(state: State, who: Combatant) -> list[Term]:
    """What this turn's earlier actions take off the next roll of whoever has the turn."""
    if combo := open_combo(who):
        slipped = combo.links[-1:] == (False,)
        # A move that is only being planned has not closed the combo yet.
        if not state.fight.deeds or state.fight.deeds[-1].verb != MOVE_VERB.id:
            return [("extra-action", -combo.penalty), ("failed-link", -STANDARD_PENALTY * slipped)]
    actions, moved = 0, False
    for deed in state.fight.deeds:
        if deed.verb == MOVE_VERB.id:
            moved = moved or (deed.cost > 0 and house.MOVING.holds(state, house.AS_AN_ACTION))
        elif deed.cost:
            actions += max(1, round(deed.cost / ACTION_FEET))
    return [("extra-action", -STANDARD_PENALTY * (actions + moved))]


def penalty(state: State, who: Combatant) -> int:
    return -sum(value for _, value in penalty_terms(state, who)) if who.id == state.fight.turn else 0


def movement_chain(state: State, who: Combatant) -> list[int]:
    """The feet left at the start of the turn, and after each thing that cut them."""
    chain = [speed(as_its_turn_began(state, who))]
    for deed in state.fight.deeds if who.id == state.fight.turn else ():
        if deed.cost and chain[-1]:
            chain.append(0 if deed.verb == MEDITATE_VERB.id else max(0, chain[-1] - int(deed.cost)))
    return (
        [*chain, 0]
        if chain[-1] and (who.down or who.out or exhausted(who) or who.forbidding(MOVE_VERB.id))
        else chain
    )


def movement(state: State, who: Combatant) -> int:
    return movement_chain(state, who)[-1]


def movement_after_actions(state: State, who: Combatant) -> range:
    return range(movement(state, who) - ACTION_FEET, 0, -ACTION_FEET)


def price(state: State, command: Command) -> int:
    """The feet that an action costs. A whole combo is one action, paid for by its first link."""
    if not command.in_turn or FREE.of(command):
        return 0
    combo = open_combo(state.who(command.actor))
    return 0 if combo and combo.links and command.verb != MEDITATE_VERB.id else ACTION_FEET


def price_of_a_defined_action(state: State, command: Command, actions: float | None) -> float:
    return price(state, command) * (1 if actions is None else int(actions))


def afford(state: State, command: Command, plan: Plan) -> None:
    actor = state.who(command.actor)
    if attribute := exhausted(actor):
        problem = msg(
            "{name} has no point of {field} left, and cannot act.",
            name=actor.name,
            field=attribute.field.word,
        )
        forbid(command, problem, msg("exhausted"))
    if command.in_turn and any(deed.verb == MEDITATE_VERB.id and deed.cost for deed in state.fight.deeds):
        forbid(
            command, msg("{name} has given the rest of this turn to meditation.", name=actor.name), MEDITATING
        )


def disturb(tx: Transaction, who: int) -> None:
    end_condition(tx, who, MEDITATING.id)


MOVE = move_row(FEET, movement, lambda state, who: speed(who))
