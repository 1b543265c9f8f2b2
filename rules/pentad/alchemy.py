"""Poisons and potions: brewing them, and what a dose does."""

from collections.abc import Iterable
from typing import ClassVar

from attrs import evolve, frozen

from rules import limits
from rules.core.mechanics.health import heal, impact, land
from rules.core.model.command import Command
from rules.core.model.entries import Condition, Preparation
from rules.core.model.events import ConditionSet, Reported, Stocked
from rules.core.model.state import Combatant, State
from rules.core.protocol.action import Action, Actor, Kind, Param
from rules.core.protocol.plan import Blow, Plan
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import LABEL, MOD, ROLLING, VS, WHO, choice, flag, number
from rules.dice import roller
from rules.dice.notation import Dice, divide_up
from rules.pentad.attributes import ATTRIBUTES
from rules.pentad.checks import action_check, action_roll, face_of, roll_check, saving, skill_roll, spare_save
from rules.pentad.meditation import disturb
from rules.pentad.skills import rank_of
from rules.pentad.spells import HEALS
from rules.pentad.time import HOURS_PER_DAY, spend_points
from rules.pentad.turn import ACTING, price
from rules.text import Refusal, Text, Word, fold, listing, msg, spaced, word_for

NEGATES = Word("negates", "отменяется", ("исключается",))
DRAINS = Word("drains", "истощает")


@frozen(slots=False)
class Brew(Preparation):
    tag: ClassVar[str] = "brew"

    potency: int
    resist: int
    hours: int
    negates: bool = False
    heals: bool = False
    drains: str | None = None

    def describe(self) -> Text:
        traits = [word for word in (HEALS, NEGATES) if getattr(self, word.id)]
        drains = spaced(DRAINS, word_for(self.drains, ATTRIBUTES)) if self.drains else ""
        return listing([self.label, msg("potency {value}", value=self.potency), *traits, drains])


def plan_brew(state: State, command: Command) -> Plan:
    args = command.args
    difficulty = ("potency", args["potency"]), ("property", args["property"])
    check = action_check(command, action_roll(state, command, "alchemy"), *difficulty)
    return Plan(price(state, command), label=f"text:{args['label']}", check=check)


def brew(tx: Transaction, command: Command, plan: Plan) -> None:
    args, checked = command.args, roll_check(tx, plan.check)
    if checked.success:
        strength = args["component"] + face_of(checked)
        resist = strength + tx.who(checked.who).fields["thinking"]
        hours = 0 if "heals" in args else strength * (HOURS_PER_DAY if "days" in args else 1)
        traits = ("negates" in args, "heals" in args, args.get("drains"))
        tx.emit(
            Stocked(
                Brew(
                    args["label"],
                    args["potency"],
                    resist,
                    hours,
                    *traits,
                    by_party=tx.who(checked.who).side == "party",
                )
            )
        )
        tx.emit(Reported("resist", resist))
        tx.emit(Reported("hours", hours))


def plan_dose(state: State, command: Command) -> Plan:
    victim, label = state.who(command.args["who"]), command.args["label"]
    dose = next(
        (one for one in state.stock if isinstance(one, Brew) and fold(one.label) == fold(label)), None
    )
    if dose is None:
        raise Refusal(msg("Nobody has brewed “{label}”.", label=label))
    plan = Plan(target=victim.id, detail=dose)
    if dose.heals and state.rules["potions"] == "sure":
        return plan
    roll = skill_roll(state, victim, "fortitude", [("mod", command.args.get("mod", 0))], slot=roller.VS)
    check = saving(roll, dose.resist)
    if dose.heals:
        # A potion is taken in, not avoided, and the log words the two differently.
        return evolve(plan, check=evolve(check, kind="check"))
    if dose.drains:
        return evolve(plan, check=check)
    return evolve(plan, check=check, volley=lambda face, resisted: (_poisoning(victim, dose, resisted), 1))


def _poisoning(victim: Combatant, dose: Brew, resisted: bool) -> Blow:
    spared = 0 if not resisted else dose.potency if dose.negates else divide_up(dose.potency, 2)
    return Blow(victim.id, Dice((), dose.potency), soak=(("resisted", spared),), type="poison")


def give_dose(tx: Transaction, command: Command, plan: Plan) -> None:
    dose, victim = plan.detail, tx.who(plan.target)
    assert isinstance(dose, Brew)
    tx.emit(Reported(f"dose:{dose.label}", dose.potency, victim.id))
    success = roll_check(tx, plan.check).success if plan.check else True
    if dose.heals:
        heal(tx, victim.id, dose.potency if success else dose.potency // 2)
        if not plan.check:
            spare_save(tx, command, victim, "fortitude")
        return
    blow = _poisoning(victim, dose, success)
    if dose.drains:
        _drain(tx, blow, dose.drains)
    else:
        land(tx, blow)
    divisor = max(1, victim.fields["metabolism"]) * (2 if success else 1)
    hours = 0 if success and dose.negates else divide_up(dose.hours, divisor)
    tx.emit(Reported("hours", hours))
    if hours:
        tx.emit(ConditionSet(victim.id, Condition(dose.label, hours=hours)))


def _drain(tx: Transaction, blow: Blow, attribute: str) -> None:
    drained, absorbed, _ = impact(tx.state, tx.who(blow.target), blow, blow.dice.constant)
    for reason, taken in absorbed:
        tx.emit(Reported(f"absorbed:{reason}", taken))
    if drained:
        spend_points(tx, blow.target, attribute, drained)
        disturb(tx, blow.target)


def _brews(state: State, who: Combatant | None) -> Iterable[str]:
    return [entry.label for entry in state.stock]


def _figure(word: Word, hint: Text) -> Param:
    return evolve(number(word, hint, high=limits.FIGURE), required=True)


_TOPIC = msg("Alchemy")
_RECIPE = (
    _figure(Word("potency", "сила"), msg("the damage or healing that it does")),
    _figure(Word("property", "особенность"), msg("what its special property adds to the difficulty")),
    _figure(Word("component", "компонент"), msg("the strength of its material component")),
    flag(Word("days", "дни", ("дней",)), msg("it lasts days, not hours")),
    flag(NEGATES, msg("a successful check cancels it, and does not just halve it")),
    flag(HEALS, msg("it is a healing potion"), "drains"),
    choice(DRAINS, msg("the attribute that it spends in place of hit points"), *ATTRIBUTES),
)
_BREW = Param(LABEL.word, Kind.WORD, msg("something that was brewed"), known=_brews)

ROWS = (
    Action(
        Word("brew", "сварить"),
        _TOPIC,
        msg("Brew a poison or a potion"),
        (LABEL, *_RECIPE, *ROLLING, *ACTING),
        brew,
        plan_brew,
        Actor.ACTS,
        msg("{actor} brews {label}"),
        lambda state, actor: [{}] if rank_of(actor, "alchemy") else [],
    ),
    Action(
        Word("dose", "доза", ("напоить",)),
        _TOPIC,
        msg("Give someone a dose of a brew"),
        (WHO, _BREW.leading(), VS, MOD),
        give_dose,
        plan_dose,
        variants=lambda state, actor: [{"label": label} for label in _brews(state, actor)],
    ),
)
