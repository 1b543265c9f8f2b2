"""A past step's dice, as they would be typed under `roll=`, `vs=` and `dmg=`."""

from rules.core.protocol.transaction import NewIds
from rules.dice.roller import DiceRoller, Draw
from rules.text import Refusal, Word
from tracker.history.steps import make_step
from tracker.history.tree import History


class _SlotNoter(DiceRoller):
    """Notes the slot that each purpose of a die belongs to, which a save does not store."""

    def __init__(self, kept: tuple[Draw, ...]) -> None:
        super().__init__(0, 0, kept, asks=False)
        self.slots: dict[tuple[str, int | None], str] = {}

    def _record(self, draw: Draw, slot: Word) -> Draw:
        # Most triggers have dice of their own, which cannot be typed.
        if self._aside is None or self._aside[1] is self._typed:
            self.slots[draw.purpose, draw.who] = slot.id
        return super()._record(draw, slot)


def dice_of(history: History, number: int) -> dict[str, tuple[int, ...]]:
    """Give what each throw of a step came to, by slot. A step that today's rules refuse has none."""
    step = history.line[number - 1].step
    if not step.dice:
        return {}
    roller = _SlotNoter(step.dice)
    try:
        make_step(
            history.state_at(number - 1), step.command, roller, NewIds(history.next_id, {}, step.minted)
        )
    except Refusal:
        return {}
    faces: dict[str, tuple[int, ...]] = {}
    for draw in step.dice:
        if slot := roller.slots.get((draw.purpose, draw.who)):
            faces[slot] = (*faces.get(slot, ()), draw.tally)
    return faces
