"""Dice-free descriptions of whole actions. `engine.resolve` rolls one, and `analysis.odds` gives its odds."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from operator import itemgetter
from typing import Any, Literal

from attrs import evolve, field, frozen

from rules.core.model.abilities import Ability
from rules.core.model.command import Args
from rules.core.model.entries import Condition
from rules.core.model.events import Event, Term
from rules.core.model.geometry import Point
from rules.core.model.state import State
from rules.core.protocol.keys import Track
from rules.core.protocol.transaction import Transaction
from rules.dice.notation import Dice, fixed, pool_of
from rules.dice.typed_faces import ROLL_SLOT
from rules.text import Word

_VALUE = itemgetter(1)


@frozen
class Roll:
    """A die and its modifiers. With no dice it is a fixed number, such as a difficulty."""

    terms: tuple[Term, ...]
    sides: int = 0
    who: int | None = None
    skill: str = ""
    slot: Word = ROLL_SLOT
    explodes: bool = False
    # Any other dice than one die, without their constant. It then has no `sides`.
    dice: Dice | None = None
    thrown: Dice | None = field(init=False, eq=False)
    bonus: int = field(init=False, eq=False)

    @thrown.default
    def _all_its_dice(self) -> Dice | None:
        return pool_of(1, self.sides) if self.sides else self.dice

    @bonus.default
    def _sum_of_the_terms(self) -> int:
        return total_of(self.terms)


@frozen
class Check:
    """A roll that must beat `against`. With nothing against it, only its total counts.

    A "save" is rolled by the target, and its success is an escape. Any other is the actor's.
    """

    kind: Literal["attack", "check", "save"]
    roll: Roll
    against: Roll | None
    other: int | None = None
    # The outcome, where it needs no roll.
    verdict: bool | None = None
    # Whether the verdict is the game master's, and not the rules' own.
    overruled: bool = False
    ones_complicate: bool = False
    # If there are steps here, the plan's effects grow with how many of them the margin of success beats.
    ladder: tuple[int, ...] = ()
    wins_ties: bool = False
    # The roll must be lower, and not higher.
    under: bool = False
    # The outcome that a face of the roll gives whatever the total, if it gives one.
    verdict_at: Callable[[int], bool | None] | None = None

    def beats(self, total: int, against: int) -> bool:
        return self.wins_ties if total == against else (total < against) == self.under

    @property
    def gap(self) -> int:
        """What the die must beat, apart from any die against it."""
        return (self.against.bonus if self.against else 0) - self.roll.bonus - self.wins_ties

    def levels(self, face: int) -> int:
        """The steps of the ladder passed, and at least 1. The face is 0 where no die was rolled."""
        return max(1, bisect_left(self.ladder, face - self.gap - self.wins_ties if face else 0))


@frozen
class Damage:
    """(dice + terms) × factor, less `soak`, less what the target's system absorbs."""

    dice: Dice
    by: int | None = None
    terms: tuple[Term, ...] = ()
    factor: int = 1
    soak: tuple[Term, ...] = ()
    type: str = ""
    # The game master's figure, in place of all the above.
    final: int | None = None
    # It is halved, rounding down, before anything is absorbed.
    halved: bool = False
    # What follows if any of it gets through.
    on_wound: "Effect | None" = None


@frozen
class Healing:
    dice: Dice
    by: int | None = None


@frozen
class Shield:
    """Points that take damage first: those of a system's track, or else temporary hit points."""

    dice: Dice
    by: int | None = None
    track: Track[Any] | None = None


@frozen
class Bookkeeping:
    """A change that is particular to a system, and rolls nothing."""

    apply: Callable[[Transaction], None]


@frozen(eq=False)
class FollowUp:
    """A further effect, which is planned once those before it have happened."""

    # Plans it from the state then and the damage just dealt, or gives None if it does not apply.
    plan: "Callable[[State, int], Effect | None]"
    harms: bool = False
    # Whether what it plans depends on how much damage that was.
    reads_damage: bool = False
    # Those under which its dice, and those of what follows it, may be typed.
    slots: tuple[Word, ...] = ()


