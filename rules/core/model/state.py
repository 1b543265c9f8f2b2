"""An encounter at one moment. States are frozen and share whatever did not change."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, TypeVar

from attrs import field, frozen

from rules.core.model.command import Command
from rules.core.model.entries import Condition, Entry
from rules.text import Refusal, Text, Word, fold, msg

if TYPE_CHECKING:
    from rules.core.model.events import Acted

PARTY = Word("party", "партия", ("отряд", "игроки", "игрок", "герои", "герой"))
FOES = Word("foes", "враги", ("противники", "враг", "противник", "foe"))
SIDES = (PARTY, FOES)

E = TypeVar("E", bound=Entry)
HouseRules = Mapping[str, int | str]
# What initiative sorts by; the lowest acts first.
Rank = tuple[int, ...]


@frozen(slots=False)
class Combatant:
    id: int
    name: str
    side: str
    hp: int
    max_hp: int
    temp: int = 0
    hidden: bool = False
    reserve: bool = False
    joined: int = 0
    # The system's sheet, and `hp` and `init` where they were typed.
    fields: Mapping[str, int] = field(factory=dict)
    # Running figures that a system keeps, such as aim or strain. A missing one is 0.
    tracks: Mapping[str, float] = field(factory=dict)
    conditions: tuple[Condition, ...] = ()
    entries: tuple[Entry, ...] = ()
    about: str = ""

    @property
    def down(self) -> bool:
        return self.hp == 0

    @property
    def stands(self) -> bool:
        """Whether it is in the fight and able to go on."""
        return self.hp > 0 and not self.reserve

    def track(self, name: str) -> float:
        return self.tracks.get(name, 0)

    def count(self, name: str) -> int:
        return int(self.tracks.get(name, 0))

    def condition(self, label: str) -> Condition | None:
        for condition in self.conditions:
            if fold(condition.label) == fold(label):
                return condition
        return None

    def lacks(self, label: Text) -> Refusal:
        return Refusal(msg("{name} has no “{label}”.", name=self.name, label=label))

    def every(self, kind: type[E]) -> list[E]:
        return [entry for entry in self.entries if type(entry) is kind]

    def find(self, kind: type[E], label: str) -> E | None:
        for entry in self.entries:
            if type(entry) is kind and (entry.label == label or fold(entry.label) == fold(label)):
                return entry
        return None


@frozen(slots=False)
class Seat:
    """A place in the order. `place` differs from `own` once its holder has been moved by hand."""

    who: int
    own: Rank
    place: Rank


@frozen(slots=False)
class Fight:
    round: int = 0
    turn: int | None = None
    # The actions of the current turn.
    deeds: "tuple[Acted, ...]" = ()
    seats: tuple[Seat, ...] = ()
    # Those whose turn has begun, or whose place has passed, in this round.
    done: frozenset[int] = frozenset()
    held: tuple[int, ...] = ()
    resumed: tuple[int, ...] = ()
    # What the holders had done before they held, which only `force` allows.
    held_deeds: "tuple[Acted, ...]" = ()
    # The time at which the fight began, for a scheduler that keeps time.
    origin: float = 0

    def is_holding(self, who: int) -> bool:
        return who in self.held and who not in self.resumed


@frozen(slots=False)
class State:
    system_id: str
    rules: HouseRules
    combatants: Mapping[int, Combatant] = field(factory=dict)
    fight: Fight = field(factory=Fight)
    # Every name there has been, so that no copy's number is used twice.
    names: frozenset[str] = frozenset()
    hours: int = 0
    # Entries that belong to the encounter and not to anyone in it.
    stock: tuple[Entry, ...] = ()

    @property
    def active(self) -> Combatant | None:
        return None if self.fight.turn is None else self.combatants[self.fight.turn]

    @property
    def present(self) -> list[Combatant]:
        return [who for who in self.combatants.values() if not who.reserve]

    def who(self, combatant_id: int | None) -> Combatant:
        who = self.combatants.get(combatant_id or 0)
        if who is None:
            raise Refusal(msg("That combatant is no longer in the encounter."))
        return who

    def group(self, command: Command) -> list[Combatant]:
        return [self.who(combatant_id) for combatant_id in command.args["who"]]
