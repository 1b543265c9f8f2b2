"""Meditation: it lifts strain, with time outside a fight, and in one only if nothing disturbs it."""

from rules.core.engine.resolve import roll_plan
from rules.core.mechanics.conditions import condition_named
from rules.core.mechanics.endings import end_condition
from rules.core.mechanics.values import rule_count, whole_rule
from rules.core.model.command import Command
from rules.core.model.state import State
from rules.core.protocol.action import Action, Actor
from rules.core.protocol.plan import Bookkeeping, Effect, Plan
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import BY, FORCE, FREE, ROLLING
from rules.dice.typed_faces import DMG_SLOT
from rules.pentad import combos, numbers
from rules.pentad.cast import MAGIC_TOPIC
from rules.pentad.rolls import action_check, action_roll
from rules.pentad.skills import MEDITATION
from rules.pentad.spells import STRAIN
from rules.pentad.time import FATIGUE_FACES, rest_for
from rules.pentad.turn import MEDITATE_VERB, MEDITATING, price
from rules.text import msg


def plan_meditation(state: State, command: Command) -> Plan:
    actor = state.who(command.actor)

    def lift_strain(tx: Transaction) -> None:
        tx.set_tracks(actor.id, {STRAIN: 0})

    noise = whole_rule(state, numbers.NOISE_MOD, actor) if state.fight.round else 0
    roll = action_roll(state, command, MEDITATION.id, ("noise", noise))
    difficulty = whole_rule(state, numbers.MEDITATION_DIFFICULTY, actor)
    effect = Effect(
        actor.id, (condition_named(state, MEDITATING) if state.fight.round else Bookkeeping(lift_strain),)
    )
    return Plan(
        price(state, command),
        check=action_check(state, command, roll, ("difficulty", difficulty)),
        effects=(effect,),
    )


def meditate(tx: Transaction, command: Command, plan: Plan) -> None:
    """Roll a meditation. Outside a fight, its hours pass once the last of those who share it has rolled."""
    roll_plan(tx, plan)
    together = BY.ids(command) or (tx.who(command.actor).id,)
    if not tx.state.fight.round and command.actor == together[-1]:
        hours = max(rule_count(tx.state, numbers.MEDITATION_HOURS, tx.who(who)) for who in together)
        rest_for(tx, hours, together, DMG_SLOT)


def complete(tx: Transaction, who: int, resuming: bool = False) -> None:
    if tx.state.combatants[who].condition(MEDITATING):
        end_condition(tx, who, MEDITATING, quiet=True)
        tx.set_tracks(who, {STRAIN: 0})


def on_leaving(tx: Transaction, who: int) -> None:
    combos.close(tx, who)
    end_condition(tx, who, MEDITATING, quiet=True)


def on_fight_end(tx: Transaction) -> None:
    for who in tx.state.combatants:
        combos.close(tx, who)
        complete(tx, who)


MEDITATE = Action(
    MEDITATE_VERB,
    MAGIC_TOPIC,
    msg("Meditate to lift strain"),
    (*ROLLING, BY, FORCE, FREE, FATIGUE_FACES.but(word=DMG_SLOT, rare=True)),
    title=msg("Meditate"),
    plan=plan_meditation,
    handler=meditate,
    for_groups=True,
    actor=Actor.ACTS,
    deed=msg("{actor} meditates"),
    variants=lambda state, actor, target: [{}] if STRAIN.of(actor) else [],
)
