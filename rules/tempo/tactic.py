"""What the tactic has to know of Tempo: Speed is the price, aim and Luck set a blow up, and shooters run."""

from collections.abc import Hashable, Iterator, Sequence

from rules.core.analysis.tactic.style import Price, Setup, Style
from rules.core.mechanics.foes import nearest_foe
from rules.core.mechanics.moves import AWAY
from rules.core.mechanics.targets import distance_between, melee_reach
from rules.core.model.combatant import Combatant
from rules.core.model.command import Command
from rules.core.model.state import State
from rules.core.protocol.system import Prepared
from rules.core.syntax.common import TARGET
from rules.tempo import house, luck
from rules.tempo.budget import budget
from rules.tempo.melee import CHARGE
from rules.tempo.movement import RUN
from rules.tempo.sheet import LUCK, SPEED, half_speed
from rules.tempo.shots import HIP, MOST_AIM, NEAR_METRES, SHOOT, TAKE_AIM, TAKE_TARGET
from rules.tempo.stance import AIM, IN_SIGHTS
from rules.tempo.weapons import TempoWeapon
from rules.text import msg

NOTES = msg(
    "Everyone takes the strike or shot that does most for its Speed, aims, reloads and charges, and spends "
    "Luck to stay up or on a blow that matters. Left out: burning Luck, grappling, items and fleeing."
)
# What is free is counted as costing this much Speed, so that it can be compared.
_LEAST_COST = 0.5
# A point of Luck can always be had as hit points, so it is not spent for much less.
_LUCK_TOLL = luck.HEALING - 1


def _techniques(command: Command) -> list[Command]:
    """A charge is one of the ways to close in, and Luck that is burnt is gone for good."""
    return [] if command.verb in (CHARGE.id, luck.BURN.id) else [command]


def _price(state: State, actor: Combatant, steps: Sequence[Prepared], chance: float) -> Price:
    cost = sum([plan.cost for _, plan in steps])
    left = budget(state, actor) - cost
    if 0 < left < min(steps[-1][1].cost, half_speed(actor)) and not house.counts_ticks(state):
        # Nothing can be done with the rest of the turn.
        cost += left
    points = sum([command.verb == luck.SPEND.id for command, _ in steps])
    return Price(max(cost, _LEAST_COST), points * _LUCK_TOLL)


def _is_aimed_shot(command: Command) -> bool:
    return command.verb == SHOOT.id and not HIP.of(command)


def _setups(actor: Combatant, target: Combatant) -> Iterator[Setup]:
    if actor.is_friend(target):
        return
    if IN_SIGHTS.of(actor) != target.id:
        yield Setup([TAKE_TARGET.command(TARGET.to(target.id))], _is_aimed_shot)
    else:
        for times in range(1, MOST_AIM - AIM.of(actor) + 1):
            yield Setup([TAKE_AIM.command()] * times, _is_aimed_shot)
    if luck.available(actor) and not actor.every(luck.Boon):
        yield Setup([Command(luck.SPEND.id, luck.USE.to(luck.BONUS.id))], lambda command: True)


def _withdrawal(state: State, actor: Combatant, choice: Prepared | None) -> Command | None:
    """A run pays if it escapes a charge now and leaves the pursuer too far for one on the turn after."""
    if choice is None or choice[0].verb not in (SHOOT.id, TAKE_AIM.id, TAKE_TARGET.id):
        return None
    foe = nearest_foe(state, actor)
    if foe is None or house.counts_ticks(state) or state.fight.opponents.get(foe.id, actor.id) != actor.id:
        return None
    apart, charge = distance_between(actor, foe) or 0, SPEED.of(foe) + melee_reach(state)
    pays = apart <= charge < apart + SPEED.of(actor) - SPEED.of(foe)
    is_shooter = any(weapon.shoots for weapon in foe.every(TempoWeapon))
    return RUN.command(AWAY.to(foe.id)) if pays and not is_shooter else None


def _situation(state: State, actor: Combatant, target: Combatant) -> Hashable:
    return (
        budget(state, actor),
        AIM.of(actor) if IN_SIGHTS.of(actor) == target.id else None,
        LUCK.of(actor) and luck.available(actor) > 0,
        *[(who.id, one) for who in (actor, target) for one in who.entries if type(one) is luck.Boon],
    )


STYLE = Style(
    techniques=_techniques,
    goes_on=lambda state, actor: budget(state, actor) > 0,
    price=_price,
    withdrawal=_withdrawal,
    setups=_setups,
    situation=_situation,
    distances=lambda state, actor: (NEAR_METRES, house.RANGE.of(state)),
)
