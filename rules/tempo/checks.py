"""Checks: skill + attribute + d10 must beat the difficulty."""

from collections.abc import Iterable, Sequence

from attrs import evolve

from rules.core.mechanics.conditions import attacked_terms, condition_terms
from rules.core.mechanics.values import whole_rule
from rules.core.model.combatant import Combatant
from rules.core.model.command import Command
from rules.core.model.events import Term
from rules.core.model.labels import SKILL_LABEL
from rules.core.model.state import State
from rules.core.protocol.action import Action, Actor
from rules.core.protocol.keys import TIES, WIN, Field
from rules.core.protocol.plan import Check, Plan, Roll, nonzero
from rules.core.syntax.common import DC, MOD, ROLL, ROLL_OPTIONS, TABLE, VS, verdict_of
from rules.core.syntax.words import Choice
from rules.dice.typed_faces import VS_SLOT
from rules.tempo import house, luck, numbers
from rules.tempo.budget import ACTING_UNARMED, listed_price
from rules.tempo.sheet import (
    ATTRIBUTES,
    COMBAT,
    DEXTERITY,
    GROUP_ATTRIBUTE,
    LUCK,
    MELEE,
    SHOOTING,
    SKILL,
    Skill,
)
from rules.text import Word, msg

DIE = 10
ATTRIBUTE = Choice(
    Word("attr", "характеристика", ("хар",)),
    msg("the attribute to add, if not the usual one"),
    tuple(one.word for one in ATTRIBUTES),
    title=msg("Attribute"),
    rare=True,
)
D10 = ROLL.but(title=msg("Your d10"))
DEFENDERS_D10 = VS.but(hint=msg("the face of the target's d10, where defence is opposed"), rare=True)
CHECK_OPTIONS = (*ROLL_OPTIONS, DC.but(rare=True), ATTRIBUTE)
CHECKING = (D10, *ROLL_OPTIONS, DC, ATTRIBUTE)
_ATTRIBUTES_BY_ID = {one.id: one for one in ATTRIBUTES}


def skill_check(
    state: State,
    command: Command,
    skill: str,
    *,
    target: Combatant | None = None,
    attribute: Field | None = None,
    terms: Iterable[Term] = (),
    resistance: Iterable[Term] = (),
    can_be_parried: bool = False,
) -> Check:
    """Plan the actor's check of a skill. With a `target` it is an attack, for that target's `Effect`."""
    actor, verdict = state.who(command.actor), verdict_of(command)
    overruled = verdict is not None
    if (named := ATTRIBUTE.get(command)) is not None:
        attribute = _ATTRIBUTES_BY_ID[named]
    roll = [
        *_skill_terms(actor, skill, attribute),
        *terms,
        *condition_terms(actor),
        *(attacked_terms(target) if target else ()),
        (MOD.id, MOD.get(command, 0)),
    ]
    is_opposed = can_be_parried and house.DEFENCE.holds(state, house.OPPOSED) and not DC.given(command)
    parrier = target if is_opposed else None
    if parrier:
        against = [*_skill_terms(parrier, MELEE.id, DEXTERITY), *condition_terms(parrier)]
    else:
        against = [("difficulty", DC.get(command, whole_rule(state, numbers.DIFFICULTY, actor))), *resistance]
    if not overruled and parrier and (boons := luck.waiting(parrier, MELEE.id)):
        against.append((LUCK.id, boons.bonus + boons.relief))
        verdict = False if boons.sure else None
    if not overruled and (boons := luck.waiting(actor, skill)):
        roll.append((LUCK.id, boons.bonus))
        against.append((LUCK.id, -boons.relief))
        verdict = True if boons.sure else verdict
    to_beat = (
        Roll(nonzero(*against), DIE, parrier.id, MELEE.id, VS_SLOT) if parrier else Roll(nonzero(*against))
    )
    own = Roll(nonzero(*roll), DIE, actor.id, skill)
    other, ties = target.id if target else None, TIES.holds(state, WIN)
    return Check("attack" if target else "check", own, to_beat, other, verdict, overruled, wins_ties=ties)


def check_with_terms(
    state: State,
    command: Command,
    skill: str,
    target: Combatant | None,
    attribute: Sequence[Term],
    terms: Sequence[Term],
) -> Check:
    """Plan a skill's check in which `attribute`, if there is one, stands in for the usual attribute."""
    check = skill_check(
        state, command, skill, target=target, terms=terms, can_be_parried=skill != SHOOTING.id
    )
    if not attribute or ATTRIBUTE.given(command):
        return check
    usual = _skill_terms(state.who(command.actor), skill, None)[1]
    kept = (term for term in check.roll.terms if term != usual)
    return evolve(check, roll=evolve(check.roll, terms=nonzero(*kept, *attribute)))


def _skill_terms(who: Combatant, skill: str, attribute: Field | None) -> tuple[Term, Term]:
    trained = who.find(Skill, skill)
    attribute = attribute or GROUP_ATTRIBUTE[trained.group if trained else COMBAT.id]
    return (SKILL_LABEL.of(skill), trained.level if trained else 0), attribute.term(who)


def plan_check(state: State, command: Command) -> Plan:
    skill = SKILL.of(command)
    cost = listed_price(numbers.CHECK_COST, state, command)
    return Plan(cost, SKILL_LABEL.of(skill), check=skill_check(state, command, skill))


CHECK = Action(
    Word("check", "проверка"),
    TABLE,
    msg("Roll a skill against a difficulty"),
    (SKILL.leading(), *CHECKING, *ACTING_UNARMED),
    title=msg("Skill check"),
    plan=plan_check,
    actor=Actor.ACTS,
    deed=msg("{actor} checks {label}"),
    for_groups=True,
)
