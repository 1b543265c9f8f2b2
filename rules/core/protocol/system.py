"""A game is one object: its actions, the hooks that the rules call, and the views that screens draw."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from importlib import import_module
from typing import Any, NamedTuple, Protocol

from attrs import evolve, field, frozen

from rules.core.model.combatant import Combatant, Rank
from rules.core.model.command import Command
from rules.core.model.definitions import NO_DEFINITIONS, Definitions
from rules.core.model.entries import Entry
from rules.core.model.events import Acted, Event, Reaction, Term
from rules.core.model.state import HouseRules, State
from rules.core.protocol.action import Action
from rules.core.protocol.camp import Camp
from rules.core.protocol.keys import UNIT, Field, HouseRule, Track
from rules.core.protocol.plan import Check, Plan, Roll
from rules.core.protocol.scheduler import Scheduler
from rules.core.protocol.sheet import Sheet
from rules.core.protocol.transaction import Transaction
from rules.core.protocol.views import Badge, Line
from rules.core.syntax.param import Params
from rules.dice.notation import Dice
from rules.text import Message, Refusal, Text, Word, msg

_UNIT = UNIT.param.id
# What took some of the damage, and the wear that this causes.
Absorption = tuple[tuple[Term, ...], tuple[Event, ...]]
# A pinned command that is permitted now, and its plan.
Prepared = tuple[Command, Plan]


class Tactic(Protocol):
    """Chooses actions. It remembers its work, so it serves only while sheets and rules stay the same."""

    def choose(self, state: State, target: Combatant, foes: Sequence[Combatant] = ()) -> Prepared | None:
        """The next action of whoever has the turn, against this foe; None once the turn should pass.

        An area is aimed at `foes`, or else at them all.
        """

    def has_finished(self, state: State, actor: Combatant) -> bool:
        """Whether it is plain, with no look at any foe, that `choose` would let the turn pass."""

    def react(self, state: State, reaction: Reaction) -> Prepared | None:
        """The way to take a reaction that is on offer, if it is worth taking."""

    def rise(self, state: State, who: Combatant) -> Prepared | None:
        """What someone who is down can do at once to get up."""

    def untouched_when_down(self, state: State) -> set[int]:
        """Those to whom no friend's help and no area could come once they have fallen."""

    def repertoire(self, state: State, who: Combatant) -> list[Acted]:
        """The actions that it weighs for someone: those that harm or help."""

    def left_out(self, state: State, who: Combatant) -> list[Word]:
        """The defined actions that someone has and the tactic never takes."""


def _nothing(*_: object) -> None:
    return None


def _none(*_: object) -> tuple[()]:
    return ()


def _without_triggers(tx: Transaction) -> None:
    """React as a system with no triggers does: forget what has happened, and await nothing."""
    tx.causes.clear()
    tx.awaited = frozenset()


class Scale(NamedTuple):
    """The unit of the field, and how far a bare hand reaches in it."""

    unit: Message
    reach: int

    def length(self, value: float) -> Message:
        return self.unit.fill(length=value)


METRES = Scale(msg("{length} m"), reach=1)
FEET = Scale(msg("{length} ft"), reach=5)


@frozen(eq=False, repr=False)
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


@frozen(eq=False, repr=False)
class Hooks:
    """What the shared rules ask of a system, or tell it. The defaults do nothing."""

    initiative: Callable[[State, Combatant], Rank]
    scheduler: Callable[[State], Scheduler]
    # The dice that someone with no init= of its own rolls, if there are any.
    usual_init: Callable[[State, Combatant], Dice | None] = _nothing
    # What a defined action really costs, given its `cost=`. With none it is priced as `act` is.
    price: Callable[[State, Command, float | None], float] = lambda state, command, cost: 0
    # How many of the turn's actions a plan counts as.
    actions_in: Callable[[State, Command, Plan], int] = lambda state, command, plan: 0
    # The system's own check of a skill, which with a target is an attack. The terms are the attribute's,
    # if it is not the usual one, and any others.
    skill_check: (
        Callable[[State, Command, str, Combatant | None, Sequence[Term], Sequence[Term]], Check] | None
    ) = None
    # The level of each skill on a sheet.
    skills: Callable[[Combatant], Mapping[str, int]] | None = None
    # How far a weapon that is not for melee carries; None where nothing limits it.
    weapon_range: Callable[[State, Combatant, Any], int | None] = lambda state, who, weapon: weapon.range
    # Refuses rules that do not fit together, or with a combatant only that one's own actions.
    check_rules: Callable[[State, Combatant | None], None] = _nothing
    # Lets the triggers answer `tx.causes`, and empties that.
    react: Callable[[Transaction], None] = _without_triggers
    # Refuses an action that the actor cannot pay for; `settle` takes the payment once it is done.
    afford: Callable[[State, Command, Plan], None] = _nothing
    # It also gets the events of the action.
    settle: Callable[[Transaction, Command, Plan, Sequence[Event]], None] = _nothing
    # Says what a target absorbs of this amount and type of damage.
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


