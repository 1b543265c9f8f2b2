"""A skill's die and its modifiers, against the ladder or another roll."""

from collections.abc import Iterable
from typing import Literal

from rules.core.mechanics.conditions import condition_terms
from rules.core.model.combatant import Combatant
from rules.core.model.command import Command
from rules.core.model.events import Term
from rules.core.model.state import State
from rules.core.protocol.keys import TIES, WIN
from rules.core.protocol.plan import Check, Roll, nonzero
from rules.core.syntax.common import MOD, verdict_of
from rules.dice.typed_faces import ROLL_SLOT, VS_SLOT
from rules.pentad import house
from rules.pentad.armour import armour_penalty
from rules.pentad.attributes import COORDINATION, FORTITUDE, WILL
from rules.pentad.skills import DODGE, FORTITUDE_SKILL, WILL_SKILL, skill_die
from rules.pentad.time import fatigue
from rules.pentad.turn import penalty_terms
from rules.text import Word

LADDER = {
    Word("simple", "простой", ("просто", "простая")): 3,
    Word("medium", "средний", ("средне", "средняя")): 5,
    Word("hard", "сложный", ("сложно", "сложная")): 8,
    Word("heavy", "тяжёлый", ("тяжело", "тяжёлая")): 13,
    Word("amazing", "потрясающий", ("потрясающе", "потрясающая")): 21,
}
_PARAMETER_OF_SKILL = {DODGE.id: COORDINATION, FORTITUDE_SKILL.id: FORTITUDE, WILL_SKILL.id: WILL}


def skill_roll(
    state: State,
    who: Combatant,
    skill: str,
    terms: Iterable[Term] = (),
    *,
    physical: bool = False,
    slot: Word = ROLL_SLOT,
) -> Roll:
    """Make a skill's roll, with its parameter, fatigue, conditions and any armour that hinders it."""
    sides, added = skill_die(state, who, skill)
    all_terms = [("untrained", added), *terms]
    if parameter := _PARAMETER_OF_SKILL.get(skill):
        all_terms.append(parameter.term(who))
    if physical or skill == DODGE.id:
        all_terms.append(("armour", -armour_penalty(who)))
    all_terms += [("fatigue", -fatigue(who)), *condition_terms(who)]
    return Roll(nonzero(*all_terms), sides, who.id, skill, slot, house.EXPLODE.holds(state, house.ON))


def action_roll(state: State, command: Command, skill: str, *terms: Term, physical: bool = False) -> Roll:
    actor = state.who(command.actor)
    turn = penalty_terms(state, actor) if command.in_turn else []
    return skill_roll(state, actor, skill, [*terms, *turn, (MOD.id, MOD.get(command, 0))], physical=physical)


def action_check(
    state: State,
    command: Command,
    roll: Roll,
    *difficulty: Term,
    other: int | None = None,
    ladder: tuple[int, ...] = (),
) -> Check:
    return contest(state, "check", roll, Roll(nonzero(*difficulty)), other, verdict_of(command), ladder)


def save(
    state: State, who: Combatant, skill: str, difficulty: int, *terms: Term, other: int | None = None
) -> Check:
    roll = skill_roll(state, who, skill, terms, slot=VS_SLOT)
    return contest(state, "save", roll, Roll((("difficulty", difficulty),)), other)


def contest(
    state: State,
    kind: Literal["attack", "check", "save"],
    roll: Roll,
    against: Roll,
    other: int | None,
    verdict: bool | None = None,
    ladder: tuple[int, ...] = (),
) -> Check:
    """Make a check in which a 1 is a complication, and any verdict is the game master's."""
    overruled, ties = verdict is not None, TIES.holds(state, WIN)
    return Check(
        kind, roll, against, other, verdict, overruled, ones_complicate=True, ladder=ladder, wins_ties=ties
    )
