"""Changing one past step, and deciding the later ones again on top of it."""

from collections.abc import Sequence

from attrs import frozen

from rules.core.model.command import Command
from rules.core.model.state import State
from rules.core.protocol.transaction import NewIds
from rules.dice.roller import DiceRoller, Draw
from rules.dice.typed_faces import Throw
from rules.text import Refusal, Text, msg
from tracker.history.moves import require_step
from tracker.history.records import Amendment
from tracker.history.steps import make_step
from tracker.history.tree import History


@frozen
class Revision:
    """An amendment and what it would lead to. Step numbers are those of the old line."""

    record: Amendment
    # Whether the step was replaced, and not dropped.
    replaced: bool
    state: State
    dropped: dict[int, Text]
    first_rolled: list[tuple[int, Draw]]


def state_before(history: History, number: int) -> State:
    require_step(history, number)
    if number == 0:
        raise Refusal(msg("Steps are numbered from 1."))
    if number > history.at:
        raise Refusal(
            msg("Step {number} has been undone. “redo” or “goto” brings it back first.", number=number)
        )
    return history.state_at(number - 1)


def revise(
    history: History, number: int, replacement: Command | None, throws: Sequence[Throw] | None = None
) -> Revision:
    """Replace step `number`, or drop it if there is no replacement."""
    with history.guard():
        return _revise(history, number, replacement)


def _revise(history: History, number: int, replacement: Command | None) -> Revision:
    state = state_before(history, number)
    counter, first_unused = history.branch.next_draw, history.next_id
    steps, dropped, first_rolled = [], {}, []
    for node in history.line[number - 1 : history.at]:
        old = node.step
        command = replacement if node.number == number else old.command
        if command is None:
            continue
        roller = DiceRoller(history.seed, counter, old.dice, asks=False)
        try:
            step, decision = make_step(state, command, roller, NewIds(first_unused, in_order=old.minted))
        except Refusal as refusal:
            if node.number == number:
                raise
            dropped[node.number] = refusal.cause
            continue
        steps.append(step)
        state, first_unused = decision.state, max((first_unused - 1, *step.minted)) + 1
        if roller.counter > counter:
            kept = set(map(id, old.dice))
            first_rolled += [
                (node.number, draw) for draw in roller.draws if not draw.typed and id(draw) not in kept
            ]
        counter = roller.counter
    return Revision(
        Amendment(number - 1, tuple(steps), counter), replacement is not None, state, dropped, first_rolled
    )
