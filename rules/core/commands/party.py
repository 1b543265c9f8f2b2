"""Carrying a party from one encounter into the next."""

from collections.abc import Set

from attrs import evolve

from rules.core.engine.decide import decide
from rules.core.model.command import Command
from rules.core.model.events import Event, Joined, Stocked, TimePassed
from rules.core.model.state import PARTY, State
from rules.dice.roller import DiceRoller
from rules.text import Refusal, msg


def opening_with_party(state: State, hidden: Set[int]) -> tuple[Event, ...]:
    """The events that open a new encounter with this one's party, stock and clock.

    Those who are `hidden` from the players stay so, even if their `hide` was undone.
    """
    others = tuple(who.id for who in state.combatants.values() if who.side != PARTY.id)
    if len(others) == len(state.combatants):
        raise Refusal(msg("That encounter has nobody on the side “party” to carry over."))
    # The rules themselves untie the party from the fight and from those left behind.
    for command in ([Command("end")] if state.fight.round else []) + [Command("remove", {"who": others})]:
        state = decide(state, command, DiceRoller(seed=0)).state
    return (
        *(Joined(evolve(who, hidden=who.id in hidden)) for who in state.combatants.values()),
        *map(Stocked, state.stock),
        TimePassed("carry", 0, state.hours),
    )
