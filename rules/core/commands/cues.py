"""Setting and removing the game master's reminders."""

from collections.abc import Iterable

from rules import limits
from rules.core.model.combatant import Combatant
from rules.core.model.command import Command
from rules.core.model.entries import Cue
from rules.core.model.events import Stocked, Unstocked
from rules.core.model.state import State
from rules.core.protocol.action import Action
from rules.core.protocol.plan import Plan
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.combatants import Who
from rules.core.syntax.common import TABLE
from rules.core.syntax.numbers import Number
from rules.core.syntax.suggestions import ambiguous, matches
from rules.core.syntax.words import FreeText
from rules.text import Refusal, Word, fold, msg


def _cue_texts(state: State, who: Combatant | None) -> Iterable[str]:
    return dict.fromkeys(cue.text for cue in state.stocked(Cue))


TEXT = FreeText(Word("text", "текст"), msg("what to be reminded of"), title=msg("Reminder")).leading()
ROUND = Number(Word("round", "раунд"), msg("only in this round"), 1, title=msg("In round"))
WHOSE = Who(Word("who", "кто"), msg("as this one's turn comes"), title=msg("On whose turn"))
AT_HP = Number(
    Word("hp", "хп", ("оз",)),
    msg("once, when that one first falls to so many hit points"),
    title=msg("At hit points"),
    excludes=(ROUND,),
)


def set_cue(tx: Transaction, command: Command, plan: Plan) -> None:
    text, in_round, hp = TEXT.of(command), ROUND.get(command), AT_HP.get(command)
    who = WHOSE.one(tx.state, command).id if WHOSE.given(command) else None
    if hp is not None and who is None:
        raise Refusal(msg("hp= needs who=, to say whose hit points."))
    if in_round is not None and in_round < tx.state.fight.round + (who is None):
        raise Refusal(msg("Round {round} has already begun, so that would never fire.", round=in_round))
    tx.emit(Stocked(Cue(f"{in_round} {who} {hp} {text}", text, in_round, who, hp)))
    limits.check_stock(len(tx.state.stock))


def remove_cue(tx: Transaction, command: Command, plan: Plan) -> None:
    """Remove a reminder. Of several with one text, the last that was set goes."""
    typed = TEXT.of(command)
    found = matches(typed, {fold(cue.text): cue for cue in tx.state.stocked(Cue)})
    if len(found) > 1:
        raise ambiguous(typed, (cue.text for cue in found))
    if not found:
        raise Refusal(msg("There is no cue “{typed}”.", typed=typed))
    tx.emit(Unstocked(found[0]))


CUE = Action(
    Word("cue", "напоминание", ("напомнить",)),
    TABLE,
    msg("Set a reminder, which the players never see"),
    (TEXT, ROUND, WHOSE, AT_HP),
    title=msg("Set a reminder"),
    handler=set_cue,
)
UNCUE = Action(
    Word("uncue", "не-напоминать"),
    TABLE,
    msg("Remove a reminder"),
    (TEXT.but(hint=msg("the reminder, or its first words"), known=_cue_texts),),
    handler=remove_cue,
)
ROWS = (CUE, UNCUE)
