"""The commands `roll`, `note` and `act`, which change nothing on any sheet."""

from collections.abc import Callable

from rules.core.mechanics.amounts import score_of
from rules.core.model.command import Command
from rules.core.model.entries import ACT
from rules.core.model.events import Noted, Rolled
from rules.core.model.labels import TEXT_LABEL
from rules.core.model.state import State
from rules.core.protocol.action import Action, Actor
from rules.core.protocol.plan import Plan
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import DICE, MOD, ROLL, TABLE
from rules.core.syntax.numbers import SpacedDiceText
from rules.core.syntax.param import Params
from rules.core.syntax.words import FreeText, RestOfLine
from rules.dice.typed_faces import ROLL_SLOT
from rules.text import Word, msg

# What an action that resolves nothing costs.
ActPrice = Callable[[State, Command], float]

DEED_TEXT = FreeText(Word("text", "текст"), msg("what the actor does"), title=msg("Does what")).leading()
NOTE_TEXT = RestOfLine(
    Word("text", "текст"), msg("anything; the players never see it"), title=msg("Text")
).leading()


def plan_roll(state: State, command: Command) -> Plan:
    return Plan(dice=DICE.dice(command).plus(MOD.get(command, 0)))


def roll(tx: Transaction, command: Command, plan: Plan) -> None:
    assert plan.dice is not None
    # Asking the tracker to roll is the whole command, so these dice are never real ones.
    draw = tx.roller.draw(plan.dice, ROLL_SLOT, "loose", None) if plan.dice.rolls else None
    tx.emit(Rolled("loose", score_of(plan.dice, draw)))


def note(tx: Transaction, command: Command, plan: Plan) -> None:
    tx.emit(Noted(NOTE_TEXT.of(command)))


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


_LOOSE_DICE = SpacedDiceText(DICE.word, DICE.hint, title=DICE.title).leading()
ROWS = (
    Action(
        Word("roll", "бросок"),
        TABLE,
        msg("Roll any dice"),
        (_LOOSE_DICE, ROLL, MOD),
        plan=plan_roll,
        handler=roll,
    ),
    Action(Word("note", "заметка"), TABLE, msg("Write a note in the log"), (NOTE_TEXT,), handler=note),
)
