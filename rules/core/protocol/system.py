"""A game is one object: its actions, the hooks that the rules call, and the views that screens draw."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, cached_property
from importlib import import_module
from typing import Any, Protocol

from attrs import evolve, field, frozen

from rules.core.model.combatant import Combatant, Rank
from rules.core.model.command import Command
from rules.core.model.entries import Entry
from rules.core.model.events import Event, Term
from rules.core.model.state import HouseRules, State
from rules.core.protocol.action import Action
from rules.core.protocol.camp import Camp
from rules.core.protocol.keys import Field, HouseRule, Track
from rules.core.protocol.plan import Plan, Roll
from rules.core.protocol.scheduler import Scheduler
from rules.core.protocol.sheet import Sheet
from rules.core.protocol.transaction import Transaction
from rules.core.protocol.views import Badge, Line
from rules.text import Message, Text, Word, msg

# What took some of the damage, and the wear that this causes.
Absorption = tuple[tuple[Term, ...], tuple[Event, ...]]
# A pinned command that is permitted now, and its plan.
Prepared = tuple[Command, Plan]


class Tactic(Protocol):
    """It remembers what it works out, so it serves only while sheets and house rules stay the same."""

    def choose(self, state: State, target: Combatant, foes: Sequence[Combatant] = ()) -> Prepared | None:
        """The next action of whoever has the turn, against this foe; None once the turn should pass.

        An area is aimed at `foes`, or else at them all.
        """

    def rise(self, state: State, who: Combatant) -> Prepared | None:
        """What someone who is down can do at once to get up."""


def _nothing(*_: object) -> None:
    return None


def _none(*_: object) -> tuple[()]:
    return ()


@frozen
class Scale:
    """The unit of the field, and how far a bare hand reaches in it."""

    unit: Message
    reach: int

    def length(self, value: float) -> Message:
        return self.unit.fill(length=value)


METRES = Scale(msg("{length} m"), reach=1)
FEET = Scale(msg("{length} ft"), reach=5)


@frozen(eq=False)
class Vocabulary:
    """The words that a system's rules read, and how its stored ids are told."""

    skills: tuple[Word, ...] = ()
    conditions: tuple[Word, ...] = ()
    damage_types: tuple[Word, ...] = ()
    # What the reason of a modifier is called.
    reasons: Mapping[str, Text] = field(factory=dict)
    # How the log tells a track or a reported quantity, from its {value} and {label}. Others are not told.
    quantities: Mapping[str, Message] = field(factory=dict)
    # What the players are told of a quantity that the whole table would notice.
    public_quantities: Mapping[str, Message] = field(factory=dict)
    untold_at_zero: tuple[str, ...] = ()
    # The quantities that go into a step's JSON result.
    results: tuple[str, ...] = ()
    # The damage type that goes without saying.
    usual_damage_type: str = ""
    # What the system's own dice are rolled for, by their purpose.
    purposes: Mapping[str, Message] = field(factory=dict)
    # How the log tells that {hours} passed, by the verb that passed them.
    time: Mapping[str, Message] = field(factory=dict)

    @cached_property
    def condition_ids(self) -> frozenset[str]:
        return frozenset(word.id for word in self.conditions)


@frozen(eq=False)
class Hooks:
    """What the shared rules ask of a system, or tell it. The defaults do nothing."""

    max_hp: Callable[[Mapping[str, int]], int]
    initiative: Callable[[State, Combatant], Rank]
    scheduler: Callable[[State], Scheduler]
    # Refuses an action that the actor cannot pay for; `settle` takes the payment once it is done.
    afford: Callable[[State, Command, Plan], None] = _nothing
    # It also gets the events of the action.
    settle: Callable[[Transaction, Command, Plan, Sequence[Event]], None] = _nothing
    # From the target, the amount and the type of damage.
    absorb: Callable[[Combatant, int, str], Absorption] = lambda target, amount, kind: ((), ())
    # Someone has made a roll that the game master did not overrule. The last argument says that it lost.
    rolled: Callable[[Transaction, Roll, bool], None] = _nothing
    # Ways to carry out an action whose target is so much too far, the best first. Each is a run of commands.
    ways_to_close_in: Callable[[State, Command, int], Iterable[Sequence[Command]]] = _none
    # The last argument says that a held turn is being resumed.
    turn_began: Callable[[Transaction, int, bool], None] = _nothing
    turn_ended: Callable[[Transaction, int], None] = _nothing
    fight_ended: Callable[[Transaction], None] = _nothing
    hurt: Callable[[Transaction, int], None] = _nothing
    # Someone has been put somewhere by the game master, which is no move.
    placed: Callable[[Transaction, int], None] = _nothing
    # Someone is about to be removed, or taken out of the fight.
    leaving: Callable[[Transaction, int], None] = _nothing
    # It takes the combatant as it was before the change.
    sheet_changed: Callable[[Transaction, Combatant], None] = _nothing


