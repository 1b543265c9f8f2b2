"""An encounter at one moment. States are frozen and share whatever did not change."""

from collections.abc import Mapping
from operator import attrgetter
from typing import Any, ClassVar, TypeVar

from attrs import field, frozen

from rules.core.model.combatant import Combatant, Seat
from rules.core.model.definitions import NO_DEFINITIONS, Definitions
from rules.core.model.entries import Condition, Entry, Landmark, Preparation
from rules.core.model.events import Acted, Reaction
from rules.text import Refusal, fold, msg

E = TypeVar("E", bound=Entry)
HouseRules = Mapping[str, int | str]


@frozen(slots=False)
class Fight:
    round: int = 0
    turn: int | None = None
    # The actions of the current turn.
    deeds: tuple[Acted, ...] = ()
    # Before the start it is empty, unless someone was moved by hand.
    seats: tuple[Seat, ...] = ()
    # Those whose turn has begun, or whose place has passed, in this round.
    done: frozenset[int] = frozenset()
    held: tuple[int, ...] = ()
    resumed: tuple[int, ...] = ()
    # What the holders had done before they held, which only `force` allows.
    held_deeds: tuple[Acted, ...] = ()
    # The time at which the fight began, for a scheduler that keeps time.
    origin: float = 0
    # The foe that each combatant last went for.
    opponents: Mapping[int, int] = field(factory=dict)
    # Those that the active combatant had as its turn began, which is when its budgets were given.
    first_conditions: tuple[Condition, ...] = ()

    def is_holding(self, who: int) -> bool:
        return who in self.held and who not in self.resumed


@frozen(slots=False)
class State:
    system_id: str
    # Read one through its `HouseRule`.
    rules: HouseRules
    combatants: Mapping[int, Combatant] = field(factory=dict)
    fight: Fight = field(factory=Fight)
    # Every name there has been, so that no copy's number is used twice.
    names: frozenset[str] = frozenset()
    hours: int = 0
    # Entries that belong to the encounter and not to anyone in it.
    stock: tuple[Entry, ...] = ()
    # The house rules that a `rule` step has set here, which an arriving party leaves alone.
    own_rules: frozenset[str] = frozenset()
    # How many times each house rule has been set, here and on the party's way here.
    rule_changes: Mapping[str, int] = field(factory=dict)
    # The count of moves of each who has been brought here, by folded name. It outlasts a removal.
    moves: Mapping[str, int] = field(factory=dict)
    definitions: Definitions = field(default=NO_DEFINITIONS, eq=attrgetter("items"))
    # Every action that a sheet here has had of its own, so that each has a verb.
    own_actions: Definitions = field(default=NO_DEFINITIONS, eq=False)
    reactions: tuple[Reaction, ...] = ()
    # Offers that have lapsed, the latest first. One that is forced still has the damage that set it off.
    lapsed: tuple[Reaction, ...] = field(default=(), eq=False)
    # The name of the user's book that it was started from, if it was.
    book_name: str = field(default="", eq=False)
    # `system_of` keeps its answer here on each state. Only a change to a combatant or the fight hands it on.
    # `ClassVar` only keeps attrs from making it a field.
    known_system: ClassVar[Any] = None

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "known_system": None}

    @property
    def active(self) -> Combatant | None:
        return None if self.fight.turn is None else self.combatants[self.fight.turn]

    @property
    def present(self) -> list[Combatant]:
        return [who for who in self.combatants.values() if not who.reserve and who.out is None]

    def who(self, combatant_id: int | None) -> Combatant:
        who = self.combatants.get(combatant_id or 0)
        if who is None:
            raise Refusal(msg("That combatant is no longer in the encounter."))
        return who

    def moves_of(self, who: Combatant) -> int:
        """Count the times that someone has been brought, even if it was since removed and added again."""
        return who.moves or (self.moves.get(fold(who.name), 0) if who.in_party else 0)

    def is_strange_poison(self, condition: Condition) -> bool:
        """Whether it is the dose of a brew that the party did not make."""
        brew = self.find(Preparation, condition.label)
        return not brew.by_party if brew else condition.dose

    def members(self, mob: str) -> list[Combatant]:
        """A mob's members, the first one first."""
        return sorted(
            (who for who in self.combatants.values() if who.mob == mob), key=lambda who: who.mob_place
        )

    def stocked(self, kind: type[E]) -> list[E]:
        return [entry for entry in self.stock if isinstance(entry, kind)]

    def find(self, kind: type[E], label: str) -> E | None:
        return next((entry for entry in self.stocked(kind) if fold(entry.label) == fold(label)), None)

    def landmark(self, label: str) -> Landmark:
        if landmark := self.find(Landmark, label):
            return landmark
        raise Refusal(msg("There is no landmark “{label}”.", label=label))
