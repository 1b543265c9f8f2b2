"""Poisons and potions: brewing them, and what a dose does."""

from collections import Counter
from collections.abc import Iterable
from functools import partial
from typing import ClassVar

from attrs import evolve, frozen

from rules import limits
from rules.core.commands.health import require_alive
from rules.core.engine.resolve import face_of, roll_plan
from rules.core.mechanics.health import impact
from rules.core.model.combatant import Combatant
from rules.core.model.command import Command
from rules.core.model.definitions import Definitions
from rules.core.model.entries import Condition, Preparation
from rules.core.model.events import Checked, Reported, Stocked, Term
from rules.core.model.labels import TEXT_LABEL, LabelKind
from rules.core.model.state import State
from rules.core.protocol.action import Action, Actor
from rules.core.protocol.plan import Bookkeeping, Damage, Effect, Healing, Outcome, Plan
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import FORCE, LABEL, MOD, ROLL, ROLLING, VS, WHO, forbid
from rules.core.syntax.numbers import Number
from rules.core.syntax.param import Scope
from rules.core.syntax.words import Choice, Flag
from rules.dice.notation import divide_up, fixed
from rules.pentad import house
from rules.pentad.absorption import POISON
from rules.pentad.attributes import ATTRIBUTE_WORDS, ATTRIBUTES_BY_ID, METABOLISM, THINKING, spend_points
from rules.pentad.rolls import action_check, action_roll, save
from rules.pentad.skills import ALCHEMY, FORTITUDE_SKILL, rank_of
from rules.pentad.turn import ACTING, disturb, price
from rules.text import Refusal, Text, Word, listing, msg, word_for

HOURS_PER_DAY = 24
DOSE_LABEL = LabelKind("dose")
ABSORBED_LABEL = LabelKind("absorbed")


def _ingredient(word: Word, hint: Text, title: Text) -> Number:
    return Number(word, hint, 0, limits.FIGURE, title=title, required=True, for_players=True)


POTENCY = _ingredient(Word("potency", "сила"), msg("the damage or healing that it does"), msg("Potency"))
PROPERTY = _ingredient(
    Word("property", "особенность"), msg("what its special property adds to the difficulty"), msg("Property")
)
COMPONENT = _ingredient(
    Word("component", "компонент"), msg("the strength of its material component"), msg("Component")
)
DAYS = Flag(
    Word("days", "дни", ("дней",), prose="действует днями"),
    msg("it lasts days, not hours"),
    title=msg("Lasts days"),
    for_players=True,
)
NEGATES = Flag(
    Word("negates", "отменяется", ("исключается",), prose="отменяется проверкой"),
    msg("a successful check cancels it, and does not just halve it"),
    title=msg("A save cancels it"),
    for_players=True,
)
DRAINS = Choice(
    Word("drains", "истощает"),
    msg("the attribute that it spends in place of hit points"),
    ATTRIBUTE_WORDS,
    title=msg("Drains"),
    for_players=True,
)
HEALS = Flag(
    Word("heals", "лечит"),
    msg("it is a healing potion"),
    title=msg("Heals"),
    excludes=(DRAINS, NEGATES),
    for_players=True,
)
LASTS = Flag(
    Word("lasts", "длится"),
    msg("a healing potion stays as a condition, as a poison does"),
    title=msg("A lasting potion"),
    needs=(HEALS,),
    for_players=True,
)
DOSES = Number(
    Word("doses", "доз", ("дозы",)),
    msg("how many doses it makes; uncounted if left out"),
    1,
    title=msg("Doses"),
    for_players=True,
)


