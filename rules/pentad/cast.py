"""Casting: energy, the two difficulties, levels passed, and strain."""

from collections.abc import Iterator

from attrs import evolve

from rules import limits
from rules.core.commands.health import require_alive
from rules.core.engine.resolve import face_of, roll_plan
from rules.core.mechanics.conditions import given_by
from rules.core.mechanics.targets import AIMED_AT, aimed_distance, points_a_cone, require_within, targets_of
from rules.core.model.combatant import FOES, Combatant
from rules.core.model.command import Args, Command
from rules.core.model.events import Checked, Reported
from rules.core.model.state import State
from rules.core.protocol.action import Action, Actor
from rules.core.protocol.plan import Damage, Effect, Healing, Outcome, Plan, Shield
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import APPROACH, AT, DEAL, DMG, HIT, ROLL, ROLL_OPTIONS, TARGET, VS, forbid
from rules.core.syntax.numbers import Number
from rules.core.syntax.words import Choice, labels_of
from rules.dice.notation import fixed, parse_dice, pool_of
from rules.pentad import absorption, house
from rules.pentad.attributes import ERUDITION, THINKING
from rules.pentad.rolls import LADDER, action_check, action_roll, save
from rules.pentad.skills import DICE, MAGIC, TOP_RANK, rank_of
from rules.pentad.spells import BOOK_WORDS, DARKNESS, MISSILE, SPELL_LABEL, STRAIN, Spell, spell_of, spells_of
from rules.pentad.turn import ACTING, price
from rules.text import Refusal, Word, msg

MAGIC_TOPIC = msg("Magic")
SPELL = Choice(
    Word("spell", "заклинание"), msg("a spell"), BOOK_WORDS, title=msg("Spell"), known=labels_of(Spell)
)
LEVEL = Number(
    Word("level", "уровень"),
    msg("the spell's level, 0 unless told"),
    0,
    limits.FIELD,
    title=msg("Level"),
    for_players=True,
)
BONUS = Number(
    Word("bonus", "бонус"),
    msg("makes it easier to cast, and harder to resist"),
    -limits.FIELD,
    limits.FIELD,
    title=msg("Bonus"),
    rare=True,
)
_STEPS = tuple(sorted(LADDER.values()))


def spell_cast(state: State, command: Command) -> Spell:
    """Find the spell that is cast. The shield of darkness pays for a choice of target only on an ally."""
    spell = spell_of(state.who(command.actor), SPELL.of(command))
    on_another = any(who != command.actor for who in TARGET.ids(command))
    return evolve(spell, choice=True) if spell.label == DARKNESS.id and on_another else spell


def plan_cast(state: State, command: Command) -> Plan:
    actor, spell = state.who(command.actor), spell_cast(state, command)
    if not TARGET.given(command) and not AT.given(command):
        if spell.harms:
            raise Refusal(msg("That spell needs a target. Say whom to cast it at."), msg("needs a target"))
        command = command.with_args(TARGET.to(actor.id))
    targets = targets_of(state, command, spell, friendly=not spell.harms)
    if DEAL.given(command) and not spell.harms:
        raise Refusal(msg("That spell deals no damage. Leave deal= out."))
    if spell.label == DARKNESS.id and not actor.is_friend(targets[0]):
        forbid(command, msg("That shield goes on oneself or an ally."), msg("allies only"))
    for target in targets if spell.heals else ():
        require_alive(command, target)
    if not points_a_cone(command, spell):
        limit = spell.reach if spell.range is None else spell.range
        require_within(state, command, aimed_distance(state, command, actor.at), limit)
    difficulty = [
        ("energy", spell.energy),
        (LEVEL.id, LEVEL.get(command, 0)),
        (ERUDITION.id, -ERUDITION.of(actor)),
        (BONUS.id, -BONUS.get(command, 0)),
    ]
    difficulty.append(("floor", max(0, -sum(value for _, value in difficulty))))
    roll = action_roll(state, command, spell.skill or MAGIC.id, (STRAIN.id, -STRAIN.of(actor)))
    named = next(iter(TARGET.ids(command)), None)
    return Plan(
        price(state, command),
        SPELL_LABEL.of(spell.label),
        TARGET.first_of(command, targets),
        action_check(state, command, roll, *difficulty, other=named, ladder=_STEPS),
        tuple([_effect_on(state, command, spell, target) for target in targets]),
        ability=spell,
    )


