"""Giving and lifting conditions."""

from collections.abc import Iterable

from attrs import evolve

from rules import limits
from rules.core.commands.health import RESISTANCES, resistance_params
from rules.core.mechanics.conditions import condition_named
from rules.core.mechanics.endings import end_condition
from rules.core.model.combatant import Combatant
from rules.core.model.command import Args, Command
from rules.core.model.definitions import CONDITION_KIND
from rules.core.model.entries import ACT, ENDINGS, MOVE, NO, YES, Condition, Preparation
from rules.core.model.state import State
from rules.core.protocol.action import Action, always_offered
from rules.core.protocol.plan import Effect, Plan
from rules.core.protocol.system import Vocabulary, system_of
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.combatants import HangsOn, Who
from rules.core.syntax.common import GROUP, HEALTH, MOD
from rules.core.syntax.formulas import NamedFormulas
from rules.core.syntax.numbers import DiceText, Number
from rules.core.syntax.param import Params
from rules.core.syntax.words import Choice, ClearableChoices, Flag, FlagOrChoice
from rules.dice.notation import require_amount
from rules.text import Refusal, Word, msg, word_for

COND = Word("cond", "состояние")
UNCOND = Word("uncond", "снять-состояние", ("развеять",))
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
DOSE = FlagOrChoice(
    Word("dose", "доза"),
    msg("the players know it only as “poison”"),
    (YES, NO),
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
    defined=CONDITION_KIND,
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
MODIFIER = MOD.but(hint=msg("added to the bearer's rolls"))
ATTACKED = Number(
    Word("attacked", "атакующим"),
    msg("added to attacks on the bearer"),
    -limits.NUMBER,
    title=msg("To attacks on it"),
    rare=True,
)
ADDS = NamedFormulas(
    Word("adds", "меняет"),
    msg("what it adds to fields, such as speed:-4"),
    title=msg("Changes fields"),
    known=lambda state, who: [one.id for one in system_of(state).fields if not one.hidden],
    only_numbers=True,
    rare=True,
)
FORBIDS = ClearableChoices(
    Word("forbids", "запрещает"),
    msg("the actions that it forbids, or “move” or “act” for all of a kind"),
    (MOVE, ACT),
    title=msg("Forbids"),
    open=True,
    rare=True,
)
ENDS = ClearableChoices(
    Word("ends", "снимает"),
    msg("what lifts it: the bearer's move or action, being hurt, or going down"),
    ENDINGS,
    title=msg("Lifted by"),
    rare=True,
)
WHILE = HangsOn(
    Word("while", "пока"),
    msg("it lasts while that one stands, or with WHO:LABEL while that one keeps that condition"),
    title=msg("Lasts while"),
    rare=True,
)
# What a definition can say of a condition, besides its rounds and the types of damage.
EFFECTS: Params = (MODIFIER, DOT, REGEN, ATTACKED, ADDS, FORBIDS, ENDS, UNTIL, HOURS, SECRET)


def plan_condition(state: State, command: Command) -> Plan:
    for amount in filter(None, (DOT.get(command), REGEN.get(command))):
        require_amount(amount)
    condition = condition_named(state, CONDITION.of(command), command.without(OF.id).args)
    if condition.rounds is None and (OF.given(command) or UNTIL.given(command)):
        raise Refusal(msg("of= and until= time a condition that has a length. Give its rounds too."))
    timer = OF.one(state, command) if OF.given(command) else None
    link = WHILE.link(state, command)
    condition = evolve(condition, of=timer.id if timer and not timer.out else None, link=link)
    if link and link.who in GROUP.of(command) and condition.label == link.label:
        raise Refusal(msg("A condition cannot hang on itself."))
    return Plan(effects=tuple(Effect(who.id, (condition,)) for who in GROUP.among(state, command)))


def condition_command(state: State, condition: Condition) -> Command:
    """The `cond` that gives this condition again, timed by its bearer's turns and hanging on nobody."""
    usual, bare = condition_named(state, condition.label), Condition(condition.label)
    args = CONDITION.to(condition.label) | (UNTIL.to(AT_THE_START.id) if condition.until_start else {})
    for param in (ROUNDS, *EFFECTS, *RESISTANCES):
        value = getattr(condition, param.id, None)
        is_default = value == getattr(usual, param.id, None) == getattr(bare, param.id, None)
        can_be_cleared = param is not ROUNDS and not isinstance(param, Flag | DiceText)
        if not is_default and value is not None and (value or can_be_cleared):
            args |= param.to(value)
    if condition.dose or looks_like_a_dose(state, args):
        args |= DOSE.to((YES if condition.dose else NO).id)
    return Command(COND.id, args)


def looks_like_a_dose(state: State, args: Args) -> bool:
    """Whether a `cond` has only a label and hours, which is how older rosters wrote a dose."""
    has_brews = any(issubclass(kind, Preparation) for kind in system_of(state).entry_kinds)
    return has_brews and args.keys() == {CONDITION.id, HOURS.id}


def lift_condition(tx: Transaction, command: Command, plan: Plan) -> None:
    group, label = GROUP.among(tx.state, command), CONDITION.of(command)
    if not any(who.condition(label) for who in group):
        raise group[0].lacks(word_for(label, system_of(tx.state).vocabulary.conditions))
    for who in group:
        end_condition(tx, who.id, label)


def rows(vocabulary: Vocabulary) -> tuple[Action, ...]:
    label = CONDITION.but(choices=vocabulary.conditions).leading()
    options = (*EFFECTS, OF, DOSE, *resistance_params(vocabulary.damage_types), WHILE)
    return (
        Action(
            COND,
            HEALTH,
            msg("Give a condition"),
            (GROUP, label, ROUNDS.leading(required=False), *options),
            plan=plan_condition,
            variants=always_offered,
        ),
        Action(
            UNCOND,
            HEALTH,
            msg("Lift a condition"),
            (GROUP, label.but(open=False, suggestions=(), only_in_use=True)),
            handler=lift_condition,
        ),
    )