@frozen
class Brew(Preparation):
    tag: ClassVar[str] = "brew"

    potency: int
    resist: int
    hours: int
    negates: bool = False
    heals: bool = False
    drains: str | None = None
    # How many are left, if they are counted.
    doses: int | None = None
    # How many were taken during each stay of the party, so that a reunion counts every dose once.
    taken: tuple[tuple[str, int], ...] = ()

    def less_a_dose(self, stay: str) -> "Brew":
        taken = Counter(dict(self.taken)) + Counter([stay])
        return evolve(self, doses=(self.doses or 0) - 1, taken=tuple(sorted(taken.items())))

    def reunited_with(self, other: Preparation) -> Preparation:
        if not isinstance(other, Brew) or evolve(self, doses=other.doses, taken=other.taken) != other:
            return super().reunited_with(other)
        if self.doses is None or other.doses is None:
            return self
        ours, theirs = Counter(dict(self.taken)), Counter(dict(other.taken))
        made, taken = min(self.doses + ours.total(), other.doses + theirs.total()), ours | theirs
        return evolve(self, doses=max(0, made - taken.total()), taken=tuple(sorted(taken.items())))

    @property
    def is_potion(self) -> bool:
        return self.heals

    def traits(self) -> list[Text]:
        flags = [flag.word.in_prose for flag, has in ((HEALS, self.heals), (NEGATES, self.negates)) if has]
        drains = msg("drains {field}", field=word_for(self.drains, ATTRIBUTE_WORDS)) if self.drains else ""
        return [msg("potency {value}", value=self.potency), *flags, drains]

    def describe(self, definitions: Definitions) -> Text:
        doses = "" if self.doses is None else msg("doses left: {value}", value=self.doses)
        return listing([self.label, *self.traits(), doses])


def _brews(state: State, who: Combatant | None) -> Iterable[str]:
    return [brew.label for brew in state.stocked(Brew)]


BREW = Choice(LABEL.word, msg("something that was brewed"), title=msg("Brew"), known=_brews)


def plan_brew(state: State, command: Command) -> Plan:
    difficulty = (POTENCY.id, POTENCY.of(command)), (PROPERTY.id, PROPERTY.of(command))
    check = action_check(state, command, action_roll(state, command, ALCHEMY.id), *difficulty)
    return Plan(price(state, command), TEXT_LABEL.of(LABEL.of(command)), check=check)


def brew(tx: Transaction, command: Command, plan: Plan) -> None:
    def bottle(checked: Checked) -> None:
        if not checked.success:
            return
        brewer, strength = tx.who(checked.who), COMPONENT.of(command) + face_of(checked)
        lasts = not HEALS.of(command) or LASTS.of(command) or DAYS.of(command)
        made = Brew(
            LABEL.of(command),
            POTENCY.of(command),
            resist=strength + THINKING.of(brewer),
            hours=strength * (HOURS_PER_DAY if DAYS.of(command) else 1) if lasts else 0,
            negates=NEGATES.of(command),
            heals=HEALS.of(command),
            drains=DRAINS.get(command),
            doses=DOSES.get(command),
            by_party=brewer.in_party,
            batch=old.batch + 1 if (old := tx.state.find(Brew, LABEL.of(command))) else 0,
        )
        tx.emit(Stocked(made))
        limits.check_stock(len(tx.state.stock))
        tx.emit(Reported("resist", made.resist))
        tx.emit(Reported("hours", made.hours))

    roll_plan(tx, plan, bottle)


def plan_dose(state: State, command: Command) -> Plan:
    victim, dose = WHO.one(state, command), state.find(Brew, BREW.of(command))
    if dose is None:
        raise Refusal(msg("Nobody has brewed “{label}”.", label=BREW.of(command)))
    if dose.doses == 0:
        forbid(command, msg("No dose of “{label}” is left.", label=dose.label), msg("used up"))
    if dose.heals:
        require_alive(command, victim)
    return Plan(target=victim.id, effects=(_dose_effect(state, victim, dose, (MOD.id, MOD.get(command, 0))),))


def _needs_no_check(scope: Scope) -> Text | None:
    dose = scope.state.find(Brew, scope.args[BREW.id])
    is_sure = dose and dose.heals and house.POTIONS.holds(scope.state, house.SURE)
    return msg("A potion works without a check.") if is_sure else None


def coating_effect(state: State, victim: Combatant, label: str) -> Effect | None:
    """Plan the dose that a coated weapon gives with a wound, or None if the brew has run out."""
    if (coating := _in_stock(state, label)) is None:
        return None
    return evolve(_dose_effect(state, victim, coating), is_left=lambda now: _in_stock(now, label) is not None)


def _in_stock(state: State, label: str) -> Brew | None:
    found = state.find(Brew, label)
    return found if found and found.doses != 0 else None


