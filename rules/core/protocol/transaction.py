"""The workbench on which one command is decided."""

from collections.abc import Iterator

from rules import limits
from rules.core.model.apply import apply_event
from rules.core.model.entries import Entry
from rules.core.model.events import Event, Gained, TracksSet
from rules.core.model.state import PARTY, Combatant, State
from rules.dice.notation import Dice
from rules.dice.roller import DiceRoller, Draw
from rules.text import Refusal, Text, Word, msg


class Transaction:
    """Each event is applied as it is emitted, so that the next rule sees what the last one did."""

    __slots__ = ("events", "fresh_ids", "roller", "state")

    def __init__(self, state: State, roller: DiceRoller, fresh_ids: Iterator[int]) -> None:
        self.state = state
        self.roller = roller
        self.fresh_ids = fresh_ids
        self.events: list[Event] = []

    def emit(self, event: Event) -> None:
        self.events.append(event)
        if len(self.events) > limits.EVENTS_PER_STEP:
            raise Refusal(msg("That is too much for one step. Do it in parts."))
        self.state = apply_event(self.state, event)

    def who(self, combatant_id: int | None) -> Combatant:
        return self.state.who(combatant_id)

    def mark(self, who: int, **tracks: float) -> None:
        """Set tracks, recording only those that change."""
        current = self.state.combatants[who].tracks
        changed = {name: value for name, value in tracks.items() if current.get(name, 0) != value}
        if changed:
            self.emit(TracksSet(who, changed))

    def give(self, who: int, entry: Entry, *, quiet: bool = False) -> None:
        self.emit(Gained(who, entry, quiet))
        limits.check_entries(len(self.state.combatants[who].entries))

    def draw(self, dice: Dice, slot: Word, purpose: str, who: int | None) -> Draw:
        return self.roller.draw(dice, slot, purpose, who, self._owner_of_real_dice(who))

    def _owner_of_real_dice(self, who: int | None) -> Text | None:
        whose = self.state.rules["dice"]
        if whose == "auto":
            return None
        if who is None:
            return msg("The game master") if whose == "all" else None
        owner = self.state.combatants[who]
        return owner.name if whose == "all" or owner.side == PARTY.id else None