@frozen(eq=False, repr=False)
class Views:
    """How a system shows itself, in shapes that any screen can draw."""

    # The system's own keys of a combatant's JSON.
    json_fields: Callable[[State, Combatant], Mapping[str, Any]]
    sheet: Callable[[State, Combatant], Sheet]
    problems: Callable[[State, Combatant], Sequence[Text]] = _none
    turn_lines: Callable[[State, Combatant], Iterable[Line]] = _none
    status_lines: Callable[[State, Combatant], Iterable[Line]] = _none
    badges: Callable[[State, Combatant], Iterable[Badge]] = _none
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


class ActionTable(dict[str, Action]):
    def __missing__(self, verb: str) -> Action:
        """Refuse an unknown verb, such as that of a defined action which an amendment has taken away."""
        raise Refusal(msg("There is no command “{typed}”.", typed=verb))


@frozen(eq=False, repr=False, slots=False)
class System:
    """One game. A package gives its Python part as `BASE`, and `assemble` adds the definitions to that."""

    id: str
    # Its own rows, apart from those that every system has and the defined ones.
    rows: tuple[Action, ...]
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
    # The options of every action that is part of a turn, such as `by=`, and of one that rolls a skill.
    acting: Params = ()
    skill_options: Params = ()
    # The numbers that it works out from a sheet, which formulas may name.
    figures: Mapping[Word, Callable[[State, Combatant], int]] = field(factory=dict)
    # The rows for kinds of definition that only this system has.
    defining_rows: tuple[Action, ...] = ()

    # The rest is filled in from its book, and by `assemble`.
    title: Text = ""
    actions: Mapping[str, Action] = field(factory=ActionTable)
    # What its own book defines, which is what a new encounter starts with.
    book: Definitions = NO_DEFINITIONS

    @cached_property
    def default_fields(self) -> Mapping[str, int]:
        """Those that every sheet has. A defined field is stored only where it was typed."""
        return {one.id: one.default for one in self.fields if one.formula is None}

    def new_state(self, rules: HouseRules | None = None, definitions: Definitions | None = None) -> State:
        defaults = {name: rule.default for name, rule in self.house_rules.items()}
        return State(self.id, {**defaults, **(rules or {})}, definitions=definitions or self.book)


@lru_cache(maxsize=64)
def assembled(system_id: str, definitions: Definitions, own_actions: Definitions, unit: object) -> System:
    """The system with these definitions.

    The registry is above the core, since it knows the systems, so it is imported only when it is needed.
    """
    system: System = import_module("rules.registry").build_system(system_id, definitions, own_actions, unit)
    return system


def system_of(state: State) -> System:
    system: System | None = state.known_system
    if system is None:
        system = assembled(state.system_id, state.definitions, state.own_actions, state.rules.get(_UNIT))
        object.__setattr__(state, "known_system", system)
    return system


def hooks_of(state: State) -> Hooks:
    return system_of(state).hooks


def views_of(state: State) -> Views:
    return system_of(state).views


def sheet_for(state: State, who: Combatant) -> Sheet:
    """Make someone's sheet. Only the party is held to the rules of creation, and has points or problems."""
    sheet = views_of(state).sheet(state, who)
    return sheet if who.in_party else evolve(sheet, points=(), problems=(), hints=())


def scheduler_of(state: State) -> Scheduler:
    return hooks_of(state).scheduler(state)


def new_tactic(state: State) -> Tactic:
    make_tactic = system_of(state).tactic
    assert make_tactic is not None
    return make_tactic()
