"""Damage, healing and conditions, as the game master hands them out."""

from collections.abc import Iterable

from attrs import evolve

from rules import limits
from rules.core.engine.resolve import roll_amount, score_of
from rules.core.mechanics.conditions import end_condition
from rules.core.mechanics.health import deal, heal
from rules.core.model.command import Command
from rules.core.model.entries import Condition
from rules.core.model.events import ConditionSet, TempSet
from rules.core.model.state import Combatant, State
from rules.core.protocol.action import Action, Kind, Param, always_offered
from rules.core.protocol.plan import Blow, Plan
from rules.core.protocol.system import Vocabulary, system_of
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import DMG, GROUP, HEALTH, MOD, choice, number
from rules.dice import roller
from rules.dice.notation import parse_dice, require_amount
from rules.text import Refusal, Word, msg, word_for


def plan_amount(state: State, command: Command) -> Plan:
    require_amount(command.args["amount"])
    dice = parse_dice(command.args["amount"])
    group = state.group(command)
    # Each of several targets fares differently, so only the dice themselves have odds.
    if command.verb != "damage" or len(group) > 1:
        return Plan(dice=dice)
    return Plan(target=group[0].id, blow=_blow(command, group[0]))


def _blow(command: Command, target: Combatant) -> Blow:
    return Blow(target.id, parse_dice(command.args["amount"]), type=command.args.get("type", ""))


def damage(tx: Transaction, command: Command, plan: Plan) -> None:
    """The dice are rolled once, and each target absorbs what it can of that."""
    dice = parse_dice(command.args["amount"])
    score = score_of(dice, tx.draw(dice, roller.DMG, "damage", None) if dice.pools else None)
    for who in tx.state.group(command):
        deal(tx, _blow(command, who), score)


def restore(tx: Transaction, command: Command, plan: Plan) -> None:
    assert plan.dice is not None
    amount = roll_amount(tx, plan.dice, roller.DMG, "amount")
    for who in tx.state.group(command):
        if command.verb == "heal":
            heal(tx, who.id, amount)
        else:
            tx.emit(TempSet(who.id, max(who.temp, amount)))


def give_condition(tx: Transaction, command: Command, plan: Plan) -> None:
    args = command.args
    if "rounds" not in args and ("of" in args or "until" in args):
        raise Refusal(msg("of= and until= time a condition that has a length. Give its rounds too."))
    if "dot" in args:
        require_amount(args["dot"])
    condition = Condition(
        args["label"],
        rounds=args.get("rounds"),
        mod=args.get("mod", 0),
        dot=args.get("dot"),
        of=tx.who(args["of"]).id if "of" in args else None,
        until_start=args.get("until") == "start",
        secret="secret" in args,
    )
    for who in tx.state.group(command):
        limits.check_entries(len(who.conditions) + 1)
        end_condition(tx, who.id, condition.label, quiet=True)
        tx.emit(ConditionSet(who.id, condition))


def lift_condition(tx: Transaction, command: Command, plan: Plan) -> None:
    group, label = tx.state.group(command), command.args["label"]
    if not any(who.condition(label) for who in group):
        told = word_for(label, system_of(tx.state).vocabulary.conditions)
        raise group[0].lacks(told)
    for who in group:
        end_condition(tx, who.id, label)


def _conditions_in_use(state: State, who: Combatant | None) -> Iterable[str]:
    bearers = (*([who] if who else []), *state.combatants.values())
    return dict.fromkeys(condition.label for bearer in bearers for condition in bearer.conditions)


_COMMON_CONDITIONS = (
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
)
_AMOUNT = Param(Word("amount", "сколько"), Kind.DICE, msg("a number or dice, such as 2d6+1")).leading()
_AMOUNT_FACES = evolve(DMG, hint=msg("what the dice came to"))
_LENGTH = (
    number(Word("rounds", "раундов"), msg("how many rounds; until removed if left out"), low=1).leading(
        required=False
    ),
    evolve(MOD, hint=msg("added to the bearer's rolls")),
    Param(Word("dot", "за-ход", ("дот",)), Kind.DICE, msg("damage at the start of the bearer's turn")),
    Param(Word("of", "чьих", ("по",)), Kind.WHO, msg("whose turns count, if not the bearer's")),
    choice(
        Word("until", "до"),
        msg("which end of the last turn ends it"),
        Word("start", "начала", ("начало",)),
        Word("end", "конца", ("конец",)),
    ),
    Param(Word("secret", "тайно", ("тайное",)), Kind.FLAG, msg("the players are not told of it")),
)


def condition_param(read_by_rules: tuple[Word, ...]) -> Param:
    return Param(
        Word("label", "название"),
        Kind.WORD,
        msg("a condition"),
        choices=read_by_rules,
        known=_conditions_in_use,
        open=True,
        suggestions=_COMMON_CONDITIONS,
    )


def damage_type_param(types: tuple[Word, ...]) -> Param:
    """A system that reads no types takes any word, for the log alone."""
    return Param(Word("type", "тип"), Kind.WORD, msg("the type of damage"), choices=types, open=not types)


def rows(vocabulary: Vocabulary) -> tuple[Action, ...]:
    amount = (GROUP, _AMOUNT, _AMOUNT_FACES)
    typed = (GROUP, _AMOUNT, damage_type_param(vocabulary.damage_types), DMG)
    label = condition_param(vocabulary.conditions).leading()
    borne = evolve(label, open=False, suggestions=(), only_in_use=True)
    giving, lifting = (GROUP, label, *_LENGTH), (GROUP, borne)
    in_the_menu = (
        Action(Word("damage", "урон"), HEALTH, msg("Deal damage"), typed, damage, plan_amount),
        Action(Word("heal", "лечить"), HEALTH, msg("Restore hit points"), amount, restore, plan_amount),
        Action(Word("cond", "состояние"), HEALTH, msg("Give a condition"), giving, give_condition),
    )
    uncond = Word("uncond", "снять-состояние", ("развеять",))
    return (
        *(evolve(row, variants=always_offered) for row in in_the_menu),
        Action(uncond, HEALTH, msg("Lift a condition"), lifting, lift_condition),
        Action(
            Word("temp", "временные"), HEALTH, msg("Grant temporary hit points"), amount, restore, plan_amount
        ),
    )
