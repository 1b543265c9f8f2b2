"""Casting: energy, the two difficulties, levels passed, and strain."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property

from attrs import evolve, frozen

from rules import limits
from rules.core.engine.resolve import roll_amount
from rules.core.mechanics.health import heal, land, spare
from rules.core.mechanics.targets import opponent
from rules.core.model.command import Command
from rules.core.model.entries import Condition
from rules.core.model.events import ConditionSet, Reported
from rules.core.model.state import Combatant, State
from rules.core.protocol.action import Action, Actor, Kind, Param
from rules.core.protocol.plan import Blow, Check, Plan, Roll
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import DEAL, DMG, ROLL, ROLL_OPTIONS, TARGET, VS, number
from rules.dice import roller
from rules.dice.notation import Dice, parse_dice, pool_of
from rules.pentad.checks import (
    STEPS,
    action_check,
    action_roll,
    face_of,
    roll_check,
    saving,
    skill_roll,
    spare_save,
)
from rules.pentad.meditation import MAGIC, disturb
from rules.pentad.skills import DICE, TOP_RANK, rank_of
from rules.pentad.spells import BOOK, BOOK_WORDS, DARKNESS, MISSILE, Spell, own_spells, spell_of
from rules.pentad.turn import ACTING, price
from rules.text import Refusal, Word, msg

_LADDER = sorted(STEPS.values())


@frozen(slots=False)
class Casting:
    """One cast, and all that follows from the face of its die."""

    state: State
    command: Command
    spell: Spell
    target: Combatant
    check: Check

    def levels(self, face: int) -> int:
        return max(1, bisect_left(_LADDER, face + self._margin if face else 0))

    def resist(self, face: int) -> int:
        return face + self._resist_without_the_face

    def amount(self, face: int) -> Dice:
        """For each level passed: 1 at spell level 0, and then the dice of the skill ranks."""
        level, levels = self.command.args.get("level", 0), self.levels(face)
        return pool_of(levels, DICE[min(level, TOP_RANK)]) if level else parse_dice(str(levels))

    def escape(self, face: int) -> Check | None:
        roll = self._escape_roll
        return saving(roll, self.resist(face), self.command.actor) if roll else None

    def volley(self, face: int, success: bool) -> tuple[Blow, int] | None:
        return self.blows(face) if success else None

    def blows(self, face: int) -> tuple[Blow, int]:
        final, damage_type = self.command.args.get("deal"), self.spell.type or "magic"
        dice, caster, escape = self.amount(face), self.command.actor, self.escape(face)
        return Blow(self.target.id, dice, caster, type=damage_type, final=final, save=escape), self._count

    # The odds ask about every face, so what does not depend on it is worked out once.

    @cached_property
    def _margin(self) -> int:
        return self.check.roll.bonus - self.check.against.bonus

    @cached_property
    def _resist_without_the_face(self) -> int:
        args, thinking = self.command.args, self.state.who(self.command.actor).fields["thinking"]
        as_in_the_example = self.state.rules["resist"] == "example"
        return int(args.get("level", 0) + thinking + args.get("bonus", 0) + as_in_the_example)

    @cached_property
    def _escape_roll(self) -> Roll | None:
        if self.spell.resist is None or self.check.verdict or self.target.id == self.command.actor:
            return None
        return skill_roll(self.state, self.target, self.spell.resist, slot=roller.VS)

    @cached_property
    def _count(self) -> int:
        splits = self.spell.label == MISSILE.id and "deal" not in self.command.args
        return rank_of(self.state.who(self.command.actor), "magic") if splits else 1


def _casting(state: State, command: Command) -> Casting:
    actor, args = state.who(command.actor), command.args
    spell = spell_of(actor, args["spell"])
    if spell.harms and "who" not in args:
        raise Refusal(msg("That spell needs a target. Say whom to cast it at."))
    target = opponent(state, command) if spell.harms else state.who(args.get("who", actor.id))
    if "deal" in args and not spell.harms:
        raise Refusal(msg("That spell deals no damage. Leave deal= out."))
    if spell.label == DARKNESS.id and target is not actor:
        spell = evolve(spell, choice=True)
        if target.side != actor.side:
            command.forbid(msg("That shield goes on oneself or an ally."), msg("allies only"))
    difficulty = [
        ("energy", spell.energy),
        ("level", args.get("level", 0)),
        ("erudition", -actor.fields["erudition"]),
        ("bonus", -args.get("bonus", 0)),
    ]
    difficulty.append(("floor", max(0, -sum(value for _, value in difficulty))))
    roll = action_roll(state, command, "magic", ("strain", -actor.count("strain")))
    return Casting(state, command, spell, target, action_check(command, roll, *difficulty, other=target.id))


def plan_cast(state: State, command: Command) -> Plan:
    casting = _casting(state, command)
    volley = casting.volley if casting.spell.harms else None
    label = f"spell:{casting.spell.label}"
    return Plan(price(state, command), casting.target.id, label, casting.check, volley=volley, detail=casting)


def cast(tx: Transaction, command: Command, plan: Plan) -> None:
    casting = plan.detail
    assert isinstance(casting, Casting)
    spell, checked = casting.spell, roll_check(tx, casting.check)
    tx.emit(Reported("energy", spell.energy, checked.who))
    worked = checked.success and _take_effect(tx, casting, face_of(checked))
    if spell.harms or spell.resist:
        disturb(tx, casting.target.id)
    tx.mark(checked.who, strain=spell.energy)
    # Faces are typed before anyone knows that the spell will fail or be avoided.
    if not worked and command.args.get("level") and (spell.harms or spell.heals or spell.shields):
        tx.roller.waive(roller.DMG)
    if spell.resist and (casting.check.verdict or not checked.success):
        spare_save(tx, command, casting.target, spell.resist)


def _take_effect(tx: Transaction, casting: Casting, face: int) -> bool:
    """False if the target avoided all of it."""
    spell, target = casting.spell, casting.target.id
    tx.emit(Reported("levels", casting.levels(face)))
    tx.emit(Reported("resist", casting.resist(face)))
    if spell.harms:
        blow, count = casting.blows(face)
        if spell.label == MISSILE.id:
            tx.emit(Reported("missiles", count))
        hits = sum(_strikes(tx, blow) for _ in range(count))
        if not hits:
            return False
        for _ in range(count - hits):
            spare(tx, blow)
    elif (escape := casting.escape(face)) and roll_check(tx, escape).success:
        return False
    if spell.heals:
        heal(tx, target, roll_amount(tx, casting.amount(face), roller.DMG, "amount", casting.command.actor))
    if spell.shields:
        tx.mark(
            target, shield=roll_amount(tx, casting.amount(face), roller.DMG, "shield", casting.command.actor)
        )
    if spell.gives:
        tx.emit(ConditionSet(target, Condition(spell.gives, rounds=casting.levels(face))))
    return True


def _strikes(tx: Transaction, blow: Blow) -> bool:
    if blow.save and roll_check(tx, blow.save).success:
        return False
    land(tx, blow)
    return True


def casts(state: State, actor: Combatant) -> Iterator[dict[str, object]]:
    """Whoever has trained no magic is offered only the spells on its own sheet."""
    for spell in (*actor.every(Spell), *(reversed(BOOK.values()) if rank_of(actor, "magic") else ())):
        yield {"spell": spell.label, "who": None} if spell.label == DARKNESS.id else {"spell": spell.label}


_SPELL = Param(Word("spell", "заклинание"), Kind.WORD, msg("a spell"), choices=BOOK_WORDS, known=own_spells)
_LEVEL = number(Word("level", "уровень"), msg("the spell's level, 0 unless told"), high=limits.FIELD)
_BONUS = number(
    Word("bonus", "бонус"), msg("makes it easier to cast, and harder to resist"), -limits.FIELD, limits.FIELD
)

ROWS = (
    Action(
        Word("cast", "колдовать", ("прочесть",)),
        MAGIC,
        msg("Cast a spell"),
        (
            _SPELL.leading(),
            TARGET.leading(required=False),
            _LEVEL,
            ROLL,
            VS,
            DMG,
            _BONUS,
            *ROLL_OPTIONS,
            DEAL,
            *ACTING,
        ),
        cast,
        plan_cast,
        Actor.ACTS,
        msg("{actor} casts {label} on {target}"),
        casts,
    ),
)
