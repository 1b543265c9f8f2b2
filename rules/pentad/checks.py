"""Checks: a skill's die and its modifiers, against the ladder or another roll."""

from collections.abc import Iterable

from attrs import evolve

from rules import limits
from rules.core.engine.resolve import attempt, condition_terms, verdict_of
from rules.core.mechanics.targets import opponent
from rules.core.model.command import Command
from rules.core.model.events import Checked, Term
from rules.core.model.state import Combatant, State
from rules.core.protocol.action import Action, Actor
from rules.core.protocol.plan import Check, Plan, Roll, nonzero
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import ROLLING, TABLE, TARGET, flag, number
from rules.dice.notation import pool_of
from rules.dice.roller import ROLL, VS
from rules.pentad.armour import armour_penalty
from rules.pentad.skills import SKILL, earn_progress, skill_die
from rules.pentad.time import fatigue
from rules.pentad.turn import ACTING, penalty_terms, price
from rules.text import Word, msg

LADDER = {
    Word("simple", "простой", ("просто", "простая")): 3,
    Word("medium", "средний", ("средне", "средняя")): 5,
    Word("hard", "сложный", ("сложно", "сложная")): 8,
    Word("heavy", "тяжёлый", ("тяжело", "тяжёлая")): 13,
    Word("amazing", "потрясающий", ("потрясающе", "потрясающая")): 21,
}
STEPS = {word.id: step for word, step in LADDER.items()}
PARAMETER_OF_SKILL = {"dodge": "coordination", "fortitude": "fortitude", "will": "will"}


def skill_roll(
    state: State,
    who: Combatant,
    skill: str,
    terms: Iterable[Term] = (),
    *,
    physical: bool = False,
    slot: Word = ROLL,
) -> Roll:
    """A skill's roll with everything that always bears on it."""
    sides, added = skill_die(who, skill)
    all_terms = [("untrained", added), *terms]
    if parameter := PARAMETER_OF_SKILL.get(skill):
        all_terms.append((parameter, who.fields[parameter]))
    if physical or skill == "dodge":
        all_terms.append(("armour", -armour_penalty(who)))
    all_terms += [("fatigue", -fatigue(who)), *condition_terms(who)]
    return Roll(nonzero(*all_terms), sides, who.id, skill, slot, state.rules["explode"] == "on")


def action_roll(state: State, command: Command, skill: str, *terms: Term, physical: bool = False) -> Roll:
    actor = state.who(command.actor)
    turn = penalty_terms(state, actor) if command.in_turn else []
    return skill_roll(
        state, actor, skill, [*terms, *turn, ("mod", command.args.get("mod", 0))], physical=physical
    )


def action_check(command: Command, roll: Roll, *difficulty: Term, other: int | None = None) -> Check:
    return Check("check", roll, Roll(nonzero(*difficulty)), other, verdict_of(command), ones_complicate=True)


def saving(roll: Roll, difficulty: int, other: int | None = None) -> Check:
    return Check("save", roll, Roll((("difficulty", difficulty),)), other, ones_complicate=True)


def roll_check(tx: Transaction, check: Check | None) -> Checked:
    """Roll a check. Whoever loses it learns from that."""
    assert check is not None
    checked = attempt(tx, check)
    loser = check.against if checked.success else check.roll
    if loser.who is not None and check.verdict is None:
        earn_progress(tx, loser.who, loser.skill)
    return checked


def spare_save(tx: Transaction, command: Command, who: Combatant, skill: str) -> None:
    """Pass over a save that is not rolled after all. Faces typed for it must still be possible."""
    die = pool_of(1, skill_die(who, skill)[0])
    for _ in command.args.get(VS.id, ()):
        tx.roller.given(die, VS, VS.id, who.id)


def face_of(checked: Checked) -> int:
    """The face rolled, explosions included; 0 where the outcome was given with no roll."""
    return sum(checked.score.faces) if checked.score else 0


def plan_check(state: State, command: Command) -> Plan:
    actor, args = state.who(command.actor), command.args
    charisma = ("charisma", actor.fields["charisma"] if "social" in args else 0)
    roll = action_roll(state, command, args["skill"], charisma, physical="physical" in args)
    named = args.get("dc", "medium")
    check = action_check(command, roll, ("difficulty", STEPS.get(named, named)))
    return Plan(price(state, command), label=f"skill:{args['skill']}", check=check)


def plan_influence(state: State, command: Command) -> Plan:
    actor, target = state.who(command.actor), opponent(state, command)
    roll = action_roll(state, command, "influence", ("charisma", actor.fields["charisma"]))
    difficulty = ("difficulty", STEPS["simple"]), ("will", target.fields["will"])
    return Plan(
        price(state, command), target.id, check=action_check(command, roll, *difficulty, other=target.id)
    )


def make_check(tx: Transaction, command: Command, plan: Plan) -> None:
    roll_check(tx, plan.check)


_DC = number(
    Word("dc", "сложность", ("сложн",)), msg("the number to beat, or a step of the ladder"), -limits.NUMBER
)
_SOCIAL = flag(Word("social", "социальная", ("социальный",)), msg("Charisma adds to it"))
_PHYSICAL = flag(Word("physical", "физическая", ("физический",)), msg("armour hinders it"))

ROWS = (
    Action(
        Word("check", "проверка"),
        TABLE,
        msg("Roll a skill against a difficulty"),
        (SKILL.leading(), evolve(_DC, choices=tuple(LADDER)), _SOCIAL, _PHYSICAL, *ROLLING, *ACTING),
        make_check,
        plan_check,
        Actor.ACTS,
        msg("{actor} checks {label}"),
    ),
    Action(
        Word("influence", "влияние", ("повлиять",)),
        TABLE,
        msg("Sway someone, against 3 + its Will"),
        (TARGET, *ROLLING, *ACTING),
        make_check,
        plan_influence,
        Actor.ACTS,
        msg("{actor} works on {target}"),
    ),
)