def _dose_effect(state: State, victim: Combatant, dose: Brew, *terms: Term) -> Effect:
    check = save(state, victim, FORTITUDE_SKILL.id, dose.resist, *terms)
    counted = (Bookkeeping(partial(_take_a_dose, dose.label)),) if dose.doses else ()
    told = Reported(DOSE_LABEL.of(dose.label), dose.potency, victim.id)
    if not dose.heals:
        full, resisted = (_poisoning(victim, dose, resisted=escaped) for escaped in (False, True))
        return Effect(victim.id, (*full, *counted), check, (*resisted, *counted), announcement=told)
    stays = _staying(victim, dose) if dose.hours else ()
    # A potion is taken in, not avoided, so it is the check's success that lets it land.
    return Effect(
        victim.id,
        (Healing(fixed(dose.potency)), *stays, *counted),
        evolve(check, kind="check"),
        (Healing(fixed(dose.potency // 2)), *stays, *counted),
        undefended=house.POTIONS.holds(state, house.SURE),
        announcement=told,
    )


def _poisoning(victim: Combatant, dose: Brew, *, resisted: bool) -> tuple[Outcome, ...]:
    spared = 0 if not resisted else dose.potency if dose.negates else divide_up(dose.potency, 2)
    damage = Damage(fixed(dose.potency), soak=(("resisted", spared),), type=POISON.id)
    harm = Bookkeeping(partial(_drain, victim.id, damage, dose.drains)) if dose.drains else damage
    return harm, *_staying(victim, dose, resisted=resisted)


def _staying(victim: Combatant, dose: Brew, *, resisted: bool = False) -> tuple[Outcome, ...]:
    divisor = max(1, METABOLISM.of(victim)) * (2 if resisted else 1)
    hours = 0 if resisted and dose.negates else divide_up(dose.hours, divisor)
    return (
        Bookkeeping(lambda tx: tx.emit(Reported("hours", hours))),
        *([Condition(dose.label, hours=hours)] if hours else []),
    )


def _drain(victim: int, damage: Damage, attribute: str, tx: Transaction) -> None:
    drained, absorbed, _ = impact(tx.state, tx.who(victim), damage, damage.dice.constant)
    for reason, taken in absorbed:
        tx.emit(Reported(ABSORBED_LABEL.of(reason), taken))
    if drained:
        spend_points(tx, victim, ATTRIBUTES_BY_ID[attribute], drained, drained=True)
        disturb(tx, victim)


def _take_a_dose(label: str, tx: Transaction) -> None:
    if (dose := tx.state.find(Brew, label)) and dose.doses:
        tx.emit(Stocked(dose.less_a_dose(_stay(tx.state)), quiet=True))
        tx.emit(Reported("doses", dose.doses - 1))


def _stay(state: State) -> str:
    """Name this encounter among those of a campaign, by the hero who has been brought the most times."""
    heroes = (who for who in state.combatants.values() if who.in_party)
    moves, name = max(((state.moves_of(who), who.name) for who in heroes), default=(0, ""))
    return f"{moves} {name}"


_TOPIC = msg("Alchemy")
ROWS = (
    Action(
        Word("brew", "сварить", prose="варка"),
        _TOPIC,
        msg("Brew a poison or a potion"),
        (LABEL, POTENCY, PROPERTY, COMPONENT, DAYS, NEGATES, HEALS, LASTS, DRAINS, DOSES, *ROLLING, *ACTING),
        title=msg("Brew something"),
        plan=plan_brew,
        handler=brew,
        actor=Actor.ACTS,
        deed=msg("{actor} brews {label}"),
        variants=lambda state, actor, target: [{}] if rank_of(actor, ALCHEMY.id) else [],
    ),
    Action(
        Word("dose", "доза", ("напоить",)),
        _TOPIC,
        msg("Give someone a dose of a brew"),
        (
            WHO,
            BREW.leading(),
            VS.but(title=ROLL.title, for_players=True),
            MOD.but(pointless=_needs_no_check),
            FORCE,
        ),
        title=msg("Dose"),
        plan=plan_dose,
        for_players=True,
        variants=lambda state, actor, target: [
            BREW.to(one.label) for one in state.stocked(Brew) if one.doses != 0
        ],
    ),
)
