"""A game is one object: its table of actions, its hooks into play, and its views. Defaults do nothing."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from attrs import field, frozen

from rules.core.model.command import Command
from rules.core.model.entries import Entry
from rules.core.model.events import Event, Term
from rules.core.model.state import Combatant, HouseRules, Rank, State
from rules.core.protocol.action import Action, HouseRule
from rules.core.protocol.plan import Plan
from rules.core.protocol.transaction import Transaction
from rules.core.protocol.views import Badge, Line, Row
from rules.text import Message, Text, Word

if TYPE_CHECKING:
    from rules.core.mechanics.order import Scheduler

Absorption = tuple[tuple[Term, ...], tuple[Event, ...]]
# Picks the next command of whoever has the turn, for a forecast.
Tactic = Callable[[State], Command]


def _nothing(*_: object) -> None:
    return None


def _none(*_: object) -> tuple[()]:
    return ()


@frozen
class Vocabulary:
    """The words that a system's rules read, and how its stored ids are told."""

    skills: tuple[Word, ...] = ()
    conditions: tuple[Word, ...] = ()
    damage_types: tuple[Word, ...] = ()
    # What the reason of a modifier is called.
    reasons: Mapping[str, Text] = field(factory=dict)
    # How the log tells a track or a figure, from its {value} and {label}. Others are not told.
    figures: Mapping[str, Message] = field(factory=dict)
    # What the players are told of a figure that the whole table would notice.
    public_quantities: Mapping[str, Message] = field(factory=dict)
    untold_at_zero: tuple[str, ...] = ()
    # The figures that go into a step's JSON result.
    results: tuple[str, ...] = ()
    # The damage type that goes without saying.
    usual_damage_type: str = ""
    # What the system's own dice are rolled for, by their purpose.
    purposes: Mapping[str, Message] = field(factory=dict)
    # How the log tells that {hours} passed, by the verb that passed them.
    time: Mapping[str, Message] = field(factory=dict)


@frozen(eq=False)
class System:
    id: str
    title: Text
    about: Text
    actions: Mapping[str, Action]
    house_rules: Mapping[str, HouseRule]
    vocabulary: Vocabulary

    max_hp: Callable[[Mapping[str, int]], int]
    initiative: Callable[[HouseRules, Combatant], Rank]
    default_fields: Mapping[str, int] = field(factory=dict)
    entry_kinds: tuple[type[Entry], ...] = ()
    scheduler: "Callable[[HouseRules], Scheduler]" = lambda rules: (
        import_module("rules.core.mechanics.order").ROUNDS
    )

    # Refuses an action that the actor cannot pay for; `settle` takes the payment once it is done.
    afford: Callable[[State, Command, Plan], None] = _nothing
    settle: Callable[[Transaction, Command, Plan], None] = _nothing
    absorb: Callable[[Combatant, int, str], Absorption] = lambda target, amount, kind: ((), ())
    # The last argument says that a held turn is being resumed.
    turn_began: Callable[[Transaction, int, bool], None] = _nothing
    turn_ended: Callable[[Transaction, int], None] = _nothing
    fight_ended: Callable[[Transaction], None] = _nothing
    hurt: Callable[[Transaction, int], None] = _nothing
    leaving: Callable[[Transaction, int], None] = _nothing
    # Takes the combatant as it was before the change.
    sheet_changed: Callable[[Transaction, Combatant], None] = _nothing

    # The system's own keys of a combatant's JSON.
    figures: Callable[[State, Combatant], Mapping[str, Any]] = lambda state, who: {}
    problems: Callable[[Combatant], Sequence[Text]] = _none
    turn_lines: Callable[[State, Combatant], Iterable[Line]] = _none
    status_lines: Callable[[State, Combatant], Iterable[Line]] = _none
    # For the sheet editor: points left, in the tone "good" or "bad", then derived figures.
    sheet_lines: Callable[[Combatant], Iterable[Row]] = _none
    badges: Callable[[Combatant], Iterable[Badge]] = _none
    # What an event used up, for the report: whose it was, what it is called, and how much.
    spending: Callable[[Event], Iterable[tuple[int, Text, float]]] = _none
    cost_label: Callable[[float], Text] = lambda cost: cost
    # The time at which an action of this cost would leave the active combatant, if time is kept.
    time_after: Callable[[State, float], float | None] = _nothing

    # Makes a tactic for fights played on from a state; `tactic_notes` says what it does and leaves out.
    tactic: Callable[[], Tactic] | None = None
    tactic_notes: Text = ""

    def full_health(self, fields: Mapping[str, int]) -> int:
        """A typed `hp=` overrides what the sheet gives."""
        return fields.get("hp") or self.max_hp({**self.default_fields, **fields})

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
