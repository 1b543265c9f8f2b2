"""Whose turn it is: the scheduler protocol, and the usual one turn each a round."""

from collections.abc import Iterator
from typing import Protocol

from attrs import evolve

from rules.core import conditions
from rules.core.events import FightStarted, Held, Resumed, RoundBegan, Seated, TurnBegan, TurnSkipped
from rules.core.scene import Scene
from rules.core.state import Combatant, Rank, Seat, State
from rules.core.views import LaneEntry


class Scheduler(Protocol):
    @property
    def by_hand(self) -> "Rounds | None":
        """What holds, resumes and moves turns, if this order can be changed by hand."""

    def start(self, scene: Scene) -> None: ...

    def end_turn(self, scene: Scene) -> None:
        """The active combatant is done: pass the turn on."""

    def pass_on(self, scene: Scene) -> None:
        """Give the turn to whoever is next, with no end to the last one."""

    def admit(self, scene: Scene, who: int) -> None: ...

    def dismiss(self, scene: Scene, who: int) -> None:
        """Someone is about to leave."""

    def order(self, state: State) -> list[int]: ...

    def lane(self, state: State) -> Iterator[LaneEntry]:
        """The turns of this round and the next, in order."""


def rank(state: State, who: Combatant) -> Rank:
    return (*state.system.initiative(state.rules, who), who.joined)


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

    def start(self, scene: Scene) -> None:
        state = scene.state
        scene.emit(FightStarted(tuple(_own_seat(state, who) for who in by_initiative(state))))
        scene.emit(RoundBegan(1))
        self.pass_on(scene)

    def end_turn(self, scene: Scene) -> None:
        assert scene.state.fight.turn is not None
        _close_turn(scene, scene.state.fight.turn)
        self.pass_on(scene)

    def pass_on(self, scene: Scene) -> None:
        while True:
            who = next(_waiting(scene.state), None)
            if who is None:
                self._begin_round(scene)
                continue
            fight = scene.state.fight
            resuming = who in fight.resumed
            if not resuming:
                if who in fight.held:
                    _close_turn(scene, who)
                conditions.begin_turn(scene, who)
            scene.state.system.turn_began(scene, who, resuming)
            # With nobody left standing the turn has to rest somewhere.
            if scene.state.combatants[who].hp or not anyone_stands(scene.state):
                scene.emit(TurnBegan(who))
                return
            scene.emit(TurnSkipped(who))
            _close_turn(scene, who)

    def admit(self, scene: Scene, who: int) -> None:
        fight = scene.state.fight
        seat = _own_seat(scene.state, scene.who(who))
        behind = [other.who for other in fight.seats if other.place > seat.place]
        scene.emit(Seated(seat, behind[0] if behind else None, passed=fight.turn in behind))

    def dismiss(self, scene: Scene, who: int) -> None:
        conditions.expire(scene, who)

    def hold(self, scene: Scene, who: int) -> None:
        scene.emit(Held(who))
        self.pass_on(scene)

    def resume(self, scene: Scene, who: int) -> None:
        fight = scene.state.fight
        others = [seat for seat in fight.seats if seat.who != who]
        leader = fight.resumed[-1] if fight.resumed else fight.turn
        index = next(index for index, seat in enumerate(others) if seat.who == leader)
        before = others[index + 1].who if index + 1 < len(others) else None
        scene.emit(Seated(evolve(_seat_of(scene.state, who), place=others[index].place), before))
        scene.emit(Resumed(who))

    def move(self, scene: Scene, who: int, before: int) -> None:
        place = _seat_of(scene.state, before).place
        scene.emit(Seated(evolve(_seat_of(scene.state, who), place=place), before, by_hand=True))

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

    def _begin_round(self, scene: Scene) -> None:
        old, new = scene.state.fight.seats, _reseated(scene.state)
        scene.emit(RoundBegan(scene.state.fight.round + 1))
        if new is not old:
            unmoved, before = set(old), None
            for seat in reversed(new):
                if seat not in unmoved:
                    scene.emit(Seated(seat, before))
                before = seat.who


ROUNDS = Rounds()


def _close_turn(scene: Scene, who: int) -> None:
    conditions.expire(scene, who)
    scene.state.system.turn_ended(scene, who)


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
