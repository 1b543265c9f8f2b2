"""The tick clock: Speed is the time that an action takes, and the lowest tick acts."""

from collections.abc import Iterator
from math import ceil

from rules.core import conditions
from rules.core.events import FightStarted, RoundBegan, TurnBegan
from rules.core.order import ROUNDS, Scheduler, anyone_stands, rank
from rules.core.scene import Scene
from rules.core.state import Combatant, HouseRules, State
from rules.core.views import LaneEntry
from rules.tempo.house import counts_ticks

TICKS_PER_ROUND = 10


class TickClock:
    by_hand = None

    def start(self, scene: Scene) -> None:
        present = scene.state.present
        for who in present:
            scene.mark(who.id, tick=who.fields["speed"])
        scene.emit(FightStarted((), origin=min(who.fields["speed"] for who in present if who.hp)))
        scene.emit(RoundBegan(1))
        self.pass_on(scene)

    def end_turn(self, scene: Scene) -> None:
        """Passing is waiting half a Speed."""
        actor = scene.who(scene.state.fight.turn)
        self.spend(scene, actor.id, actor.fields["speed"] / 2)

    def spend(self, scene: Scene, who: int, time: float) -> None:
        scene.mark(who, tick=scene.who(who).track("tick") + time)
        if who == scene.state.fight.turn:
            scene.state.system.turn_ended(scene, who)
            self.pass_on(scene)

    def pass_on(self, scene: Scene) -> None:
        while True:
            state = scene.state
            standing = anyone_stands(state)
            first = min(
                (who for who in state.present if who.hp or not standing), key=lambda who: _due(state, who)
            )
            if _round_at(state, first.track("tick")) <= state.fight.round:
                break
            _change_round(scene)
        _skip_the_downed(scene, first.track("tick"))
        scene.emit(TurnBegan(first.id))

    def admit(self, scene: Scene, who: int) -> None:
        now = scene.who(scene.state.fight.turn).track("tick")
        scene.mark(who, tick=now + scene.who(who).fields["speed"])

    def dismiss(self, scene: Scene, who: int) -> None:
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


def _change_round(scene: Scene) -> None:
    conditions.expire(scene, None)
    scene.emit(RoundBegan(scene.state.fight.round + 1))
    conditions.count_down(scene, None)
    for who in scene.state.present:
        conditions.suffer(scene, who.id)


def _skip_the_downed(scene: Scene, now: float) -> None:
    """The downed let whole turns go by, so that nobody healed comes back in the past."""
    for who in scene.state.present:
        if (late := now - who.track("tick")) > 0:
            speed = who.fields["speed"]
            scene.mark(who.id, tick=who.track("tick") + ceil(late / speed) * speed)
