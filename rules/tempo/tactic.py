"""The forecast's tactic: go for the weakest foe, with whatever does the most damage for its Speed."""

from collections.abc import Hashable

from attrs import frozen

from rules.core.analysis.forecast import weakest_foe
from rules.core.analysis.odds import mean, odds_of
from rules.core.engine.decide import draft
from rules.core.model.apply import apply_event
from rules.core.model.command import Command
from rules.core.model.events import TracksSet
from rules.core.model.state import Combatant, State
from rules.tempo.budget import budget, can_afford
from rules.tempo.melee import strikes
from rules.tempo.shots import MOST_AIM, shots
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
    """Options are weighed once for each actor, target and aim, when that case first comes up in a fight."""

    def __init__(self) -> None:
        self._known: dict[Hashable, list[Option]] = {}

    def __call__(self, state: State) -> Command:
        actor = state.who(state.fight.turn)
        if actor.hp and budget(state, actor):
            for option in self._options(state, actor):
                if can_afford(state, actor, option.cost):
                    return option.command
        return Command("next", {}, actor.id, True)

    def _options(self, state: State, actor: Combatant) -> list[Option]:
        target = state.combatants.get(actor.count("target"))
        in_sights = target is not None and target.stands and target.side != actor.side
        if target is None or not in_sights:
            target = weakest_foe(state, actor)
        key = (
            actor.id,
            target.id,
            in_sights,
            actor.count("aim"),
            actor.entries,
            _modifiers(actor),
            _labels(target),
        )
        if key not in self._known:
            self._known[key] = _weigh(state, actor, target, in_sights)
        return self._known[key]


def _modifiers(who: Combatant) -> int:
    return sum([condition.mod for condition in who.conditions])


def _labels(who: Combatant) -> tuple[str, ...]:
    return tuple([condition.label for condition in who.conditions if not condition.others])


def _weigh(state: State, actor: Combatant, target: Combatant, in_sights: bool) -> list[Option]:
    """The attacks, best first, with taking the target and aiming placed by the shots that they lead to."""

    def best_with_aim(aim: int) -> Option:
        aiming = apply_event(state, TracksSet(actor.id, {"target": target.id, "aim": aim}))
        return _attacks(aiming, actor, target)[0]

    options = _attacks(state, actor, target)
    if any(shots(state, actor)):
        half, aim = actor.fields["speed"] / 2, actor.count("aim") if in_sights else 0
        if not in_sights:
            # A target stays taken, so its price is not held against the shots that follow.
            best = best_with_aim(0)
            if best.rate > options[0].rate:
                options.append(Option(Command("target", {"who": target.id}, actor.id, True), half, best.rate))
        elif aim < MOST_AIM:
            gains = []
            for more in range(1, MOST_AIM - aim + 1):
                best = best_with_aim(aim + more)
                gains.append(best.rate * best.cost / (best.cost + more * half))
            options.append(Option(Command("aim", {}, actor.id, True), half, max(gains)))
    return sorted(options, key=lambda option: -option.rate)


def _attacks(state: State, actor: Combatant, target: Combatant) -> list[Option]:
    options = []
    for verb, variants in (("shoot", shots), ("strike", strikes)):
        for variant in variants(state, actor):
            try:
                command, plan = draft(state, Command(verb, {"who": target.id, **variant}, actor.id, True))
            except Refusal:
                continue
            if plan.cost < _LEAST_COST:
                command = command.with_args({"cost": _LEAST_COST})
            cost = max(plan.cost, _LEAST_COST)
            options.append(Option(command, cost, mean(odds_of(state, plan).damage or {}) / cost))
    return sorted(options, key=lambda option: -option.rate)
