"""Checks: skill + attribute + d10 must beat the difficulty."""

from collections.abc import Iterable

from rules import limits
from rules.core.engine.resolve import attempt, condition_terms, verdict_of
from rules.core.mechanics.health import land, spare
from rules.core.model.command import Command
from rules.core.model.events import Term
from rules.core.model.state import State
from rules.core.protocol.action import Action, Actor
from rules.core.protocol.plan import Check, Plan, Roll, nonzero
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import ROLL, ROLL_OPTIONS, TABLE, choice, number
from rules.tempo import luck
from rules.tempo.budget import ACTING_UNARMED, price
from rules.tempo.sheet import GROUP_ATTRIBUTE, SKILL, STARTING, Skill
from rules.text import Word, msg

DIE = 10


def skill_check(
    state: State,
    command: Command,
    skill: str,
    *,
    target: int | None = None,
    attribute: str | None = None,
    terms: Iterable[Term] = (),
    resistance: Iterable[Term] = (),
) -> Check:
    actor, args = state.who(command.actor), command.args
    trained = actor.find(Skill, skill)
    attribute = args.get("attr") or attribute or GROUP_ATTRIBUTE[trained.group if trained else "combat"]
    roll = [(f"skill:{skill}", trained.level if trained else 0), (attribute, actor.fields[attribute]), *terms]
    roll += [*condition_terms(actor), ("mod", args.get("mod", 0))]
    against = [("difficulty", args.get("dc", state.rules["difficulty"])), *resistance]
    verdict = verdict_of(command)
    if verdict is None and (boons := luck.waiting(actor, skill)):
        roll.append(("luck", luck.worth(boons, "bonus")))
        against.append(("luck", -max(luck.worth(boons, "relief"), luck.worth(boons, "great-relief"))))
        verdict = True if luck.worth(boons, "success") else None
    kind = "check" if target is None else "attack"
    return Check(kind, Roll(nonzero(*roll), DIE, actor.id, skill), Roll(nonzero(*against)), target, verdict)


def resolve(tx: Transaction, command: Command, plan: Plan) -> bool:
    """Roll the plan's check, and deal its blow if that succeeds."""
    assert plan.check is not None
    checked = attempt(tx, plan.check)
    if verdict_of(command) is None:
        luck.use_up(tx, checked.who, plan.check.roll.skill)
    if plan.blow:
        (land if checked.success else spare)(tx, plan.blow)
    return checked.success


def plan_check(state: State, command: Command) -> Plan:
    skill = command.args["skill"]
    return Plan(price(state, command, 0), label=f"skill:{skill}", check=skill_check(state, command, skill))


def make_check(tx: Transaction, command: Command, plan: Plan) -> None:
    resolve(tx, command, plan)


CHECK_OPTIONS = (
    *ROLL_OPTIONS,
    number(Word("dc", "сложность", ("сложн",)), msg("the number to beat"), -limits.NUMBER),
    choice(
        Word("attr", "характеристика", ("хар",)), msg("the attribute to add, if not the usual one"), *STARTING
    ),
)
CHECKING = (ROLL, *CHECK_OPTIONS)

ROWS = (
    Action(
        Word("check", "проверка"),
        TABLE,
        msg("Roll a skill against a difficulty"),
        (SKILL.leading(), *CHECKING, *ACTING_UNARMED),
        make_check,
        plan_check,
        Actor.ACTS,
        msg("{actor} checks {label}"),
    ),
)
