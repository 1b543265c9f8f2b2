"""One command's work in progress: the events so far, and the state that they lead to."""

from collections.abc import Callable, Mapping, Sequence, Set
from typing import Any

from attrs import field, frozen

from rules import limits
from rules.core.model.apply import ASSIGN, LEAVE_SHEETS_ALONE
from rules.core.model.combatant import Combatant
from rules.core.model.command import Args
from rules.core.model.entries import Entry
from rules.core.model.events import Event, Gained, TracksSet
from rules.core.model.moments import Cause
from rules.core.model.state import State
from rules.core.protocol.keys import EVERYONE, NOBODY, REAL_DICE, Track
from rules.dice.notation import Dice
from rules.dice.roller import DiceRoller, DieNeeded, Draw
from rules.text import Refusal, Text, Word, fold, msg


@frozen
class NewIds:
    """The ids for whomever a command adds. An amendment passes those that the old step gave out."""

    first_unused: int = 1
    # The ids to give, by folded name.
    by_name: Mapping[str, int] = field(factory=dict)
    # The ids for those whose names are not there, in order.
    in_order: Sequence[int] = ()


class Transaction:
    """Collects a command's events, applying each at once so that the next rule sees what it did."""

    def __init__(
        self, state: State, roller: DiceRoller, ids: NewIds, is_idle: "IsIdle | None" = None
    ) -> None:
        self.state = state
        self.roller = roller
        self.events: list[Event] = []
        # What the reply says besides the log's line. It is not stored.
        self.remarks: list[Text] = []
        # What a handler chose as it went, to be pinned among the command's arguments.
        self.chosen: Args = {}
        # What may still set triggers off, and each bearer's triggers that have already happened.
        self.causes: list[Cause] = []
        self.fired: set[tuple[int, str]] = set()
        # The moments that may set a trigger off, and whose. It is forgotten when a sheet may have changed.
        self.awaited: Set[tuple[str, int]] | None = None
        # The verb of the whole command.
        self.verb = ""
        # In a forecast's fight, what only the log or a later day would read may be left out.
        self.is_simulated = False
        self.is_idle = is_idle
        self._ids = ids
        self._minted: set[int] = set()

    def emit(self, event: Event) -> None:
        self.events.append(event)
        if len(self.events) > limits.EVENTS_PER_STEP:
            raise Refusal(msg("That is too much for one step. Do it in parts."))
        self.state = ASSIGN[kind := type(event)](self.state, event)
        if kind not in LEAVE_SHEETS_ALONE:
            self.awaited = None

    def may_set_off(self, moment: Word, who: int) -> bool:
        """Whether the triggers may have anything to answer at this moment of someone's."""
        if (awaited := self.awaited) is None or self.causes or self.state.reactions:
            return True
        return (moment.id, who) in awaited

    def who(self, combatant_id: int | None) -> Combatant:
        return self.state.combatants.get(combatant_id or 0) or self.state.who(combatant_id)

    def set_tracks(self, who: int, values: Mapping[Track[Any], float]) -> None:
        """Set some of a combatant's tracks, recording only those that change."""
        current = self.state.combatants[who].tracks
        changed = {}
        for track, value in values.items():
            if current.get(track.id, 0) != value:
                changed[track.id] = value
        if changed:
            self.emit(TracksSet(who, changed))

    def give(self, who: int, entry: Entry, *, quiet: bool = False) -> None:
        self.emit(Gained(who, entry, quiet))
        limits.check_entries(len(self.state.combatants[who].entries))

    def draw(self, dice: Dice, slot: Word, purpose: str, who: int | None) -> Draw:
        real = self._owner_of_real_dice(who) if self.roller.asks else None
        try:
            return self.roller.draw(dice, slot, purpose, who, real)
        except DieNeeded as need:
            need.interrupted = self
            raise

    def mint(self, names: Sequence[str]) -> list[int]:
        """An id for each newcomer."""
        taken = self._minted | self.state.combatants.keys()
        named = [self._ids.by_name.get(fold(name)) for name in names]
        paired = iter([one for one in self._ids.in_order if one not in taken and one not in named])
        unused = max(self._ids.first_unused, max(taken, default=0) + 1)
        ids = []
        for one in named:
            if (one is None or one in taken) and (one := next(paired, None)) is None:
                one, unused = unused, unused + 1
            ids.append(one)
        self._minted.update(ids)
        return ids

    def savepoint(self) -> Callable[[], None]:
        """A function that undoes all that is emitted and rolled from now on."""
        state, emitted, roll_dice_back = self.state, len(self.events), self.roller.savepoint()

        def roll_back() -> None:
            self.state = state
            del self.events[emitted:]
            self.causes.clear()
            self.awaited = None
            roll_dice_back()

        return roll_back

    def _owner_of_real_dice(self, who: int | None) -> Text | None:
        if REAL_DICE.holds(self.state, NOBODY):
            return None
        everyone = REAL_DICE.holds(self.state, EVERYONE)
        if who is None:
            return msg("The game master") if everyone else None
        owner = self.state.combatants[who]
        return owner.name if everyone or owner.in_party else None


# Whether the turn that has just begun is to pass with nothing done, as some do in an amendment.
IsIdle = Callable[[Transaction], bool]
