"""Damage, healing and conditions, as the game master hands them out."""

from collections.abc import Iterable

from rules import limits
from rules.core.mechanics.conditions import end_condition
from rules.core.model.combatant import DEAD, Combatant
from rules.core.model.command import Command
from rules.core.model.entries import Condition
from rules.core.model.state import State
from rules.core.protocol.action import Action, always_offered
from rules.core.protocol.plan import Damage, Effect, Healing, Outcome, Plan, Shield
from rules.core.protocol.system import Vocabulary, system_of
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.combatants import Group, Who
from rules.core.syntax.common import DMG, FORCE, GROUP, HEALTH, MOD, forbid
from rules.core.syntax.numbers import DiceText, Number
from rules.core.syntax.words import Choice, Flag
from rules.dice.notation import Dice, require_amount
from rules.text import Refusal, Word, msg, word_for

DAMAGE = Word("damage", "урон")
HEAL = Word("heal", "лечить")
COND = Word("cond", "состояние")
UNCOND = Word("uncond", "снять-состояние", ("развеять",))

AMOUNT = DiceText(
    Word("amount", "сколько"), msg("a number or dice, such as 2d6+1"), title=msg("Amount")
).leading()
# A system that reads no types takes any word, for the log alone.
TYPE = Choice(Word("type", "тип"), msg("the type of damage"), title=msg("Damage type"), open=True)
HALF = Group(
    Word("half", "половина"), msg("those who take only half"), title=msg("Half to"), is_dispensable=True
)
ROUNDS = Number(
    Word("rounds", "раундов"), msg("how many rounds; until removed if left out"), 1, title=msg("Rounds")
)
HOURS = Number(
    Word("hours", "часов"), msg("how many hours it lasts"), 1, limits.NUMBER, title=msg("Hours"), rare=True
)
DOT = DiceText(
    Word("dot", "за-ход", ("дот",)),
    msg("damage at the start of the bearer's turn"),
    title=msg("Damage a turn"),
)
REGEN = DiceText(
    Word("regen", "реген", ("регенерация",)),
    msg("healing at the start of the bearer's turn"),
    title=msg("Healing a turn"),
    rare=True,
)
OF = Who(
    Word("of", "чьих", ("по",)),
    msg("whose turns count, if not the bearer's"),
    title=msg("Whose turns"),
    rare=True,
)
AT_THE_START = Word("start", "начала", ("начало",))
UNTIL = Choice(
    Word("until", "до"),
    msg("which end of the last turn ends it"),
    (AT_THE_START, Word("end", "конца", ("конец",))),
    title=msg("Until the turn's"),
    rare=True,
)
SECRET = Flag(
    Word("secret", "тайно", ("тайное",)), msg("the players are not told of it"), title=msg("Secret")
)
DOSE = Flag(
    Word("dose", "доза"),
    msg("the players know it only as “poison”"),
    title=msg("An unknown poison"),
    rare=True,
)


def _conditions_in_use(state: State, who: Combatant | None) -> Iterable[str]:
    bearers = (*([who] if who else []), *state.combatants.values())
    return dict.fromkeys(condition.label for bearer in bearers for condition in bearer.conditions)


CONDITION = Choice(
    Word("label", "название"),
    msg("a condition"),
    title=msg("Condition"),
    known=_conditions_in_use,
    open=True,
    suggestions=(
        msg("stunned"),
        msg("prone"),
        msg("bleeding"),
        msg("poisoned"),
        msg("frightened"),
        msg("blinded"),
        msg("burning"),
        msg("slowed"),
        msg("dazed"),
        msg("asleep"),
    ),
)


def plan_damage(state: State, command: Command) -> Plan:
    """The dice are rolled once, and each target absorbs what it can of that."""
    dice, halved = _amount(command), HALF.ids(command)
    group = [state.who(who) for who in dict.fromkeys((*GROUP.of(command), *halved))]
    effects = (
        Effect(who.id, (Damage(dice, type=TYPE.get(command, ""), halved=who.id in halved),)) for who in group
    )
    # Each of several targets fares differently, so the dice themselves are what one asks the odds of.
    return Plan(effects=tuple(effects), dice=dice if len(group) > 1 else None)


