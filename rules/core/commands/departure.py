"""Packs a party up as it leaves an encounter, as the events that bring it into the next."""

from collections.abc import Collection, Iterator

from attrs import evolve

from rules.core.commands.turns import END
from rules.core.engine.decide import run
from rules.core.model.combatant import DEAD, Combatant
from rules.core.model.definitions import Definition
from rules.core.model.entries import Preparation
from rules.core.model.events import Defined, Event, Joined, RuleSet, Stocked, TimePassed, Undefined
from rules.core.model.state import State
from rules.core.protocol.system import System, system_of
from rules.core.protocol.transaction import NewIds, Transaction
from rules.core.syntax.names import find_group, is_pattern
from rules.core.syntax.tokens import Token, quote
from rules.dice.roller import DiceRoller
from rules.text import Refusal, msg

# The verb of the `TimePassed` that sets the clock to an arriving party's.
CARRIED = "carry"


def after_the_fight(state: State) -> State:
    """Return the state as it would be with its fight ended, and its sheets tidied by today's rules."""
    tx = Transaction(state, DiceRoller(seed=0), NewIds())
    if state.fight.round:
        run(tx, END.command())
    for who in tx.state.combatants.values():
        system_of(state).hooks.sheet_changed(tx, who)
    return tx.state


def departure(state: State, names: Collection[str] = (), hidden: Collection[int] = ()) -> tuple[Event, ...]:
    """Give the events that carry the party, its dead included, with its stock, rules and clock.

    With `names`, only those heroes go. Those in `hidden` leave hidden, whatever an undo has made of their
    sheets.
    """
    state = after_the_fight(state)
    party = {who.id: who for who in state.combatants.values() if who.in_party}
    if not party:
        raise Refusal(msg("That encounter has nobody on the side “party” to carry over."))
    if names:
        only_party = evolve(state, combatants=party)
        typed = (Token(name if is_pattern(only_party, Token(name)) else quote(name)) for name in names)
        party = {who.id: who for token in typed for who in find_group(only_party, token, includes_out=True)}
    system, travellers = system_of(state), {who.id for who in party.values() if who.out != DEAD.id}
    heroes = [
        Joined(_travelling(system, who, travellers, state.moves_of(who), hidden=who.id in hidden))
        for who in party.values()
    ]
    house_rules = (
        RuleSet(name, value, brought=True, changes=state.rule_changes.get(name, 0))
        for name, value in state.rules.items()
    )
    return (
        *heroes,
        *map(Stocked, state.stocked(Preparation)),
        *_definitions_of(state),
        *house_rules,
        TimePassed(CARRIED, 0, state.hours),
    )


def _definitions_of(state: State) -> Iterator[Defined | Undefined]:
    """Give an event for each definition that was taken away, and then for each that there is."""
    for key, changes in state.rule_changes.items():
        if key not in state.rules and not state.definitions.with_key(key):
            kind, _, name = key.partition(":")
            yield Undefined(Definition(kind, name), brought=True, changes=changes)
    for one in state.definitions.items:
        yield Defined(one, brought=True, changes=state.rule_changes.get(one.key, 0))


def opening_with_party(state: State, hidden: Collection[int] = ()) -> tuple[Event, ...]:
    """The events that open a new encounter with this one's party."""
    events = departure(state, hidden=hidden)
    opening = tuple(
        one
        for one in events
        if (not isinstance(one, RuleSet | Defined) or one.changes)
        and not (isinstance(one, Joined) and one.combatant.out)
    )
    if not any(isinstance(one, Joined) for one in opening):
        raise Refusal(msg("All of that encounter's party are dead."))
    return opening


def _travelling(
    system: System, who: Combatant, travellers: Collection[int], moves: int, *, hidden: bool
) -> Combatant:
    """Strip a hero of whatever belongs to the encounter that it leaves."""
    conditions = (
        one if one.of in travellers else evolve(one, of=None)
        for one in who.conditions
        if not (one.others or one.from_zone) and (one.link is None or one.link.who in travellers)
    )
    return evolve(
        who,
        hidden=who.hidden or hidden,
        tracks={track.id: track.of(who) for track in system.lasting_tracks if track.of(who)},
        conditions=tuple(conditions),
        out=who.out if who.out == DEAD.id else None,
        at=None,
        arrives=None,
        link=None,
        moves=moves + 1,
    )
