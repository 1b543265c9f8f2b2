"""The usual turn order: everyone takes one turn a round."""

from collections.abc import Callable, Iterator

from attrs import evolve

from rules.core.mechanics import conditions, cues, zones
from rules.core.mechanics.counters import refill
from rules.core.mechanics.initiative import roll_for_a_new_round, roll_initiative
from rules.core.mechanics.seating import anyone_stands, next_seats, next_to_join, place_among, ranks
from rules.core.model.combatant import Seat
from rules.core.model.entries import EACH_ROUND, EACH_TURN
from rules.core.model.events import (
    Entered,
    FightStarted,
    Held,
    Resumed,
    RoundBegan,
    Seated,
    TurnBegan,
    TurnSkipped,
)
from rules.core.model.moments import TURN, TURN_END, Cause
from rules.core.model.state import Fight, State
from rules.core.protocol.system import Hooks, hooks_of
from rules.core.protocol.transaction import Transaction
from rules.core.protocol.views import LaneEntry


def next_round(tx: Transaction) -> None:
    tx.emit(RoundBegan(tx.state.fight.round + 1))
    roll_for_a_new_round(tx)


def open_round(tx: Transaction, seat_arrival: Callable[[Transaction, int], None]) -> None:
    """What follows the beginning of a round, on any scheduler."""
    for who in tx.state.combatants.values():
        if who.arrives is not None and who.arrives <= tx.state.fight.round and who.out is None:
            tx.emit(Entered(who.id, next_to_join(tx.state)))
            roll_initiative(tx, [who])
            seat_arrival(tx, who.id)
            zones.settle(tx, [tx.who(who.id)])
        if (who.entries or who.tracks) and who.out is None:
            refill(tx, who, EACH_ROUND)
    zones.expire(tx)
    cues.on_turn(tx, None)


def open_turn(tx: Transaction, who: int) -> None:
    """What follows the coming of someone's turn, even a skipped one, on any scheduler."""
    refill(tx, tx.state.combatants[who], EACH_TURN)
    cues.on_turn(tx, who)
    if tx.may_set_off(TURN, who):
        _react(tx, Cause(TURN, who))


def close_turn(tx: Transaction, hooks: Hooks, who: int) -> None:
    """What follows the end of someone's turn, on any scheduler."""
    hooks.turn_ended(tx, who)
    if tx.may_set_off(TURN_END, who):
        _react(tx, Cause(TURN_END, who))


def _react(tx: Transaction, cause: Cause) -> None:
    tx.causes.append(cause)
    hooks_of(tx.state).react(tx)


