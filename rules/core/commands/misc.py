"""Loose rolls, notes, house rules, and the action that resolves nothing."""

from collections.abc import Callable, Mapping
from typing import Any

from attrs import field, frozen

from rules.core.mechanics.amounts import score_of
from rules.core.model.command import Args, Command
from rules.core.model.events import Noted, Rolled, RuleSet
from rules.core.model.labels import TEXT_LABEL
from rules.core.model.state import State
from rules.core.protocol.action import Action, Actor
from rules.core.protocol.keys import HouseRule
from rules.core.protocol.plan import Plan
from rules.core.protocol.system import system_of
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import DICE, MOD, ROLL, TABLE
from rules.core.syntax.numbers import SpacedDiceText
from rules.core.syntax.param import Param, Params, Scope
from rules.core.syntax.tokens import Token
from rules.core.syntax.words import Choice, FreeText, RestOfLine
from rules.dice.typed_faces import ROLL_SLOT
from rules.text import Refusal, Word, msg

# What an action that resolves nothing costs.
ActPrice = Callable[[State, Command], float]

ACT = Word("act", "действие")
RULE = Word("rule", "правило")
DEED_TEXT = FreeText(Word("text", "текст"), msg("what the actor does"), title=msg("Does what")).leading()
NOTE_TEXT = RestOfLine(
    Word("text", "текст"), msg("anything; the players never see it"), title=msg("Text")
).leading()
RULE_NAME = Choice(Word("name", "имя"), msg("a house rule"), title=msg("Rule")).leading()


@frozen(eq=False)
class RuleValue(Param[int | str]):
    """It is of the kind that the rule just named gives."""

    house_rules: Mapping[str, HouseRule[Any]] = field(factory=dict)

    def settled(self, args: Args) -> Param[Any]:
        return self.house_rules[args[RULE_NAME.id]].param if RULE_NAME.id in args else self

    def read(self, token: Token, scope: Scope) -> int | str:
        raise Refusal(msg("Name the rule first."))


RULE_VALUE = RuleValue(Word("value", "значение"), msg("its new value"), title=msg("Value")).leading()


def plan_roll(state: State, command: Command) -> Plan:
    return Plan(dice=DICE.dice(command).plus(MOD.get(command, 0)))


def roll(tx: Transaction, command: Command, plan: Plan) -> None:
    assert plan.dice is not None
    # Asking the tracker to roll is the whole command, so these dice are never real ones.
    draw = tx.roller.draw(plan.dice, ROLL_SLOT, "loose", None) if plan.dice.rolls else None
    tx.emit(Rolled("loose", score_of(plan.dice, draw)))


def note(tx: Transaction, command: Command, plan: Plan) -> None:
    tx.emit(Noted(NOTE_TEXT.of(command)))


def set_rule(tx: Transaction, command: Command, plan: Plan) -> None:
    rule = system_of(tx.state).house_rules[RULE_NAME.of(command)]
    if rule.before_start_only and tx.state.fight.round:
        raise Refusal(
            msg("The rule “{rule}” cannot change during a fight. “end” it first.", rule=rule.param.word)
        )
    tx.emit(RuleSet(rule.param.id, RULE_VALUE.of(command)))


def act_row(price: ActPrice, acting: Params) -> Action:
    return Action(
        ACT,
        TABLE,
        msg("Do something that needs no roll"),
        (DEED_TEXT, *acting),
        title=msg("Something else"),
        plan=lambda state, command: Plan(price(state, command), TEXT_LABEL.of(DEED_TEXT.of(command))),
        actor=Actor.ACTS,
        deed=msg("{actor}: {label}"),
    )


def rows(house_rules: Mapping[str, HouseRule[Any]]) -> tuple[Action, ...]:
    dice = SpacedDiceText(DICE.word, DICE.hint, title=DICE.title).leading()
    name = RULE_NAME.but(choices=tuple(rule.param.word for rule in house_rules.values()))
    return (
        Action(
            Word("roll", "бросок"),
            TABLE,
            msg("Roll any dice"),
            (dice, ROLL, MOD),
            plan=plan_roll,
            handler=roll,
        ),
        Action(Word("note", "заметка"), TABLE, msg("Write a note in the log"), (NOTE_TEXT,), handler=note),
        Action(
            RULE,
            TABLE,
            msg("Set a house rule"),
            (name, RULE_VALUE.but(house_rules=house_rules)),
            handler=set_rule,
        ),
    )
