"""A row of the action table. The parser, completion, forms, menus and help are all made from these."""

from collections.abc import Callable, Iterable
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from attrs import frozen

from rules.core.model.abilities import Ability
from rules.core.model.combatant import Combatant
from rules.core.model.command import Args, Command
from rules.core.model.entries import ACT
from rules.core.model.state import State
from rules.core.protocol.plan import Plan
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.param import Signature
from rules.core.syntax.words import Flag
from rules.text import Message, Word


class Actor(Enum):
    NONE = auto()
    # Whoever has the turn, which the command passes on.
    TURN = auto()
    # Whoever has the turn or is named with `by=`. It must be standing, and this is part of its turn.
    ACTS = auto()
    # The same, but open to the downed and no part of a turn.
    ASIDE = auto()


class Planned(NamedTuple):
    """A pinned command with its plan, and the state for which that was made."""

    state: State
    command: Command
    plan: Plan


Handler = Callable[[Transaction, Command, Plan], None]
Planner = Callable[[State, Command], Plan]
# Gives the arguments of a row's offers, for an actor and the selected one. Any that is None is left out.
Variants = Callable[[State, Combatant, Combatant], Iterable[Args]]


def always_offered(state: State, actor: Combatant, target: Combatant) -> Iterable[Args]:
    return [{}]


def never_offered(state: State, actor: Combatant, target: Combatant) -> Iterable[Args]:
    return []


@frozen(eq=False, repr=False, kw_only=True, slots=False)
class Action(Signature):
    """A command that the rules decide."""

    plan: Planner | None = None
    # What it does, where that is more than rolling its plan.
    handler: Handler | None = None
    actor: Actor = Actor.NONE
    # How the log opens, from {actor}, {target} and {label}.
    deed: Message | None = None
    # The ready-made forms of it that the menu offers. A row that has a deed is offered once, unless told.
    variants: Variants | None = None
    # What the menu calls it when it has one of these flags.
    flag_titles: tuple[tuple[Flag, Message], ...] = ()
    # When it is offered at all, it is the thing to do.
    comes_first: bool = False
    # It sets up later actions and is none itself, so a turn can still be held after it.
    only_prepares: bool = False
    # Which of `MOVE` and `ACT` it is, for the conditions that forbid those or end with them.
    kinds: tuple[str, ...] = (ACT.id,)
    # The reactions on offer do not lapse before it, since it may take them.
    takes_reactions: bool = False
    # The name of the definition that it is made from, if it is.
    defined: Word | None = None
    # The kind of definition that it makes, if it makes one.
    defined_kind: Word | None = None
    # `by=` may name several, who each do it out of turn.
    for_groups: bool = False
    # The weapon or spell that a command would use.
    ability: Callable[[State, Command], Ability] | None = None
    # For a command that runs others: what they would plan, if none changed what the next one finds.
    inner_plans: Callable[[State, Command], Iterable[Planned]] | None = None

    @cached_property
    def overrulings(self) -> frozenset[str]:
        return frozenset(param.id for param in self.params if param.overrules)
