"""Every verb of the language: a system's actions, and the verbs that work on history or only ask."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from rules.core.commands.roster import FILE
from rules.core.model.state import State
from rules.core.protocol.action import Kind, Param, Signature
from rules.core.protocol.system import System, system_of
from rules.core.syntax.common import FORCE, GROUP, ROSTER, TABLE, flag, number
from rules.core.syntax.suggestions import by_spelling
from rules.text import Word, msg

HISTORY = msg("History")

_STEP = number(Word("step", "шаг"), msg("a step's number, as in the log")).leading()
_COMMAND = Param(Word("command", "команда"), Kind.COMMAND, msg("a command")).leading()
_COUNT = Word("count", "сколько")
_HOW_FAR = Param(
    _COUNT,
    Kind.NUMBER,
    msg("how many steps, or the whole turn or round"),
    positional=True,
    low=1,
    choices=(Word("turn", "ход"), Word("round", "раунд")),
)
_HOW_MANY = number(_COUNT, msg("how many steps"), low=1).leading(required=False)
_FRESH = flag(Word("fresh", "свежий"), msg("leave out wounds, and being hidden or in reserve"))
_BRANCH = number(Word("branch", "ветка"), msg("a branch's number"), low=1).leading()

OWN_VERBS = (
    Signature(
        Word("export", "экспорт"), ROSTER, msg("Write sheets to a roster file"), (GROUP, FILE, _FRESH, FORCE)
    ),
    Signature(
        Word("odds", "шансы"), TABLE, msg("Show a command's exact odds, changing nothing"), (_COMMAND,)
    ),
    Signature(Word("undo", "отмена", ("отменить",)), HISTORY, msg("Go back"), (_HOW_FAR,)),
    Signature(Word("redo", "повтор", ("вернуть",)), HISTORY, msg("Go forward again"), (_HOW_MANY,)),
    Signature(Word("goto", "перейти"), HISTORY, msg("Go to just after a step"), (_STEP,)),
    Signature(Word("branches", "ветки"), HISTORY, msg("List the lines of play"), ()),
    Signature(
        Word("switch", "ветка", ("переключить",)), HISTORY, msg("Go to the end of a branch"), (_BRANCH,)
    ),
    Signature(
        Word("amend", "исправить"),
        HISTORY,
        msg("Replace a past step, and decide the later ones again"),
        (_STEP, _COMMAND),
    ),
    Signature(
        Word("drop", "выбросить"),
        HISTORY,
        msg("Take out a past step, and decide the later ones again"),
        (_STEP,),
    ),
)


@cache
def signatures(system: System) -> Mapping[str, Signature]:
    """By English id."""
    return {**system.actions, **{signature.word.id: signature for signature in OWN_VERBS}}


@cache
def verbs(system: System) -> Mapping[str, Word]:
    """By every spelling, folded."""
    return by_spelling(signature.word for signature in signatures(system).values())


def settled(state: State, param: Param, args: Mapping[str, Any]) -> Param:
    """A house rule's value is of the kind that the rule gives."""
    return (
        system_of(state).house_rules[args["name"]].param
        if param.kind is Kind.SETTING and "name" in args
        else param
    )


def by_topic(system: System) -> list[list[Signature]]:
    """Grouped by topic, in the table's order."""
    topics: dict[str, list[Signature]] = {}
    for signature in signatures(system).values():
        topics.setdefault(signature.topic.id, []).append(signature)
    return list(topics.values())
