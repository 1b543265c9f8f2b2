"""Weapons and spells, and the traits that they share."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, ClassVar, Self

from attrs import evolve, field, frozen

from rules.core.model.combatant import FOES, Combatant
from rules.core.model.definitions import ACTION_KIND, CONDITION_KIND, TYPE_KIND, Definition, Definitions
from rules.core.model.entries import EACH_FIGHT, Entry
from rules.text import Text, Word, counted, dice_text, dotted, listing, msg, signed, word_for

RECHARGE_DIE = 6
FRIENDS = Word("friends", "друзья", ("свои",))


@frozen(kw_only=True)
class Ability(Entry):
    on_sheet: ClassVar[bool] = True

    area: bool = False
    half: bool = False
    gives: str | None = None
    rounds: int | None = None
    uses: int | None = None
    used: int | None = None
    # A number of rounds; the faces of a d6 that bring it back, as "5-6"; or `EACH_FIGHT` for once a fight.
    recharge: int | str | None = None
    # The round in which it can be used again. Unless it counts rounds, no fight gets that far.
    ready: int | None = None
    reach: int | None = None
    range: int | None = None
    radius: int | None = None
    # `FOES` or `FRIENDS`, if its area spares the rest.
    only: str | None = None
    cone: int | None = None
    # The condition of the zone that it makes where it lands.
    leaves: str | None = None

    @property
    def takes_several(self) -> bool:
        return self.area or self.has_shape

    @property
    def has_shape(self) -> bool:
        """Whether, on the field, it picks its own targets."""
        return self.radius is not None or self.cone is not None

    @property
    def is_melee(self) -> bool:
        """Whether it is for melee, in which case its radius is measured from whoever uses it."""
        return False

    @property
    def only_helps(self) -> bool:
        """Whether it heals or shields, and does no harm."""
        return False

    @property
    def uses_left(self) -> int | None:
        return None if self.uses is None else max(0, self.uses - (self.used or 0))

    def spares(self, actor: Combatant, who: Combatant) -> bool:
        """Whether its area passes someone over for the side that they are on."""
        if self.only == FOES.id:
            return not actor.is_foe(who)
        is_for_friends = self.only == FRIENDS.id or (self.has_shape and self.only_helps)
        return is_for_friends and not actor.is_friend(who)

    def is_recharging(self, round_now: int) -> bool:
        return self.ready is not None and round_now < self.ready

    def wait(self, *, brief: bool = False) -> Text:
        """When it will be ready again, while it is recharging."""
        if self.recharge == EACH_FIGHT.id:
            return msg("after the fight")
        if isinstance(self.recharge, str):
            return (msg("on {faces}") if brief else msg("ready on a roll of {faces}")).fill(
                faces=self.recharge
            )
        return (msg("in round {round}") if brief else msg("ready in round {round}")).fill(
            round=self.ready or 0
        )

    def is_ready(self, round_now: int) -> bool:
        return self.uses_left != 0 and not self.is_recharging(round_now)

    def fresh(self) -> Self:
        return evolve(self, used=None, ready=None)

    def traits(self, definitions: Definitions) -> list[Text]:
        conditions = definitions.words(CONDITION_KIND)
        length = counted("{n} round", "{n} rounds", self.rounds) if self.rounds else ""
        gives = msg("gives {condition}", condition=word_for(self.gives or "", conditions))
        leaves = msg("leaves {condition}", condition=word_for(self.leaves or "", conditions))
        recharge = msg("recharge {value}", value=self.recharge or 0)
        told: list[tuple[object, Text]] = [
            (self.area and not self.has_shape, msg("area")),
            (self.cone is not None, msg("cone {value}", value=self.cone or 0)),
            (self.radius is not None, msg("radius {value}", value=self.radius or 0)),
            (self.only, msg("foes only") if self.only == FOES.id else msg("friends only")),
            (self.half, msg("half on a miss")),
            (self.reach is not None, msg("reach {value}", value=self.reach or 0)),
            (self.range is not None, msg("range {value}", value=self.range or 0)),
            (self.gives, dotted(gives, length)),
            (self.leaves, dotted(leaves, length)),
            (self.uses, msg("uses {left} of {all}", left=self.uses_left or 0, all=self.uses or 0)),
            (self.recharge, msg("once a fight") if self.recharge == EACH_FIGHT.id else recharge),
        ]
        return [text for applies, text in told if applies]


@frozen
class Weapon(Ability):
    tag: ClassVar[str] = "weapon"
    is_gear: ClassVar[bool] = True

    dice: str
    type: str | None = field(default=None, kw_only=True)
    # What it adds to the roll of an attack.
    bonus: int | None = field(default=None, kw_only=True)

    @property
    def to_hit(self) -> tuple[tuple[str, int], ...]:
        """Its bonus, as a term of a roll."""
        return (("weapon.bonus", self.bonus),) if self.bonus else ()

    @property
    def takes_ammunition(self) -> bool:
        """Whether its uses are shots, and not the things themselves, as grenades are, or its bearer's own."""
        return not (self.area or self.radius is not None or self.innate)

    def type_text(self, definitions: Definitions) -> Text:
        return word_for(self.type or "", definitions.words(TYPE_KIND))

    def traits(self, definitions: Definitions) -> list[Text]:
        bonus = msg("{bonus} to hit", bonus=signed(self.bonus)) if self.bonus else ""
        return [bonus, self.type_text(definitions), *super().traits(definitions)]

    def describe(self, definitions: Definitions) -> Text:
        # “spear 2 d6” would read as two dice.
        named = listing([self.label, dice_text(self.dice)], ": " if self.label[-1:].isdecimal() else " ")
        return listing([named, *self.traits(definitions)])


@frozen(kw_only=True)
class OwnAction(Ability):
    """A defined action on a sheet. With no `args` it is the book's, and is here only to count its uses."""

    tag: ClassVar[str] = "own-action"

    # Its keys, as `Definition` has them. The traits above are worked out from these.
    args: Mapping[str, Any] = field(factory=dict, hash=False)
    from_the_actor: bool = False
    helps: bool = False

    @cached_property
    def definition(self) -> Definition:
        return Definition(ACTION_KIND.id, self.label, self.args)

    @property
    def is_melee(self) -> bool:
        return self.from_the_actor

    @property
    def only_helps(self) -> bool:
        return self.helps

    def keyword(self, definitions: Definitions) -> Word:
        return (definitions.find(ACTION_KIND, self.label) or self.definition).word

    def word_in(self, definitions: Definitions) -> Word:
        """Its name with every spelling, which for one that only counts uses are in the book."""
        in_the_book = None if self.args else definitions.find(ACTION_KIND, self.label)
        return (in_the_book or self.definition).word

    def describe(self, definitions: Definitions) -> Text:
        return listing([self.word_in(definitions).in_prose, *self.traits(definitions)])

    def arguments(self, definitions: Definitions) -> Mapping[str, Any]:
        return {"label": self.label, **self.args, **({"used": self.used} if self.used else {})}


def own_definitions(who: Combatant) -> tuple[Definition, ...]:
    return tuple([one.definition for one in who.entries if type(one) is OwnAction and one.args])
