"""Labelled things that a combatant or an encounter has: conditions, gear, cues, and a system's own."""

from collections.abc import Collection, Mapping
from typing import Any, ClassVar

from attrs import asdict, evolve, field, frozen

from rules.core.model.definitions import Definition, Definitions
from rules.core.model.geometry import Point
from rules.text import Text, Word, listing, msg, spaced

YES, NO = Word("yes", "да"), Word("no", "нет")
# When a counter is full again.
EACH_TURN = Word("turn", "ход")
EACH_ROUND = Word("round", "раунд")
EACH_FIGHT = Word("fight", "бой")
AT_CAMP = Word("camp", "привал")
NEVER = Word("never", "никогда")
REFILLS = {
    EACH_TURN.id: msg("refills each turn"),
    EACH_ROUND.id: msg("refills each round"),
    EACH_FIGHT.id: msg("refills after a fight"),
    AT_CAMP.id: msg("refills at camp"),
}


@frozen
class Entry:
    """Something labelled on a sheet or in the stock. Its kind is known by its `tag`, and it by its label."""

    tag: ClassVar[str]
    # It is exported with a sheet, and made by the verb that has the tag's name.
    on_sheet: ClassVar[bool] = False
    # Play puts it there, so a fresh sheet has none.
    from_play: ClassVar[bool] = False
    # It is a thing, which one combatant can hand to another.
    is_gear: ClassVar[bool] = False

    label: str
    # It is part of its bearer, as claws or a hide are.
    innate: bool = field(default=False, kw_only=True)

    @property
    def can_be_given(self) -> bool:
        return self.is_gear and not self.innate

    def describe(self, definitions: Definitions) -> Text:
        """The encounter's definitions say how the names in it are spelt."""
        return self.label

    def keyword(self, definitions: Definitions) -> Word | str:
        """Its label as it is typed, which is a word of the language where the rules know it by an id."""
        return self.label

    def arguments(self, definitions: Definitions) -> Mapping[str, Any]:
        """The arguments with which the tag's verb makes this entry."""
        values = asdict(self, recurse=False).items()
        return {key: value for key, value in values if value is not None and value is not False}

    def corrections(self, definitions: Definitions) -> Mapping[str, Any]:
        """The arguments that leave a sheet which already has this entry as it is."""
        return self.arguments(definitions)

    def needs(self, definition: Definition) -> bool:
        """Whether it is made of something so defined, which then cannot be taken away."""
        return False

    def fresh(self) -> "Entry":
        """The entry as it was before any of it was used up."""
        return self

    def naming_only(self, preparations: Collection[str]) -> "Entry":
        """The entry as it is shown to those who know only these of the encounter's preparations."""
        return self


@frozen
class Item(Entry):
    """Anything counted. `count` is how many there are when it is full."""

    tag: ClassVar[str] = "item"
    on_sheet: ClassVar[bool] = True
    is_gear: ClassVar[bool] = True

    count: int = 1
    used: int = 0
    refill: bool = False
    weight: float | None = None
    quality: int | None = None
    # One of `REFILLS`, if it does refill.
    period: str = EACH_TURN.id

    @property
    def left(self) -> int:
        return self.count - self.used

    def describe(self, definitions: Definitions) -> Text:
        left = msg("{left} of {all}", left=self.left, all=self.count) if self.refill else f"×{self.left}"
        return listing(
            [
                spaced(self.label, "" if self.count == self.left == 1 and not self.refill else left),
                REFILLS[self.period] if self.refill and self.period != EACH_TURN.id else "",
                "" if self.quality is None else msg("quality {value}", value=self.quality),
                weight_text(self.weight),
            ]
        )

    def arguments(self, definitions: Definitions) -> Mapping[str, Any]:
        args = dict(self.corrections(definitions))
        if self.count:
            args["copies"] = args.pop("count")
        return args

    def corrections(self, definitions: Definitions) -> Mapping[str, Any]:
        args = {"label": self.label, "count": self.count, "weight": self.weight, "quality": self.quality}
        args |= {"used": self.used or None, "refill": self.period if self.refill else None}
        args["innate"] = YES.id if self.innate else None
        return {key: value for key, value in args.items() if value is not None}

    def fresh(self) -> "Item":
        return evolve(self, used=0)


def weight_text(weight: float | None) -> Text:
    return "" if weight is None else msg("{kilograms} kg", kilograms=weight)


@frozen
class Preparation(Entry):
    """Something made for the encounter's stock, whose dose leaves a condition of its label for some hours."""

    by_party: bool = field(default=False, kw_only=True)

    @property
    def is_potion(self) -> bool:
        return False

    # How many of its label were made before it.
    batch: int = field(default=0, kw_only=True)

    def reunited_with(self, other: "Preparation") -> "Preparation":
        """What a party that was split has of this label, when one half has this and the other has that."""
        return other if other.batch > self.batch else self


@frozen
class Landmark(Entry):
    tag: ClassVar[str] = "landmark"

    at: Point
    # With both of these it is a zone, and whoever stands within the radius has that condition.
    radius: int | None = None
    gives: str | None = None
    # It goes as this round starts, or with the fight.
    until_round: int | None = None
    hidden: bool = False

    def describe(self, definitions: Definitions) -> Text:
        return listing(
            [
                msg("{label} at {point}", label=self.label, point=point_text(self.at)),
                "" if self.radius is None else msg("radius {value}", value=self.radius),
                msg("until round {round}", round=self.until_round) if self.until_round else "",
                msg("hidden") if self.hidden else "",
            ]
        )


def point_text(point: Point) -> Text:
    return listing(["(", listing(point, "; "), ")"], "")


@frozen
class Cue(Entry):
    """A reminder for the game master. Its label joins the text and the timing, since a text may recur."""

    tag: ClassVar[str] = "cue"

    text: str
    round: int | None = None
    who: int | None = None
    hp: int | None = None

    def describe(self, definitions: Definitions) -> Text:
        return self.text


MOVE = Word("move", "движение")
ACT = Word("act", "действие")
HURT = Word("hurt", "ранение", ("урон",))
DOWN = Word("down", "падение")
ENDINGS = (MOVE, ACT, HURT, DOWN)


@frozen
class Link:
    """What something hangs on: a combatant who stands, and maybe a condition of that one's."""

    who: int
    label: str | None = None


@frozen(cache_hash=True)
class Condition:
    label: str
    # Turns still to begin; at 0, the last one is running.
    rounds: int | None = None
    hours: int | None = None
    mod: int = 0
    dot: str | None = None
    of: int | None = None
    until_start: bool = False
    # Those with whom it is shared, as a melee is.
    others: tuple[int, ...] = ()
    # The players are never told of it.
    secret: bool = False
    regen: str | None = None
    # It is the dose of a stranger's brew, which may not be in the encounter's stock.
    dose: bool = False
    # What it adds to attacks on its bearer, and to its bearer's fields.
    attacked: int = 0
    adds: tuple[tuple[str, int], ...] = ()
    # Actions that its bearer cannot take, or `MOVE` or `ACT` for all of a kind.
    forbids: tuple[str, ...] = ()
    # Those of `ENDINGS` that lift it.
    ends: tuple[str, ...] = ()
    resists: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()
    weak: tuple[str, ...] = ()
    link: Link | None = None
    # A zone gave it, and takes it back from whoever leaves.
    from_zone: bool = False
