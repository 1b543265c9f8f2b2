"""Facts in the past tense. They are what a save stores, so their tags and fields are a format.

An event carries resulting values, ids in place of names, and no prose.
"""

from collections.abc import Mapping

from attrs import field, frozen

from rules.core.model.combatant import Combatant, Seat
from rules.core.model.definitions import Definition
from rules.core.model.entries import Condition, Entry
from rules.core.model.geometry import Point

# A modifier and its reason: an id such as "aim", or "kind:label" as in "skill:melee".
Term = tuple[str, int]


class Event:
    __slots__ = ()


@frozen
class Score:
    """A total and all that went into it. With no `dice` it is a fixed number."""

    total: int
    terms: tuple[Term, ...] = ()
    dice: str = ""
    # Typed dice have one "face" for each throw, however many dice it had.
    faces: tuple[int, ...] = ()
    typed: bool = False


@frozen
class Reaction:
    """An action that something has set off, and that its bearer may take as the next step."""

    by: int
    action: str
    # Whom it is aimed at, or None where the game master is to pick.
    target: int | None = None
    # The damage that set it off.
    dealt: int = 0
    # Whose deed or turn set it off. The same offer is made only once, whoever else sets it off too.
    source: int | None = field(default=None, eq=False)


@frozen
class Joined(Event):
    combatant: Combatant


@frozen
class Left(Event):
    who: int


@frozen
class Renamed(Event):
    who: int
    name: str


@frozen
class VisibilitySet(Event):
    who: int
    hidden: bool


@frozen
class Replaced(Event):
    """A hero came from another encounter, and took the place of the one here with its id."""

    combatant: Combatant


@frozen
class AboutSet(Event):
    who: int
    about: str


@frozen
class TakenOut(Event):
    who: int
    why: str


@frozen
class MobSet(Event):
    who: int
    mob: str | None
    place: int = 0


@frozen
class Placed(Event):
    """Someone is now at this place. A `quiet` one is the move of an action, which the log has told."""

    who: int
    at: Point | None
    quiet: bool = False


@frozen
class Entered(Event):
    """A reserve, or someone who was out of the fight, came into it."""

    who: int
    joined: int


@frozen
class ArrivalSet(Event):
    """Someone is now a reserve, who enters as this round starts or else when told."""

    who: int
    round: int | None


@frozen
class InitiativeSet(Event):
    """A combatant's initiative dice, and its total for one fight."""

    who: int
    dice: str | None = None
    total: int | None = None
    quiet: bool = False


@frozen
class SheetSet(Event):
    who: int
    side: str
    fields: Mapping[str, int]
    hp: int
    max_hp: int
    # Defined fields that follow their formulas again.
    cleared: tuple[str, ...] = ()


@frozen
class ResistancesSet(Event):
    who: int
    resists: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()
    weak: tuple[str, ...] = ()


@frozen
class TracksSet(Event):
    """Some of a combatant's tracks took new values."""

    who: int
    tracks: Mapping[str, float]


@frozen
class Gained(Event):
    """An entry was added or replaced. A `quiet` change is bookkeeping that the log leaves out."""

    who: int
    entry: Entry
    quiet: bool = False


@frozen
class Lost(Event):
    who: int
    entry: Entry
    quiet: bool = False


@frozen
class Stocked(Event):
    entry: Entry
    quiet: bool = False
    # A landmark is revealed or is made in the open, and not merely changed.
    reveals: bool = False


@frozen
class Unstocked(Event):
    entry: Entry
    quiet: bool = False


@frozen
class CueFired(Event):
    text: str
    who: int | None = None


@frozen
class Used(Event):
    """Some of an item, or a use of a weapon or spell, went. The entry's own event has changed it."""

    who: int
    label: str
    count: int
    left: int


@frozen
class Handed(Event):
    """One combatant gave another some of its gear. The entries' own events have changed the sheets."""

    who: int
    to: int
    label: str
    count: int = 1


@frozen
class Looted(Event):
    """A hero's share of what the fallen carried, as labels with counts. Other events changed the sheets."""

    who: int
    things: tuple[tuple[str, int], ...]


@frozen
class Counted(Event):
    """An action changed a pool or an item, of which so much is now left. Another event has the change."""

    who: int
    label: str
    left: int


@frozen
class Stopped(Event):
    """A mob's step ended early, with this member's turn untouched."""

    who: int


@frozen
class ConditionSet(Event):
    who: int
    condition: Condition
    quiet: bool = False


@frozen
class ConditionEnded(Event):
    who: int
    label: str
    quiet: bool = False