def plan_heal(state: State, command: Command) -> Plan:
    for who in GROUP.among(state, command):
        require_alive(command, who)
    return _for_each(state, command, Healing(_amount(command)), _amount(command))


def plan_temp(state: State, command: Command) -> Plan:
    return _for_each(state, command, Shield(_amount(command)), _amount(command))


def plan_condition(state: State, command: Command) -> Plan:
    if not ROUNDS.given(command) and (OF.given(command) or UNTIL.given(command)):
        raise Refusal(msg("of= and until= time a condition that has a length. Give its rounds too."))
    for amount in filter(None, (DOT.get(command), REGEN.get(command))):
        require_amount(amount)
    timer = OF.one(state, command) if OF.given(command) else None
    condition = Condition(
        CONDITION.of(command),
        ROUNDS.get(command),
        HOURS.get(command),
        MOD.get(command, 0),
        DOT.get(command),
        of=timer.id if timer and not timer.out else None,
        until_start=UNTIL.holds(command, AT_THE_START),
        secret=SECRET.of(command),
        regen=REGEN.get(command),
        dose=DOSE.of(command),
    )
    return _for_each(state, command, condition)


def condition_command(condition: Condition) -> Command:
    """The `cond` that gives this condition again, timed by its bearer's turns."""
    args = CONDITION.to(condition.label) | SECRET.to(condition.secret) | DOSE.to(condition.dose)
    for number, value in ((ROUNDS, condition.rounds), (HOURS, condition.hours), (MOD, condition.mod)):
        args |= number.to(value) if value else {}
    for dice, written in ((DOT, condition.dot), (REGEN, condition.regen)):
        args |= dice.to(written) if written else {}
    return Command(COND.id, args | (UNTIL.to(AT_THE_START.id) if condition.until_start else {}))


def lift_condition(tx: Transaction, command: Command, plan: Plan) -> None:
    group, label = GROUP.among(tx.state, command), CONDITION.of(command)
    if not any(who.condition(label) for who in group):
        raise group[0].lacks(word_for(label, system_of(tx.state).vocabulary.conditions))
    for who in group:
        end_condition(tx, who.id, label)


def require_alive(command: Command, patient: Combatant) -> None:
    if patient.out == DEAD.id:
        forbid(command, msg("{name} is dead, and past healing.", name=patient.name), DEAD)


def type_param(types: tuple[Word, ...]) -> Choice:
    return TYPE.but(choices=types, open=not types)


def _amount(command: Command) -> Dice:
    require_amount(AMOUNT.of(command))
    return AMOUNT.dice(command)


def _for_each(state: State, command: Command, outcome: Outcome, dice: Dice | None = None) -> Plan:
    return Plan(effects=tuple(Effect(who.id, (outcome,)) for who in GROUP.among(state, command)), dice=dice)


def rows(vocabulary: Vocabulary) -> tuple[Action, ...]:
    amount = (GROUP, AMOUNT, DMG.but(hint=msg("what the dice came to"), title=msg("Your dice")))
    label = CONDITION.but(choices=vocabulary.conditions).leading()
    modifier = MOD.but(hint=msg("added to the bearer's rolls"))
    giving = (
        GROUP,
        label,
        ROUNDS.leading(required=False),
        modifier,
        DOT,
        REGEN,
        OF,
        UNTIL,
        HOURS,
        SECRET,
        DOSE,
    )
    return (
        Action(
            DAMAGE,
            HEALTH,
            msg("Deal damage"),
            (GROUP, AMOUNT, type_param(vocabulary.damage_types), HALF, DMG),
            plan=plan_damage,
            variants=always_offered,
        ),
        Action(
            HEAL,
            HEALTH,
            msg("Restore hit points"),
            (*amount, FORCE),
            title=msg("Heal"),
            plan=plan_heal,
            variants=always_offered,
        ),
        Action(COND, HEALTH, msg("Give a condition"), giving, plan=plan_condition, variants=always_offered),
        Action(
            UNCOND,
            HEALTH,
            msg("Lift a condition"),
            (GROUP, label.but(open=False, suggestions=(), only_in_use=True)),
            handler=lift_condition,
        ),
        Action(Word("temp", "временные"), HEALTH, msg("Grant temporary hit points"), amount, plan=plan_temp),
    )
