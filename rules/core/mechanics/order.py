"""Whose turn it is: the scheduler protocol, and the usual one turn each a round."""

from collections.abc import Iterator
from typing import Protocol

from attrs import evolve

from rules.core.mechanics import conditions
from rules.core.model.events import FightStarted, Held, Resumed, RoundBegan, Seated, TurnBegan, TurnSkipped
from rules.core.model.state import Combatant, Rank, Seat, State
from rules.core.protocol.system import system_of
from rules.core.protocol.transaction import Transaction
from rules.core.protocol.views import LaneEntry


class Scheduler(Protocol):
    @property
    def by_hand(self) -> "Rounds | None":
        """What holds, resumes and moves turns, if this order can be changed by hand."""

    def start(self, tx: Transaction) -> None: ...

    def end_turn(self, tx: Transaction) -> None:
        """The active combatant is done: pass the turn on."""

    def pass_on(self, tx: Transaction) -> None:
        """Give the turn to whoever is next, with no end to the last one."""

    def admit(self, tx: Transaction, who: int) -> None: ...

    def dismiss(self, tx: Transaction, who: int) -> None:
        """Someone is about to leave."""

    def order(self, state: State) -> list[int]: ...

    def lane(self, state: State) -> Iterator[LaneEntry]:
        """The turns of this round and the next, in order."""


def rank(state: State, who: Combatant) -> Rank:
    return (*system_of(state).initiative(state.rules, who), who.joined)


def by_initiative(state: State) -> list[Combatant]:
    return sorted(state.present, key=lambda who: rank(state, who))


def anyone_stands(state: State) -> bool:
    return any(who.stands for who in state.combatants.values())


def standing_sides(state: State) -> set[str]:
    return {who.side for who in state.combatants.values() if who.stands}


def is_decided(state: State) -> bool:
    """Whether a fight between sides has only one of them left standing, or none."""
    standing = standing_sides(state)
    return len(standing) < 2 and any(who.side not in standing for who in state.present)


class Rounds:
    """Everyone takes one turn a round. A turn belongs to a combatant, never to a position."""

    @property
    def by_hand(self) -> "Rounds":
        return self

    def start(self, tx: Transaction) -> None:
        state = tx.state
        tx.emit(FightStarted(tuple(_own_seat(state, who) for who in by_initiative(state))))
        tx.emit(RoundBegan(1))
        self.pass_on(tx)

    def end_turn(self, tx: Transaction) -> None:
        assert tx.state.fight.turn is not None
        _close_turn(tx, tx.state.fight.turn)
        self.pass_on(tx)

    def pass_on(self, tx: Transaction) -> None:
        while True:
            who = next(_waiting(tx.state), None)
            if who is None:
                self._begin_round(tx)
                continue
            fight = tx.state.fight
            resuming = who in fight.resumed
            if not resuming:
                if who in fight.held:
                    _close_turn(tx, who)
                conditions.begin_turn(tx, who)
            system_of(tx.state).turn_began(tx, who, resuming)
            # With nobody left standing the turn has to rest somewhere.
            if tx.state.combatants[who].hp or not anyone_stands(tx.state):
                tx.emit(TurnBegan(who))
                return
            tx.emit(TurnSkipped(who))
            _close_turn(tx, who)

    def admit(self, tx: Transaction, who: int) -> None:
        fight = tx.state.fight
        seat = _own_seat(tx.state, tx.who(who))
        behind = [other.who for other in fight.seats if other.place > seat.place]
        tx.emit(Seated(seat, behind[0] if behind else None, passed=fight.turn in behind))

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
        place = _seat_of(tx.state, before).place
        tx.emit(Seated(evolve(_seat_of(tx.state, who), place=place), before, by_hand=True))

    def order(self, state: State) -> list[int]:
        if not state.fight.round:
            return [who.id for who in by_initiative(state)]
        return [seat.who for seat in state.fight.seats]

    def lane(self, state: State) -> Iterator[LaneEntry]:
        fight, order = state.fight, self.order(state)
        if fight.turn is None:
            yield from (LaneEntry(who, 0) for who in order)
            return
        for who in order:
            if who in fight.done and who != fight.turn and who not in fight.resumed:
                yield LaneEntry(who, fight.round, done=True)
        yield LaneEntry(fight.turn, fight.round, active=True)
        yield from (LaneEntry(who, fight.round) for who in _waiting(state))
        yield from (LaneEntry(seat.who, fight.round + 1) for seat in _reseated(state))

    def _begin_round(self, tx: Transaction) -> None:
        old, new = tx.state.fight.seats, _reseated(tx.state)
        tx.emit(RoundBegan(tx.state.fight.round + 1))
        if new is not old:
            unmoved, before = set(old), None
            for seat in reversed(new):
                if seat not in unmoved:
                    tx.emit(Seated(seat, before))
                before = seat.who


ROUNDS = Rounds()


def _close_turn(tx: Transaction, who: int) -> None:
    conditions.expire(tx, who)
    system_of(tx.state).turn_ended(tx, who)


def _waiting(state: State) -> Iterator[int]:
    fight = state.fight
    yield from fight.resumed
    for seat in fight.seats:
        if seat.who not in fight.done and seat.who not in fight.resumed:
            yield seat.who


def _own_seat(state: State, who: Combatant) -> Seat:
    own = rank(state, who)
    return Seat(who.id, own, own)


def _seat_of(state: State, who: int) -> Seat:
    return next(seat for seat in state.fight.seats if seat.who == who)


def _reseated(state: State) -> tuple[Seat, ...]:
    """The next round's order: whoever's initiative has changed takes the place that it now gives."""
    seats = state.fight.seats
    changed = {seat.who for seat in seats if seat.own != rank(state, state.combatants[seat.who])}
    if not changed:
        return seats
    fresh = (_own_seat(state, state.combatants[seat.who]) if seat.who in changed else seat for seat in seats)
    return tuple(sorted(fresh, key=lambda seat: seat.place))
