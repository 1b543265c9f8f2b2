"""Someone in an encounter, and the sides that there usually are."""

from collections.abc import Mapping
from functools import lru_cache
from typing import TypeVar

from attrs import field, frozen

from rules.core.model.entries import Condition, Entry, Link
from rules.core.model.geometry import Point
from rules.text import Refusal, Text, Word, fold, msg

PARTY = Word("party", "партия", ("отряд", "игроки", "игрок", "герои", "герой"))
FOES = Word("foes", "враги", ("противники", "враг", "противник", "foe"))
ALLIES = Word("allies", "союзники", ("союзник", "ally"))
NEUTRAL = Word("neutral", "нейтральные", ("нейтральный", "нейтралы", "нейтрал"))
SIDES = (PARTY, FOES, ALLIES, NEUTRAL)

DEAD = Word("dead", "мёртв", ("мертва", "убит", "убита", "гибель"), prose="гибель")
FLED = Word("fled", "сбежал", ("сбежала", "бежал", "бегство"), prose="бегство")
SURRENDERED = Word("surrendered", "сдался", ("сдалась", "плен"), prose="плен")
WAYS_OUT = (DEAD, FLED, SURRENDERED)

E = TypeVar("E", bound=Entry)
# What initiative sorts by; the lowest acts first.
Rank = tuple[int, ...]


@lru_cache(maxsize=256)
def side_id(side: str) -> str:
    """The id of a usual side in any of its spellings, as older saves have them; else the side as it is."""
    return next((word.id for word in SIDES if fold(side) in map(fold, word.spellings)), side)


@lru_cache(maxsize=256)
def _team_of(side: str) -> str:
    return PARTY.id if side_id(side) == ALLIES.id else side_id(side)


@lru_cache(maxsize=256)
def are_foes(one: str, other: str) -> bool:
    return len({_team_of(one), _team_of(other)} - {NEUTRAL.id}) == 2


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
    # The system's sheet, and `hp` and `init` where they were typed. Read one through its `Field`.
    fields: Mapping[str, int] = field(factory=dict)
    # Running numbers that a system keeps, such as aim or strain. Read one through its `Track`.
    tracks: Mapping[str, float] = field(factory=dict)
    conditions: tuple[Condition, ...] = ()
    entries: tuple[Entry, ...] = ()
    # The game master's notes.
    about: str = ""
    # One of `WAYS_OUT`, once it is out of the fight.
    out: str | None = None
    mob: str | None = None
    # The lowest in a mob is its first member.
    mob_place: int = 0
    at: Point | None = None
    # The round at whose start this reserve enters.
    arrives: int | None = None
    # How many times it has been carried from one encounter to the next.
    moves: int = 0
    # The dice that it rolls for initiative in each fight. They win over a number among its fields.
    init_dice: str | None = None
    # Its initiative for this fight alone, or before a fight for the next one.
    init_total: int | None = None
    # The types of damage of which it takes half, none and double.
    resists: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()
    weak: tuple[str, ...] = ()
    # It is out of the fight once this is broken, as one who was summoned is.
    link: Link | None = None

    @property
    def down(self) -> bool:
        return self.hp == 0

    @property
    def present(self) -> bool:
        """Whether it has a place in the order: it is neither in reserve nor out of the fight."""
        return not self.reserve and self.out is None

    @property
    def due(self) -> bool:
        """Whether it is present, or is a reserve that will arrive by itself."""
        return self.out is None and (not self.reserve or self.arrives is not None)

    @property
    def stands(self) -> bool:
        """Whether it is in the fight and able to go on."""
        return self.hp > 0 and not self.reserve and self.out is None

    @property
    def in_party(self) -> bool:
        return self.side == PARTY.id

    @property
    def team(self) -> str:
        """The side that it fights for, which for an ally is the party."""
        return _team_of(self.side)

    @property
    def is_neutral(self) -> bool:
        return side_id(self.side) == NEUTRAL.id

    def is_friend(self, other: "Combatant") -> bool:
        return self.side == other.side or _team_of(self.side) == _team_of(other.side)

    def is_foe(self, other: "Combatant") -> bool:
        """Whether the two fight each other. A neutral is neither a friend nor a foe of any other side."""
        return self.side != other.side and are_foes(self.side, other.side)

    def condition(self, label: str) -> Condition | None:
        for condition in self.conditions:
            if condition.label == label or fold(condition.label) == fold(label):
                return condition
        return None

    @property
    def fields_now(self) -> Mapping[str, int]:
        """Its fields, with what its conditions add to those that it has."""
        fields = self.fields
        for condition in self.conditions:
            for name, added in condition.adds:
                if name in fields:
                    fields = {**fields, name: fields[name] + added}
        return fields

    def forbidding(self, *actions: str) -> Condition | None:
        """The first condition that forbids any of these actions, or kinds of action."""
        for condition in self.conditions:
            if condition.forbids and any(action in condition.forbids for action in actions):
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

    def require(self, kind: type[E], label: str) -> E:
        entry = self.find(kind, label)
        if entry is None:
            raise self.lacks(label)
        return entry


@frozen
class Seat:
    """A place in the order. `place` differs from `own` once its holder has been moved by hand."""

    who: int
    own: Rank
    place: Rank
