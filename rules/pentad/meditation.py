"""Meditation: it lifts strain, at once outside a fight, and in one only if nothing disturbs it."""

from rules.core.mechanics.conditions import end_condition
from rules.core.model.command import Command
from rules.core.model.entries import Condition
from rules.core.model.state import State
from rules.core.protocol.action import Action, Actor
from rules.core.protocol.plan import Bookkeeping, Effect, Plan
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import BY, FORCE, FREE, ROLLING
from rules.pentad import combos
from rules.pentad.attributes import recover_points
from rules.pentad.cast import MAGIC_TOPIC
from rules.pentad.rolls import LADDER, SIMPLE, action_check, action_roll
from rules.pentad.skills import MEDITATION
from rules.pentad.spells import STRAIN
from rules.pentad.time import REST_RECOVERY
from rules.pentad.turn import MEDITATE_VERB, MEDITATING, price
from rules.text import msg

NOISE_OF_BATTLE = -5


def plan_meditation(state: State, command: Command) -> Plan:
    actor = state.who(command.actor)

    def rest(tx: Transaction) -> None:
        tx.set_tracks(actor.id, {STRAIN: 0})
        recover_points(tx, actor, REST_RECOVERY)

    roll = action_roll(state, command, MEDITATION.id, ("noise", NOISE_OF_BATTLE if state.fight.round else 0))
    effect = Effect(actor.id, (Condition(MEDITATING.id) if state.fight.round else Bookkeeping(rest),))
    return Plan(
        price(state, command),
        check=action_check(command, roll, ("difficulty", LADDER[SIMPLE])),
        effects=(effect,),
    )


def complete(tx: Transaction, who: int, resuming: bool = False) -> None:
    if tx.state.combatants[who].condition(MEDITATING.id):
        end_condition(tx, who, MEDITATING.id, quiet=True)
        tx.set_tracks(who, {STRAIN: 0})


def on_leaving(tx: Transaction, who: int) -> None:
    combos.close(tx, who)
    end_condition(tx, who, MEDITATING.id, quiet=True)


def on_fight_end(tx: Transaction) -> None:
    for who in tx.state.combatants:
        combos.close(tx, who)
        complete(tx, who)


MEDITATE = Action(
    MEDITATE_VERB,
    MAGIC_TOPIC,
    msg("Meditate to lift strain"),
    (*ROLLING, BY, FORCE, FREE),
    title=msg("Meditate"),
    plan=plan_meditation,
    actor=Actor.ACTS,
    deed=msg("{actor} meditates"),
    variants=lambda state, actor, target: [{}] if STRAIN.of(actor) else [],
)