def _effect_on(state: State, command: Command, spell: Spell, target: Combatant) -> Effect:
    """Plan what one level of a spell does to a target. Rolling adds the caster's face to the save."""
    actor, level = state.who(command.actor), LEVEL.get(command, 0)
    amount = pool_of(1, DICE[min(level, TOP_RANK)]) if level else fixed(1)
    if spell.dice:
        amount = parse_dice(spell.dice)
    damage = Damage(amount, actor.id, type=spell.type or absorption.MAGIC.id, final=DEAL.get(command))
    outcomes: list[Outcome] = [damage] if spell.harms else []
    outcomes += [Healing(amount, actor.id)] if spell.heals else []
    outcomes += [Shield(amount, actor.id, absorption.SHIELD)] if spell.shields else []
    return Effect(
        target.id,
        (*outcomes, *given_by(state, spell)),
        save(state, target, spell.resist, _resist_less_the_face(state, command), other=actor.id)
        if spell.resist
        else None,
        (evolve(damage, halved=True),) if spell.harms and spell.half else (),
        times=rank_of(actor, MAGIC.id) if spell.label == MISSILE.id and not DEAL.given(command) else 1,
        undefended=HIT.of(command) or target is actor,
        is_flat=spell.dice is not None,
    )


def _resist_less_the_face(state: State, command: Command) -> int:
    as_in_the_example = house.RESIST.holds(state, house.BY_THE_EXAMPLE)
    thinking = THINKING.of(state.who(command.actor))
    return LEVEL.get(command, 0) + thinking + BONUS.get(command, 0) + as_in_the_example


def cast(tx: Transaction, command: Command, plan: Plan) -> None:
    spell, check, caster = spell_cast(tx.state, command), plan.check, tx.who(command.actor).id

    def report(checked: Checked) -> None:
        tx.emit(Reported("energy", spell.energy, caster))
        if checked.success and check:
            tx.emit(Reported("levels", check.levels(face_of(checked))))
            tx.emit(Reported("resist", face_of(checked) + _resist_less_the_face(tx.state, command)))
            if spell.label == MISSILE.id:
                tx.emit(Reported("missiles", plan.effects[0].times))

    roll_plan(tx, plan, None if tx.is_simulated else report)
    tx.set_tracks(caster, {STRAIN: spell.energy + LEVEL.get(command, 0)})


def casts(state: State, actor: Combatant, target: Combatant) -> Iterator[Args]:
    """List the spells to offer. With a foe selected, one that only helps is cast on oneself."""
    for spell in spells_of(actor):
        is_for_friends = spell.only_helps and spell.only != FOES.id
        on_oneself = is_for_friends and not actor.is_friend(target)
        yield SPELL.to(spell.label) | ({TARGET.id: None} if on_oneself else {})


CAST = Action(
    Word("cast", "колдовать", ("прочесть",), prose="заклинание"),
    MAGIC_TOPIC,
    msg("Cast a spell"),
    (
        SPELL.leading(),
        TARGET.leading(required=False),
        LEVEL,
        ROLL,
        VS,
        DMG,
        BONUS,
        *ROLL_OPTIONS,
        DEAL,
        *ACTING,
        AIMED_AT,
        APPROACH,
    ),
    title=msg("Spell"),
    plan=plan_cast,
    handler=cast,
    actor=Actor.ACTS,
    deed=msg("{actor} casts {label} on {target}"),
    variants=casts,
    ability=spell_cast,
)
