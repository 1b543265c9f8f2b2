"""Every verb of the language: a system's actions, and the verbs that work on history or only ask."""

from collections.abc import Mapping
from functools import lru_cache

from rules.core.commands.battlefield import FIELD
from rules.core.commands.roster import FILE
from rules.core.protocol.system import System
from rules.core.syntax.combatants import Who
from rules.core.syntax.common import FORCE, GROUP, ROSTER, TABLE, WHO
from rules.core.syntax.numbers import Number
from rules.core.syntax.param import Signature
from rules.core.syntax.suggestions import by_spelling
from rules.core.syntax.words import Flag, InnerCommand, NumberOrChoice
from rules.text import Word, msg

HISTORY = msg("History")

STEP = Number(Word("step", "шаг"), msg("a step's number, as in the log"), title=msg("Step number")).leading()
COMMAND = InnerCommand(Word("command", "команда"), msg("a command"), title=msg("Command")).leading()
HOW_MANY = Number(Word("count", "сколько"), msg("how many steps"), 1, title=msg("How many")).leading(
    required=False
)
HOW_FAR = NumberOrChoice(
    HOW_MANY.word,
    msg("how many steps, or the whole turn or round"),
    (Word("turn", "ход"), Word("round", "раунд")),
    title=msg("How far"),
    low=1,
).leading(required=False)
FRESH = Flag(
    Word("fresh", "свежий"),
    msg("leave out wounds, conditions and all else that play did"),
    title=msg("Fresh"),
)
BRANCH = Number(Word("branch", "ветка"), msg("a branch's number"), 1, title=msg("Branch")).leading()
OTHER = Who(Word("other", "другой"), msg("another combatant"), title=msg("To whom")).leading()

EXPORT = Signature(
    Word("export", "экспорт"), ROSTER, msg("Write sheets to a roster file"), (GROUP, FILE, FRESH, FORCE)
)
ODDS = Signature(
    Word("odds", "шансы"), TABLE, msg("Show a command's exact odds, changing nothing"), (COMMAND,)
)
DISTANCE = Signature(Word("distance", "расстояние"), FIELD, msg("Say how far apart two are"), (WHO, OTHER))
UNDO = Signature(Word("undo", "отмена", ("отменить",)), HISTORY, msg("Go back"), (HOW_FAR,))
REDO = Signature(Word("redo", "повтор", ("вернуть",)), HISTORY, msg("Go forward again"), (HOW_MANY,))
GOTO = Signature(Word("goto", "перейти"), HISTORY, msg("Go to just after a step"), (STEP,))
BRANCHES = Signature(Word("branches", "ветки"), HISTORY, msg("List the lines of play"))
SWITCH = Signature(
    Word("switch", "ветка", ("переключить",)), HISTORY, msg("Go to the end of a branch"), (BRANCH,)
)
AMEND = Signature(
    Word("amend", "исправить"),
    HISTORY,
    msg("Replace a past step, and decide the later ones again"),
    (STEP, COMMAND),
)
DROP = Signature(
    Word("drop", "выбросить"), HISTORY, msg("Take out a past step, and decide the later ones again"), (STEP,)
)
INSERT = Signature(
    Word("insert", "вставить"),
    HISTORY,
    msg("Put a step before a past one, and decide the later ones again"),
    (STEP, COMMAND),
)
SESSION_VERBS = (EXPORT, ODDS, DISTANCE, UNDO, REDO, GOTO, BRANCHES, SWITCH, AMEND, DROP, INSERT)


@lru_cache(maxsize=64)
def signatures(system: System) -> Mapping[str, Signature]:
    """Map the English id of each verb to its row."""
    return {**system.actions, **{signature.id: signature for signature in SESSION_VERBS}}


@lru_cache(maxsize=64)
def verbs(system: System) -> Mapping[str, Word]:
    """Map each spelling of a verb, folded, to its word."""
    return by_spelling(signature.word for signature in signatures(system).values())


def by_topic(system: System) -> list[list[Signature]]:
    """Group the listed verbs by their topic, in the table's order."""
    topics: dict[str, list[Signature]] = {}
    for signature in signatures(system).values():
        if not signature.is_unlisted:
            topics.setdefault(signature.topic.id, []).append(signature)
    return list(topics.values())
