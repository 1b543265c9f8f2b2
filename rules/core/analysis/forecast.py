"""Playing a fight out many times, through the real `decide`."""

from collections import Counter
from math import sqrt

from attrs import define, field

from rules import limits
from rules.core.commands.turns import NEXT, START
from rules.core.engine.decide import decide
from rules.core.mechanics.foes import weakest_foe
from rules.core.mechanics.seating import standing_sides
from rules.core.model.command import Command
from rules.core.model.events import Damaged
from rules.core.model.state import State
from rules.core.protocol.system import Tactic, system_of
from rules.dice.roller import DiceRoller, scramble
from rules.text import Refusal, msg

_Z_95 = 1.96


@define
class Tally:
    """Counts over some fights. Those of separate batches add up to the same, however they were split."""

    fights: int = 0
    draws: int = 0
    rounds: int = 0
    wins: Counter[str] = field(factory=Counter)
    down: Counter[int] = field(factory=Counter)

    def add(self, other: "Tally") -> None:
        self.fights += other.fights
        self.draws += other.draws
        self.rounds += other.rounds
        self.wins += other.wins
        self.down += other.down

    def margin(self, count: int) -> float:
        """How far the true share may lie from `count` in `fights`: the far end of Wilson's 95% interval."""
        share, spread = count / self.fights, _Z_95**2 / self.fights
        centre = (share + spread / 2) / (1 + spread)
        radius = sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
        return abs(centre - share) + radius


def require_forecast(state: State) -> None:
    if system_of(state).tactic is None:
        raise Refusal(msg("These rules have no attacks, so there is no fight to forecast."))
    if len({who.side for who in state.combatants.values() if who.present or who.arrives}) < 2:
        raise Refusal(msg("A forecast needs two sides. Add someone with side=party, and someone without."))


def play_fights(state: State, seed: int, numbers: range) -> Tally:
    """Each fight has its own dice, made from the seed and its number."""
    make_tactic = system_of(state).tactic
    assert make_tactic is not None
    tactic, tally = make_tactic(), Tally()
    for number in numbers:
        _play(state, tactic, DiceRoller(scramble(seed, number), asks=False), tally)
    return tally


def _next_command(state: State, tactic: Tactic) -> Command:
    if (actor := state.active) is None:
        return START.command()
    target = weakest_foe(state, actor)
    return (target and tactic(state, target)) or NEXT.command()


def _play(state: State, tactic: Tactic, roller: DiceRoller, tally: Tally) -> None:
    first_round = state.fight.round or 1
    sides, last_round = standing_sides(state.combatants.values()), first_round - 1
    while len(sides) > 1 and state.fight.round < first_round + limits.FORECAST_ROUNDS:
        # The round in which the last blow fell, although on a clock its cost may reach into the next.
        last_round = state.fight.round or 1
        decision = decide(state, _next_command(state, tactic), roller)
        state = decision.state
        for event in decision.events:
            if type(event) is Damaged and not event.hp:
                sides = standing_sides(state.combatants.values())
    tally.fights += 1
    tally.rounds += last_round - first_round + 1
    tally.down.update(who.id for who in state.present if who.down)
    if len(sides) == 1:
        tally.wins.update(sides)
    else:
        tally.draws += 1