@frozen
class Acted(Event):
    """Someone took an action. `label` is its weapon, skill or text; `options` its flags and overrulings."""

    who: int
    verb: str
    cost: float = 0
    in_turn: bool = False
    target: int | None = None
    label: str = ""
    options: tuple[str, ...] = ()
    # The rest of those in its area.
    others: tuple[int, ...] = ()
    # The moment that set it off, if it happened by itself or was offered.
    trigger: str = ""
    # How many of the turn's actions it counted as, in a system that counts them.
    actions: int = 0

    @property
    def targets(self) -> tuple[int, ...]:
        return self.others if self.target is None else (self.target, *self.others)

    @staticmethod
    def option(key: str, value: float) -> str:
        return key if value is True else f"{key}={value:g}"

    def option_values(self) -> dict[str, str]:
        """Each option's value as it was typed, which for a flag is empty."""
        return dict(option.partition("=")[::2] for option in self.options)


@frozen
class Checked(Event):
    """Someone made an attack, a check or a save. With no `score`, the outcome was given without a roll.

    With nothing `against` it either the same holds, or only the total counted.
    """

    who: int
    kind: str
    success: bool
    score: Score | None = None
    against: Score | None = None
    other: int | None = None
    complication: bool = False
    # It landed, and with twice as many damage dice.
    critical: bool = False


@frozen
class Rolled(Event):
    purpose: str
    score: Score
    who: int | None = None


@frozen
class Damaged(Event):
    who: int
    amount: int
    was: int
    hp: int
    temp: int = 0
    by: int | None = None
    score: Score | None = None
    absorbed: tuple[Term, ...] = ()
    # A damage type, or the "condition:label" that dealt it.
    cause: str = ""


@frozen
class Healed(Event):
    who: int
    was: int
    hp: int
    # The "regen:label" of the condition that did it.
    cause: str = ""


@frozen
class TempSet(Event):
    who: int
    temp: int


@frozen
class Reported(Event):
    """A quantity worth telling that no state keeps, such as a spell's energy."""

    name: str
    value: int
    who: int | None = None


@frozen
class FightStarted(Event):
    seats: tuple[Seat, ...]
    origin: float = 0


@frozen
class FightEnded(Event):
    pass


@frozen
class RoundBegan(Event):
    round: int


@frozen
class TurnBegan(Event):
    who: int


@frozen
class TurnSkipped(Event):
    who: int


@frozen
class TurnPassed(Event):
    """An amendment gave this one a turn that was never played, and it passed with nothing done."""

    who: int


@frozen
class Seated(Event):
    """A combatant took a place, ahead of `before` or else last. A `passed` place waits for the next round."""

    seat: Seat
    before: int | None = None
    passed: bool = False
    by_hand: bool = False


@frozen
class Held(Event):
    who: int


@frozen
class Resumed(Event):
    who: int


@frozen
class RuleSet(Event):
    name: str
    value: int | str
    # It came with a party, and was not set here.
    brought: bool = False
    # How many times it had been set on that party's way.
    changes: int = 0


@frozen
class Defined(Event):
    definition: Definition
    # It came with a party, and was not made here.
    brought: bool = False
    changes: int = 0


@frozen
class Undefined(Event):
    definition: Definition
    brought: bool = False
    changes: int = 0


@frozen
class ReactionsSet(Event):
    """All the reactions that are now on offer."""

    reactions: tuple[Reaction, ...] = ()


@frozen
class TimePassed(Event):
    verb: str
    hours: int
    clock: int


@frozen
class Noted(Event):
    text: str


# The stored tags. A class may be renamed; its tag may not.
EVENTS: Mapping[str, type[Event]] = {
    "joined": Joined,
    "left": Left,
    "renamed": Renamed,
    "visibility_set": VisibilitySet,
    "entered": Entered,
    "sheet_set": SheetSet,
    "marked": TracksSet,
    "gained": Gained,
    "lost": Lost,
    "stocked": Stocked,
    "condition_set": ConditionSet,
    "condition_ended": ConditionEnded,
    "acted": Acted,
    "checked": Checked,
    "rolled": Rolled,
    "damaged": Damaged,
    "healed": Healed,
    "temp_set": TempSet,
    "figured": Reported,
    "fight_started": FightStarted,
    "fight_ended": FightEnded,
    "round_began": RoundBegan,
    "turn_began": TurnBegan,
    "turn_skipped": TurnSkipped,
    "seated": Seated,
    "held": Held,
    "resumed": Resumed,
    "rule_set": RuleSet,
    "time_passed": TimePassed,
    "noted": Noted,
    "replaced": Replaced,
    "about_set": AboutSet,
    "taken_out": TakenOut,
    "mob_set": MobSet,
    "placed": Placed,
    "unstocked": Unstocked,
    "cue_fired": CueFired,
    "used": Used,
    "stopped": Stopped,
    "turn_passed": TurnPassed,
    "arrival_set": ArrivalSet,
    "initiative_set": InitiativeSet,
    "handed": Handed,
    "looted": Looted,
    "resistances_set": ResistancesSet,
    "counted": Counted,
    "defined": Defined,
    "undefined": Undefined,
    "reactions_set": ReactionsSet,
}
