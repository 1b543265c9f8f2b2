"""The turn: the penalty for extra actions, and the movement that they leave.

A deed has the actions that it counted as, and as its cost the feet that it took off the turn's movement.
"""

from math import floor
from typing import ClassVar

from attrs import frozen

from rules.core.commands.moving import MOVE_VERB, move_row
from rules.core.mechanics.endings import end_condition
from rules.core.mechanics.values import rule_count, rule_value
from rules.core.model.apply import as_its_turn_began
from rules.core.model.combatant import Combatant
from rules.core.model.command import Command
from rules.core.model.entries import Entry
from rules.core.model.events import Acted, Term
from rules.core.model.state import State
from rules.core.protocol.plan import Plan
from rules.core.protocol.system import FEET, system_of
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import BY, FORCE, FREE, forbid
from rules.core.syntax.param import Scope
from rules.core.syntax.words import Flag
from rules.pentad import house, numbers
from rules.pentad.attributes import exhausted, speed
from rules.text import Text, Word, msg, word_for

# Like moving, these are not actions like the rest.
COMBO_VERB = Word("combo", "приём")
MEDITATE_VERB = Word("meditate", "медитация", ("медитировать",))
MEDITATING = "meditating"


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
    return who.find(Combo, Combo.tag)


def action_penalty(state: State, who: Combatant) -> int:
    return rule_count(state, numbers.ACTION_PENALTY, who)


def action_feet(state: State, who: Combatant) -> int:
    return max(0, floor(action_penalty(state, who) * rule_value(state, numbers.PENALTY_FEET, who)))


def penalty_terms(state: State, who: Combatant) -> list[Term]:
    """List what this turn's earlier actions take off the next roll of whoever has the turn."""
    combo, deeds = open_combo(who), state.fight.deeds
    # A move that is only being planned has not closed the combo yet.
    if combo and not (deeds and deeds[-1].verb == MOVE_VERB.id):
        slipped = combo.links[-1:] == (False,)
        slip = rule_count(state, numbers.LINK_PENALTY, who, action_penalty(state, who)) if slipped else 0
        return [("extra-action", -combo.penalty), ("failed-link", -slip)]
    actions, moved = 0, False
    for deed in deeds:
        if deed.verb == MOVE_VERB.id:
            moved = moved or (deed.cost > 0 and house.MOVING.holds(state, house.AS_AN_ACTION))
        actions += deed.actions
    return [("extra-action", -action_penalty(state, who) * (actions + moved) if actions or moved else 0)]


def penalty(state: State, who: Combatant) -> int:
    return -sum(value for _, value in penalty_terms(state, who)) if who.id == state.fight.turn else 0


def _is_meditation(deed: Acted) -> bool:
    return deed.verb == MEDITATE_VERB.id and deed.actions > 0


def movement_chain(state: State, who: Combatant) -> list[int]:
    """List the feet left at the start of the turn, and after each thing that cut them."""
    chain = [speed(as_its_turn_began(state, who))]
    for deed in state.fight.deeds if who.id == state.fight.turn else ():
        cut = chain[-1] if _is_meditation(deed) else int(deed.cost)
        if cut and chain[-1]:
            chain.append(max(0, chain[-1] - cut))
    if chain[-1] and (who.down or who.out or exhausted(who) or who.forbidding(MOVE_VERB.id)):
        chain.append(0)
    return chain


def movement(state: State, who: Combatant) -> int:
    return movement_chain(state, who)[-1]


def movement_after_actions(state: State, who: Combatant) -> range:
    feet = action_feet(state, who)
    return range(movement(state, who) - feet, 0, -feet) if feet else range(0)


def listed_actions(cost: float | None) -> int:
    """Turn a defined action's `cost=` into whole actions. An action with no cost counts as one."""
    return 1 if cost is None else int(cost)


def _counted(state: State, command: Command, listed: int) -> int:
    """Count the actions that a command really takes. A whole combo is one, paid for by its first link."""
    if not command.in_turn or FREE.of(command):
        return 0
    combo = open_combo(state.who(command.actor))
    return max(0, listed - 1) if combo and combo.links and command.verb != MEDITATE_VERB.id else listed


def actions_in(state: State, command: Command, plan: Plan) -> int:
    """Count the actions that a plan takes. Opening a combo takes none, and moving is counted apart."""
    if command.verb in (MOVE_VERB.id, COMBO_VERB.id):
        return 0
    return _counted(state, command, listed_actions(plan.listed_cost))


def price(state: State, command: Command, cost: float | None = None) -> int:
    """Return the feet of movement that an action costs."""
    actions = _counted(state, command, listed_actions(cost))
    return actions and actions * action_feet(state, state.who(command.actor))


def afford(state: State, command: Command, plan: Plan) -> None:
    actor = state.who(command.actor)
    if attribute := exhausted(actor):
        problem = msg("{name} has no point of {field} left, and cannot act.")
        forbid(command, problem.fill(name=actor.name, field=attribute.field.word), msg("exhausted"))
    if command.in_turn and any(map(_is_meditation, state.fight.deeds)):
        brief = word_for(MEDITATING, system_of(state).vocabulary.conditions)
        forbid(command, msg("{name} has given the rest of this turn to meditation.", name=actor.name), brief)


def disturb(tx: Transaction, who: int) -> None:
    end_condition(tx, who, MEDITATING)


MOVE = move_row(FEET, movement, lambda state, who: speed(who))
