"""Where undo, redo, goto and switch lead."""

from rules.core.model.events import Event, RoundBegan, TurnBegan
from rules.text import Refusal, counted, msg
from tracker.history.records import Move
from tracker.history.tree import History

BEGINNINGS: dict[str, type[Event]] = {"turn": TurnBegan, "round": RoundBegan}


def undo(history: History, how_far: int | str = 1) -> Move:
    if how_far == 1 and history.way_back:
        return Move(history.way_back.branch, history.way_back.step, "return")
    if isinstance(how_far, str):
        step = beginning(history, how_far, history.at, direction=-1)
        if step is None:
            raise Refusal(msg("No turn or round began before this moment."))
        return goto(history, step)
    if not history.at:
        raise Refusal(msg("There is nothing to undo."))
    if how_far > history.at:
        raise Refusal(
            counted("There is only {n} step to undo.", "There are only {n} steps to undo.", history.at)
        )
    return goto(history, history.at - how_far)


def redo(history: History, how_far: int = 1) -> Move:
    if how_far == 1 and history.way_forth:
        return Move(history.way_forth.branch, history.way_forth.step, "switch")
    ahead = len(history.line) - history.at
    if not ahead:
        raise Refusal(msg("There is nothing to redo."))
    if how_far > ahead:
        raise Refusal(counted("There is only {n} step to redo.", "There are only {n} steps to redo.", ahead))
    return goto(history, history.at + how_far)


def goto(history: History, step: int) -> Move:
    require_step(history, step)
    return Move(history.branch.number, step)


def switch(history: History, branch: int) -> Move:
    if branch > len(history.branches):
        raise Refusal(
            msg("There is no branch {asked}; the last is {last}.", asked=branch, last=len(history.branches))
        )
    return Move(branch, history.branches[branch - 1].length, "switch")


def require_step(history: History, step: int) -> None:
    if not 0 <= step <= len(history.line):
        raise Refusal(
            msg("There is no step {asked}; this line ends at {last}.", asked=step, last=len(history.line))
        )


def beginning(history: History, unit: str, start: int, direction: int) -> int | None:
    """Find the nearest step before or after `start` with which a turn or a round began."""
    kind = BEGINNINGS[unit]
    numbers = range(start + 1, len(history.line) + 1) if direction > 0 else range(start - 1, 0, -1)
    return next(
        (n for n in numbers if any(type(event) is kind for event in history.line[n - 1].summary.events)), None
    )