@frozen(eq=False)
class Views:
    """How a system shows itself, in shapes that any screen can draw."""

    # The system's own keys of a combatant's JSON.
    json_fields: Callable[[State, Combatant], Mapping[str, Any]]
    sheet: Callable[[State, Combatant], Sheet]
    problems: Callable[[Combatant], Sequence[Text]] = _none
    turn_lines: Callable[[State, Combatant], Iterable[Line]] = _none
    status_lines: Callable[[State, Combatant], Iterable[Line]] = _none
    badges: Callable[[Combatant], Iterable[Badge]] = _none
    # What an event used up, for the report: whose it was, what it is called, and how much.
    spending: Callable[[Event], Iterable[tuple[int, Text, float]]] = _none
    # The progress that an event earned, in the same shape.
    earning: Callable[[Event], Iterable[tuple[int, Text, float]]] = _none
    cost_label: Callable[[float], Text] = lambda cost: cost
    # How far the combatant can still move, if the system counts that.
    movement: Callable[[State, Combatant], int | None] = _nothing
    # How far it could move after one more action, two more and so on, if each action cuts that.
    movement_after_actions: Callable[[State, Combatant], Iterable[int]] = _none
    # The time at which an action of this cost would leave the active combatant, if time is kept.
    time_after: Callable[[State, float], float | None] = _nothing
    # The combatant with this target already taken, where that is an action of its own.
    facing: Callable[[Combatant, int], Combatant] = lambda who, target: who


@frozen(eq=False)
class System:
    id: str
    title: Text
    about: Text
    actions: Mapping[str, Action]
    house_rules: Mapping[str, HouseRule[Any]]
    vocabulary: Vocabulary
    hooks: Hooks
    views: Views
    camp: Camp
    scale: Scale = FEET
    fields: tuple[Field, ...] = ()
    # The tracks that stay with a combatant from one encounter to the next.
    lasting_tracks: tuple[Track[int], ...] = ()
    # In the order in which a sheet's entries must be made.
    entry_kinds: tuple[type[Entry], ...] = ()
    # Makes a tactic for `auto` and forecasts; `tactic_notes` says what it does and leaves out.
    tactic: Callable[[], Tactic] | None = None
    tactic_notes: Text = ""

    @cached_property
    def default_fields(self) -> Mapping[str, int]:
        return {one.id: one.default for one in self.fields}

    def full_health(self, fields: Mapping[str, int]) -> int:
        """A typed `hp=` overrides what the sheet gives."""
        return fields.get("hp") or self.hooks.max_hp({**self.default_fields, **fields})

    def new_state(self, rules: HouseRules | None = None) -> State:
        defaults = {name: rule.default for name, rule in self.house_rules.items()}
        return State(self.id, {**defaults, **(rules or {})})


@cache
def system_named(system_id: str) -> System:
    """A system is the package `rules.ID`. It is imported when first asked for, so a fight loads only one."""
    system: System = import_module(f"rules.{system_id}").SYSTEM
    return system


def system_of(state: State) -> System:
    return system_named(state.system_id)


def hooks_of(state: State) -> Hooks:
    return system_named(state.system_id).hooks


def views_of(state: State) -> Views:
    return system_named(state.system_id).views


def sheet_for(state: State, who: Combatant) -> Sheet:
    """Only the party is held to the rules of creation, so nobody else has points to spend or problems."""
    sheet = views_of(state).sheet(state, who)
    return sheet if who.in_party else evolve(sheet, points=(), problems=(), hints=())


def scheduler_of(state: State) -> Scheduler:
    return system_named(state.system_id).hooks.scheduler(state)


def new_tactic(state: State) -> Tactic:
    make_tactic = system_of(state).tactic
    assert make_tactic is not None
    return make_tactic()