class Rounds:
    """The scheduler that gives everyone a turn a round. A turn belongs to a combatant, not to a position."""

    keeps_time = False

    def start(self, tx: Transaction) -> None:
        tx.emit(FightStarted(next_seats(tx.state)))
        tx.emit(RoundBegan(1))
        open_round(tx, _seat)
        self.pass_on(tx)

    def end_turn(self, tx: Transaction) -> None:
        _end_of_turn(tx, hooks_of(tx.state), tx.who(tx.state.fight.turn).id)
        self.pass_on(tx)

    def pass_on(self, tx: Transaction) -> None:
        """Give the turn to whoever is next. A trigger may take anyone out on the way, and leave nobody."""
        hooks = hooks_of(tx.state)
        while tx.state.fight.seats or any(who.due for who in tx.state.combatants.values()):
            fight = tx.state.fight
            if (who := _next_up(fight)) is None:
                _begin_round(tx)
                continue
            resuming = who in fight.resumed
            if not resuming:
                if who in fight.held:
                    _end_of_turn(tx, hooks, who)
                conditions.count_down(tx, who)
                conditions.take_effect(tx, who)
                if tx.state.combatants[who].out:
                    continue
            hooks.turn_began(tx, who, resuming)
            # With nobody left standing the turn has to rest somewhere.
            takes_it = tx.state.combatants[who].hp or not anyone_stands(tx.state)
            tx.emit(TurnBegan(who) if takes_it else TurnSkipped(who))
            if not resuming:
                open_turn(tx, who)
            if tx.state.combatants[who].out:
                continue
            if not takes_it and tx.state.combatants[who].hp:
                takes_it = True
                tx.emit(TurnBegan(who))
            if takes_it:
                return
            _end_of_turn(tx, hooks, who)

    def admit(self, tx: Transaction, who: int) -> None:
        _seat(tx, who, tx.state.fight.turn)

    def dismiss(self, tx: Transaction, who: int) -> None:
        conditions.expire(tx, who)

    def hold(self, tx: Transaction, who: int) -> None:
        tx.emit(Held(who))
        self.pass_on(tx)

    def resume(self, tx: Transaction, who: int) -> None:
        fight = tx.state.fight
        others = [seat for seat in fight.seats if seat.who != who]
        leader = fight.resumed[-1] if fight.resumed else fight.turn
        index = next(index for index, seat in enumerate(others) if seat.who == leader)
        before = others[index + 1].who if index + 1 < len(others) else None
        tx.emit(Seated(evolve(_seat_of(tx.state, who), place=others[index].place), before))
        tx.emit(Resumed(who))

    def move(self, tx: Transaction, who: int, before: int) -> None:
        if not tx.state.fight.round:
            _reseat(tx)
        place = _seat_of(tx.state, before).place
        tx.emit(Seated(evolve(_seat_of(tx.state, who), place=place), before, by_hand=True))

    def moved_by_hand(self, state: State) -> list[tuple[int, int]]:
        """Each combatant who has been put ahead of another, with that other."""
        owners = {seat.own: seat.who for seat in state.fight.seats}
        moved = (seat for seat in state.fight.seats if seat.place != seat.own and seat.place in owners)
        return [(seat.who, owners[seat.place]) for seat in moved]

    def order(self, state: State) -> list[int]:
        return [seat.who for seat in (state.fight.seats if state.fight.round else next_seats(state))]

    def lane(self, state: State) -> Iterator[LaneEntry]:
        fight, order = state.fight, self.order(state)
        if fight.turn is None:
            yield from (LaneEntry(who, 0) for who in order)
            return
        for who in order:
            if who in fight.done and who != fight.turn and who not in fight.resumed:
                yield LaneEntry(who, fight.round, done=True)
        yield LaneEntry(fight.turn, fight.round, active=True)
        waiting = (who for who in order if who not in fight.done and who not in fight.resumed)
        yield from (LaneEntry(who, fight.round) for who in (*fight.resumed, *waiting))
        yield from (LaneEntry(seat.who, fight.round + 1) for seat in next_seats(state))


ROUNDS = Rounds()


def in_rounds(state: State) -> Rounds:
    return ROUNDS


def _begin_round(tx: Transaction) -> None:
    next_round(tx)
    _reseat(tx)
    open_round(tx, _seat)


def _reseat(tx: Transaction) -> None:
    old, new = tx.state.fight.seats, next_seats(tx.state)
    if new is not old:
        unmoved, before = set(old), None
        for seat in reversed(new):
            if seat not in unmoved:
                tx.emit(Seated(seat, before))
            before = seat.who


def _seat(tx: Transaction, who: int, active: int | None = None) -> None:
    """Give a newcomer its place, which waits for the next round if it is ahead of the active one's."""
    seats = list(tx.state.fight.seats)
    index, seat = place_among(tx.state, seats, who, ranks(tx.state)[who])
    behind = [other.who for other in seats[index:]]
    tx.emit(Seated(seat, behind[0] if behind else None, passed=active in behind))


def _end_of_turn(tx: Transaction, hooks: Hooks, who: int) -> None:
    close_turn(tx, hooks, who)
    conditions.expire(tx, who)


def _next_up(fight: Fight) -> int | None:
    if fight.resumed:
        return fight.resumed[0]
    for seat in fight.seats:
        if seat.who not in fight.done:
            return seat.who
    return None


def _seat_of(state: State, who: int) -> Seat:
    return next(seat for seat in state.fight.seats if seat.who == who)
