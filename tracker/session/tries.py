"""Working out what a try's commands would leave, on a copy of the history that nothing writes down."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from attrs import evolve

from rules import limits
from rules.core.analysis.forecast import require_forecast, teams_of
from rules.core.analysis.sweep import Try
from rules.core.model.combatant import PARTY
from rules.core.model.state import State
from rules.core.syntax.tokens import without_quoted
from rules.text import Refusal, msg
from tracker.history.records import Reseeded
from tracker.language import grammar
from tracker.language.parser import parse
from tracker.session.answers import AmendmentAnswer, MoveAnswer, StepAnswer
from tracker.session.context import Context
from tracker.session.verbs import answer_to

_INTO_THE_PAST = {one.id for one in grammar.SESSION_VERBS if one.topic is grammar.HISTORY}
_SWEEP = re.compile(r"\{(?:\s*(-?[0-9]{1,18})\s*\.\.\s*(-?[0-9]{1,18})\s*|[^{},]*,[^{}]*)\}")


def tries_of(context: Context, state: State, lines: Iterable[str]) -> tuple[Try, ...]:
    """Make a try of each line, or of each value of its sweep. They start from `state`."""
    expanded: list[tuple[str, str]] = []
    for line in lines:
        expanded += _expanded(context, state, line)
        limits.check_tries(len(expanded))
    if expanded and PARTY.id not in teams_of(state):
        raise Refusal(msg("A try compares the party's chances, so someone needs side=party."))
    return tuple(_try(context, state, *one) for one in expanded)


def state_after(context: Context, state: State, commands: Sequence[str]) -> State:
    """Run the commands on scratch dice, so that a try does not give the next real roll away."""
    history, is_supposed = context.history.scratch_copy(state), state is not context.history.state
    history.apply(Reseeded(0))
    context = evolve(context, history=history)
    for command in commands:
        try:
            parsed = parse(history.state, command)
            if is_supposed and parsed.verb in _INTO_THE_PAST:
                raise Refusal(msg("With the party of another encounter, a try cannot change past steps."))
            answer = answer_to(context, parsed)
            if not isinstance(answer, StepAnswer | MoveAnswer | AmendmentAnswer):
                raise Refusal(msg("It does not change the encounter."))
        except Refusal as refusal:
            raise _refused(command, refusal) from None
        if answer.record:
            history.apply(answer.record)
    return history.state


def _try(context: Context, state: State, line: str, value: str) -> Try:
    if not (commands := tuple(filter(None, _split(line, ";")))):
        raise Refusal(msg("Type what to try, such as “set @foes hp=12”."))
    after = state_after(context, state, commands)
    try:
        require_forecast(after)
    except Refusal as refusal:
        raise _refused(line, refusal) from None
    return Try(commands, value, after)


def _refused(command: str, refusal: Refusal) -> Refusal:
    return Refusal(msg("Cannot try “{command}”. {reason}", command=command, reason=refusal.reason))


def _expanded(context: Context, state: State, line: str) -> list[tuple[str, str]]:
    """Give the line with each value of its sweep put in, and that value."""
    limits.check_line(line)
    sweeps = list(_SWEEP.finditer(without_quoted(line)))
    if not sweeps and (sweeps := list(_SWEEP.finditer(line))):
        # Braces in quotes are text where text can stand, as in a note. In a formula they can only be a sweep.
        with suppress(Refusal):
            state_after(context, state, list(filter(None, _split(line, ";"))))
            sweeps = []
    if len(sweeps) > 1:
        raise _refused(line, Refusal(msg("A try can sweep only one value.")))
    if not sweeps:
        return [(line, "")]
    start, end = sweeps[0].span()
    if sweeps[0][1]:
        first, last = map(int, sweeps[0].groups())
        limits.check_tries(abs(last - first) + 1)
        values: Iterable[str] = map(
            str, range(first, last + 1) if first <= last else range(first, last - 1, -1)
        )
    else:
        values = _split(line[start + 1 : end - 1], ",")
    return [(line[:start] + value + line[end:], value) for value in values]


def _split(text: str, separator: str) -> Iterator[str]:
    """Split outside quotes and brackets, since a formula has the same signs between its arguments."""
    bare, found = without_quoted(text), 1
    while found:
        bare, found = re.subn(r"\([^()]*\)", lambda inner: "_" * len(inner[0]), bare)
    start = 0
    for piece in bare.split(separator):
        yield text[start : start + len(piece)].strip()
        start += len(piece) + 1
