"""The tactic: whatever does the most damage for its Speed."""

from collections.abc import Hashable
from contextlib import suppress

from attrs import frozen

from rules.core.analysis.odds import odds_of
from rules.core.engine.planning import draft, plans_of
from rules.core.mechanics.targets import distance_between
from rules.core.model.apply import apply_event
from rules.core.model.combatant import Combatant
from rules.core.model.command import Command
from rules.core.model.events import TracksSet
from rules.core.model.state import State
from rules.core.syntax.common import APPROACH, TARGET
from rules.tempo.budget import COST, budget, can_afford
from rules.tempo.melee import STRIKE
from rules.tempo.shots import MOST_AIM, SHOOT, TAKE_AIM, TAKE_TARGET, shots
from rules.tempo.stance import AIM, IN_SIGHTS
from rules.text import Refusal, msg

NOTES = msg(
    "Everyone attacks the foe with the fewest hit points, choosing the strike or shot with the most "
    "expected damage for its Speed. Shooters keep their target, and aim when that pays or when Speed "
    "is left over. Left out: distance and moving, grappling, healing, spending Luck, fleeing and reserves."
)
# A free action would be repeated for ever, so none is counted as cheaper than this.
_LEAST_COST = 0.5


@frozen(slots=False)
class Option:
    command: Command
    cost: float
    rate: float


class Greedy:
    def __init__(self) -> None:
        self._known: dict[Hashable, list[Option]] = {}

    def __call__(self, state: State, target: Combatant) -> Command | None:
        actor = state.who(state.fight.turn)
        if not actor.hp or not budget(state, actor):
            return None
        key = (
            actor.id,
            target.id,
            IN_SIGHTS.of(actor),
            AIM.of(actor),
            actor.entries,
            actor.conditions,
            target.conditions,
            distance_between(actor, target),
        )
        if key not in self._known:
            self._known[key] = _weigh(state, actor, target)
        for option in self._known[key]:
            if can_afford(state, actor, option.cost):
                return option.command
        closing = STRIKE.command(TARGET.to(target.id) | APPROACH.to())
        with suppress(Refusal):
            return closing if actor.at and list(plans_of(state, closing)) else None
        return None


def _weigh(state: State, actor: Combatant, target: Combatant) -> list[Option]:
    def best_with_aim(aim: int) -> list[Option]:
        aiming = apply_event(state, TracksSet(actor.id, {IN_SIGHTS.id: target.id, AIM.id: aim}))
        return _attacks(aiming, actor, target)[:1]

    options = _attacks(state, actor, target)
    if options and any(shots(state, actor, target)):
        if IN_SIGHTS.of(actor) != target.id:
            command, plan = draft(state, TAKE_TARGET.command(TARGET.to(target.id)))
            options += [
                Option(command, plan.cost, best.rate)
                for best in best_with_aim(0)
                if best.rate > options[0].rate
            ]
        elif (aim := AIM.of(actor)) < MOST_AIM:
            command, plan = draft(state, TAKE_AIM.command())
            gains = [
                best.rate * best.cost / (best.cost + more * plan.cost)
                for more in range(1, MOST_AIM - aim + 1)
                for best in best_with_aim(aim + more)
            ]
            options.append(Option(command, plan.cost, max(gains)))
    return sorted(options, key=lambda option: -option.rate)


def _attacks(state: State, actor: Combatant, target: Combatant) -> list[Option]:
    options = []
    for action in (SHOOT, STRIKE):
        for variant in action.variants(state, actor, target) if action.variants else ():
            try:
                command, plan = draft(state, action.command({**TARGET.to(target.id), **variant}))
            except Refusal:
                continue
            if plan.ability and not plan.ability.is_ready(state.fight.round):
                continue
            if plan.cost < _LEAST_COST:
                command = command.with_args(COST.to(_LEAST_COST))
            cost = max(plan.cost, _LEAST_COST)
            options.append(Option(command, cost, (odds_of(state, plan).mean_damage or 0) / cost))
    return sorted(options, key=lambda option: -option.rate)
