"""The tick clock: Speed is the time that an action takes, and the lowest tick acts."""

from collections.abc import Iterator
from math import ceil

from rules.core.mechanics import conditions
from rules.core.mechanics.order import ROUNDS, close_turn, next_round, open_round, open_turn
from rules.core.mechanics.seating import anyone_stands, leaders, ranks
from rules.core.model.combatant import Combatant
from rules.core.model.events import FightStarted, RoundBegan, TurnBegan, TurnSkipped
from rules.core.model.state import State
from rules.core.protocol.keys import Track
from rules.core.protocol.scheduler import Scheduler
from rules.core.protocol.system import hooks_of
from rules.core.protocol.transaction import Transaction
from rules.core.protocol.views import LaneEntry
from rules.tempo import numbers
from rules.tempo.costs import LEAST_COST, cost_or_nothing
from rules.tempo.house import counts_ticks
from rules.tempo.sheet import SPEED

TICKS_PER_ROUND = 10
TICK = Track("tick", float)


class TickClock:
    keeps_time = True

    def start(self, tx: Transaction) -> None:
        ticks = ticks_of(tx.state)
        for who, tick in ticks.items():
            tx.set_tracks(who, {TICK: tick})
        # Rounds that were counted from someone hidden would tell the players that it is there.
        first = min((who for who in tx.state.present if who.hp), key=lambda who: (who.hidden, ticks[who.id]))
        tx.emit(FightStarted((), origin=ticks[first.id]))
        tx.emit(RoundBegan(1))
        open_round(tx, _seat_arrival)
        self.pass_on(tx)

    def end_turn(self, tx: Transaction) -> None:
        """Make the actor wait. That always takes some time, or nobody else would get a turn."""
        actor = tx.who(tx.state.fight.turn)
        self.spend(tx, actor.id, max(LEAST_COST, cost_or_nothing(tx.state, numbers.WAIT_COST, actor)))

    def spend(self, tx: Transaction, who: int, time: float) -> None:
        tx.set_tracks(who, {TICK: TICK.of(tx.who(who)) + time})
        if who == tx.state.fight.turn:
            close_turn(tx, hooks_of(tx.state), who)
            self.pass_on(tx)

    def pass_on(self, tx: Transaction) -> None:
        while True:
            state = tx.state
            standing = anyone_stands(state)
            able = [who for who in state.present if who.hp or not standing]
            if not able:
                return None
            now = min([TICK.of(who) for who in able])
            if _round_at(state, now) <= state.fight.round:
                break
            _change_round(tx)
        due = [who.id for who in able if TICK.of(who) == now]
        first = due[0] if len(due) == 1 else min(due, key=ranks(state).__getitem__)
        _skip_the_downed(tx, now)
        if not tx.who(first).present:
            return self.pass_on(tx)
        tx.emit(TurnBegan(first))
        return open_turn(tx, first)

    def admit(self, tx: Transaction, who: int) -> None:
        now = TICK.of(tx.who(tx.state.fight.turn))
        tx.set_tracks(who, {TICK: now + _first_ticks(tx.state)[who]})

    def dismiss(self, tx: Transaction, who: int) -> None:
        """Do nothing, since on this clock conditions end with the round and not with a turn."""

    def order(self, state: State) -> list[int]:
        ticks, ranked = ticks_of(state), ranks(state)
        return sorted(ticks, key=lambda who: (who != state.fight.turn, ticks[who], ranked[who]))

    def lane(self, state: State) -> Iterator[LaneEntry]:
        ticks = ticks_of(state)
        for who in self.order(state):
            in_round = state.fight.round and max(state.fight.round, _round_at(state, ticks[who]))
            yield LaneEntry(who, in_round, active=who == state.fight.turn, time=ticks[who])


TICK_CLOCK = TickClock()


def scheduler(state: State) -> Scheduler:
    return TICK_CLOCK if counts_ticks(state) else ROUNDS


def ticks_of(state: State) -> dict[int, float]:
    """Map everyone present to the tick at which it next acts."""
    return {who.id: TICK.of(who) for who in state.present} if state.fight.round else _first_ticks(state)


def tick_of(state: State, who: Combatant) -> float:
    if state.fight.round:
        return TICK.of(who)
    return SPEED.of(who if who.mob is None else state.members(who.mob)[0])


def time_after(state: State, cost: float) -> float | None:
    return TICK.of(state.active) + cost if state.active and counts_ticks(state) else None


def _first_ticks(state: State) -> dict[int, float]:
    """Map everyone present to its first tick, which is its Speed or that of its mob's first member."""
    first = leaders(state)
    return {who.id: SPEED.of(who if who.mob is None else first[who.mob]) for who in state.present}


def _round_at(state: State, tick: float) -> int:
    return int((tick - state.fight.origin) // TICKS_PER_ROUND) + 1


def _seat_arrival(tx: Transaction, who: int) -> None:
    fight = tx.state.fight
    tx.set_tracks(who, {TICK: fight.origin + (fight.round - 1) * TICKS_PER_ROUND})


def _change_round(tx: Transaction) -> None:
    conditions.expire(tx, None)
    next_round(tx)
    open_round(tx, _seat_arrival)
    conditions.count_down(tx, None)
    for who in tx.state.present:
        conditions.take_effect(tx, who.id)


def _skip_the_downed(tx: Transaction, now: float) -> None:
    """Move the downed on by whole turns, so that nobody who is healed comes back in the past."""
    for who in tx.state.present:
        if (late := now - TICK.of(who)) > 0:
            tx.set_tracks(who.id, {TICK: TICK.of(who) + ceil(late / SPEED.of(who)) * SPEED.of(who)})
            if who.in_party:
                tx.emit(TurnSkipped(who.id))
            open_turn(tx, who.id)
