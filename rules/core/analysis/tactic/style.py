"""All that a system has to tell the tactic."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import NamedTuple

from attrs import frozen

from rules.core.model.combatant import Combatant
from rules.core.model.command import Command
from rules.core.model.state import State
from rules.core.protocol.system import Prepared


class Price(NamedTuple):
    """Actions are compared by their `rate`. Worth and toll are in hit points."""

    effort: float
    toll: float = 0

    def rate(self, worth: float) -> float:
        return (worth - self.toll) / self.effort


class Setup(NamedTuple):
    """Actions that roll nothing and make a later one better, such as aiming."""

    commands: Sequence[Command]
    serves: Callable[[Command], bool]


@frozen(eq=False, repr=False, kw_only=True)
class Style:
    # The techniques of an offered command that are worth weighing: none, itself, or one for each spell level.
    techniques: Callable[[Command], Iterable[Command]]
    # Whether the turn has room for any more actions.
    goes_on: Callable[[State, Combatant], bool]
    # What an actor pays for some actions, given the last one's chance; None if the turn should stop instead.
    price: Callable[[State, Combatant, Sequence[Prepared], float], Price | None]
    # Gives a move away from the nearest foe, if that beats what a placed actor would do otherwise.
    withdrawal: Callable[[State, Combatant, Prepared | None], Command | None] | None = None
    setups: Callable[[State, Combatant, Combatant], Iterable[Setup]] = lambda state, actor, target: ()
    # It is done before the turn's first roll, whenever the rules allow it.
    opening: Command | None = None
    # Whether it runs errands, which it cannot price, and so only where pools are all that an action costs.
    runs_errands: bool = False

    # The tactic remembers its plans, so these three must hold whatever else can change one during a fight.
    # Sheets, conditions and the readiness of weapons and spells are already counted.
    situation: Callable[[State, Combatant, Combatant], Hashable]
    # All that the system's absorbing of damage looks at.
    defences: Callable[[Combatant], Hashable] = lambda target: None
    # The distances past which something changes for an actor, besides reach and its abilities' own limits.
    distances: Callable[[State, Combatant], Iterable[int]]
