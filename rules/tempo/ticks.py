"""The tick clock: Speed is the time that an action takes, and the lowest tick acts."""

from collections.abc import Iterator
from math import ceil

from rules.core.mechanics import conditions
from rules.core.mechanics.order import ROUNDS, Scheduler, anyone_stands, rank
from rules.core.model.events import FightStarted, RoundBegan, TurnBegan
from rules.core.model.state import Combatant, HouseRules, State
from rules.core.protocol.system import system_of
from rules.core.protocol.transaction import Transaction
from rules.core.protocol.views import LaneEntry
from rules.tempo.house import counts_ticks

TICKS_PER_ROUND = 10


class TickClock:
    by_hand = None

    def start(self, tx: Transaction) -> None:
        present = tx.state.present
        for who in present:
            tx.mark(who.id, tick=who.fields["speed"])
        tx.emit(FightStarted((), origin=min(who.fields["speed"] for who in present if who.hp)))
        tx.emit(RoundBegan(1))
        self.pass_on(tx)

    def end_turn(self, tx: Transaction) -> None:
        """Passing is waiting half a Speed."""
        actor = tx.who(tx.state.fight.turn)
        self.spend(tx, actor.id, actor.fields["speed"] / 2)

    def spend(self, tx: Transaction, who: int, time: float) -> None:
        tx.mark(who, tick=tx.who(who).track("tick") + time)
        if who == tx.state.fight.turn:
            system_of(tx.state).turn_ended(tx, who)
            self.pass_on(tx)

    def pass_on(self, tx: Transaction) -> None:
        while True:
            state = tx.state
            standing = anyone_stands(state)
            first = min(
                (who for who in state.present if who.hp or not standing), key=lambda who: _due(state, who)
            )
            if _round_at(state, first.track("tick")) <= state.fight.round:
                break
            _change_round(tx)
        _skip_the_downed(tx, first.track("tick"))
        tx.emit(TurnBegan(first.id))

    def admit(self, tx: Transaction, who: int) -> None:
        now = tx.who(tx.state.fight.turn).track("tick")
        tx.mark(who, tick=now + tx.who(who).fields["speed"])

    def dismiss(self, tx: Transaction, who: int) -> None:
        """Lengths end only with the round here, so nothing ends with a leaver."""

    def order(self, state: State) -> list[int]:
        return [who.id for who in sorted(state.present, key=lambda who: _place(state, who))]

    def lane(self, state: State) -> Iterator[LaneEntry]:
        for who in self.order(state):
            tick = tick_of(state, state.combatants[who])
            in_round = state.fight.round and max(state.fight.round, _round_at(state, tick))
            yield LaneEntry(who, in_round, active=who == state.fight.turn, time=tick)


CLOCK = TickClock()


def scheduler(rules: HouseRules) -> Scheduler:
    return CLOCK if counts_ticks(rules) else ROUNDS


def tick_of(state: State, who: Combatant) -> float:
    return who.track("tick") if state.fight.round else who.fields["speed"]


def time_after(state: State, cost: float) -> float | None:
    return state.active.track("tick") + cost if state.active and counts_ticks(state.rules) else None


def _due(state: State, who: Combatant) -> tuple[float, ...]:
    return (tick_of(state, who), *rank(state, who))


def _place(state: State, who: Combatant) -> tuple[float, ...]:
    return (who.id != state.fight.turn, *_due(state, who))


def _round_at(state: State, tick: float) -> int:
    return int((tick - state.fight.origin) // TICKS_PER_ROUND) + 1


def _change_round(tx: Transaction) -> None:
    conditions.expire(tx, None)
    tx.emit(RoundBegan(tx.state.fight.round + 1))
    conditions.count_down(tx, None)
    for who in tx.state.present:
        conditions.suffer(tx, who.id)


def _skip_the_downed(tx: Transaction, now: float) -> None:
    """The downed let whole turns go by, so that nobody healed comes back in the past."""
    for who in tx.state.present:
        if (late := now - who.track("tick")) > 0:
            speed = who.fields["speed"]
            tx.mark(who.id, tick=who.track("tick") + ceil(late / speed) * speed)
