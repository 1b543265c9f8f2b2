"""Loose rolls, notes, house rules, and the action that resolves nothing."""

from collections.abc import Mapping

from attrs import evolve

from rules.core.engine.resolve import score_of
from rules.core.model.command import Command
from rules.core.model.events import Noted, Rolled, RuleSet
from rules.core.model.state import PARTY, State
from rules.core.protocol.action import Action, Actor, HouseRule, Kind, Param, Planner
from rules.core.protocol.plan import Plan
from rules.core.protocol.system import system_of
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import DICE, MOD, ROLL, TABLE, choice
from rules.dice import roller
from rules.dice.notation import parse_dice
from rules.text import Refusal, Word, msg

DICE_RULE = HouseRule(
    choice(
        Word("dice", "кубики"),
        msg("Whose dice are real: the tracker asks for those, and rolls the rest."),
        Word("auto", "авто"),
        PARTY,
        Word("all", "все"),
    ),
    "auto",
)


def plan_roll(state: State, command: Command) -> Plan:
    dice = parse_dice(command.args["dice"])
    return Plan(dice=evolve(dice, constant=dice.constant + command.args.get("mod", 0)))


def roll(tx: Transaction, command: Command, plan: Plan) -> None:
    assert plan.dice is not None
    # Asking the tracker to roll is the whole command, so these dice are never real ones.
    draw = tx.roller.draw(plan.dice, roller.ROLL, "loose", None) if plan.dice.pools else None
    tx.emit(Rolled("loose", score_of(plan.dice, draw)))


def note(tx: Transaction, command: Command, plan: Plan) -> None:
    tx.emit(Noted(command.args["text"]))


def set_rule(tx: Transaction, command: Command, plan: Plan) -> None:
    rule = system_of(tx.state).house_rules[command.args["name"]]
    if rule.before_start_only and tx.state.fight.round:
        raise Refusal(
            msg("The rule “{rule}” cannot change during a fight. “end” it first.", rule=rule.param.word)
        )
    tx.emit(RuleSet(rule.param.id, command.args["value"]))


def no_effect(tx: Transaction, command: Command, plan: Plan) -> None:
    """The handler of an action that is nothing but its cost and its line in the log."""


def act_row(plan: Planner, acting: tuple[Param, ...]) -> Action:
    text = Param(Word("text", "текст"), Kind.TEXT, msg("what the actor does")).leading()
    return Action(
        Word("act", "действие"),
        TABLE,
        msg("Do something that needs no roll"),
        (text, *acting),
        no_effect,
        plan,
        Actor.ACTS,
        msg("{actor}: {label}"),
    )


def rows(rules: Mapping[str, HouseRule]) -> tuple[Action, ...]:
    text = Param(Word("text", "текст"), Kind.LINE, msg("anything; the players never see it")).leading()
    name = choice(Word("name", "имя"), msg("a house rule"), *(rule.param.word for rule in rules.values()))
    value = Param(Word("value", "значение"), Kind.SETTING, msg("its new value"))
    return (
        Action(Word("roll", "бросок"), TABLE, msg("Roll any dice"), (DICE, ROLL, MOD), roll, plan_roll),
        Action(Word("note", "заметка"), TABLE, msg("Write a note in the log"), (text,), note),
        Action(
            Word("rule", "правило"),
            TABLE,
            msg("Set a house rule"),
            (name.leading(), value.leading()),
            set_rule,
        ),
    )