Outcome = Damage | Healing | Shield | Condition | Bookkeeping | FollowUp


@frozen
class Effect:
    """What an action does to one target. The actor's die and the dice of amounts serve all its effects."""

    target: int
    outcomes: tuple[Outcome, ...] = ()
    # The roll that decides whether it lands on this target.
    defence: Check | None = None
    # What a target that escapes still gets.
    on_escape: tuple[Outcome, ...] = ()
    # How many times it comes, each time with its own defence and its own dice.
    times: int = 1
    # The defence is not rolled, though faces may have been typed for it.
    undefended: bool = False
    # An event to emit before the defence is rolled.
    announcement: Event | None = None
    # Whether it still comes about, where an earlier target may have used up what it needs.
    is_left: Callable[[State], bool] | None = None
    # Its amounts do not grow with the levels passed.
    is_flat: bool = False
    is_critical: bool = False

    # The effect as it is once the face of its defence's roll is known, where that changes it.
    at_face: "Callable[[int], Effect] | None" = None

    def scaled(self, face: int, levels: int) -> "Effect":
        """Multiply its amounts by the levels that a check passed, and make its save harder by the face."""
        defence = self.defence
        if defence and defence.against:
            defence = evolve(defence, against=Roll((("difficulty", defence.against.bonus + face),)))
        outcomes = tuple([_per_level(one, levels, self.is_flat) for one in self.outcomes])
        on_escape = tuple([_per_level(one, levels, self.is_flat) for one in self.on_escape])
        return Effect(
            self.target, outcomes, defence, on_escape, self.times, self.undefended, self.announcement
        )


@frozen
class Plan:
    cost: float = 0
    # What the log names: the weapon, skill, spell, number or text, with its `LabelKind`.
    label: str = ""
    # Whom the log names.
    target: int | None = None
    # The actor's check, without which there are no effects. An attack is instead each effect's defence.
    check: Check | None = None
    effects: tuple[Effect, ...] = ()
    # Dice whose total is what one would ask the odds of.
    dice: Dice | None = None
    # Where the actor moves, before anything else.
    destination: Point | None = None
    # The weapon or spell, which may have to be ready and may be used up.
    ability: Ability | None = None
    # Choices that were left to the rules, such as the weapon, to store with the command.
    chosen: Args | None = None
    # How much it takes from each of the actor's pools and items.
    spends: tuple[tuple[str, int], ...] = ()
    # The moment that set it off, if it is a trigger.
    trigger: str = ""
    # What has uses or recharges, where that is not just `ability`.
    uses_up: tuple[Ability, ...] | None = None
    # The `cost=` of a defined action, from which its system worked out `cost`.
    listed_cost: float | None = None
    # The condition that the actor takes on, and with which what the action gives will end.
    sustained: str | None = None

    @property
    def used_abilities(self) -> tuple[Ability, ...]:
        return self.uses_up if self.uses_up is not None else (self.ability,) if self.ability else ()

    @property
    def harms(self) -> bool:
        return any(map(is_harm, (outcome for effect in self.effects for outcome in effect.outcomes)))


NOTHING_TO_PLAN = Plan()


def is_harm(outcome: Outcome) -> bool:
    return type(outcome) is Damage or (type(outcome) is FollowUp and outcome.harms)


def total_of(terms: Iterable[Term]) -> int:
    return sum(map(_VALUE, terms))


def nonzero(*terms: Term) -> tuple[Term, ...]:
    return tuple([term for term in terms if term[1]])


def _per_level(outcome: Outcome, levels: int, is_flat: bool) -> Outcome:
    if isinstance(outcome, Damage | Healing | Shield) and not is_flat:
        dice = outcome.dice
        return evolve(
            outcome, dice=pool_of(levels, dice.sides[0]) if dice.rolls else fixed(dice.constant * levels)
        )
    if isinstance(outcome, Condition) and outcome.rounds is None:
        return evolve(outcome, rounds=levels)
    return outcome
