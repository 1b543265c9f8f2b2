"""What the tactic has to know of Tempo: Speed is the price, aim and Luck set a blow up, and shooters run."""

from collections.abc import Hashable, Iterator, Sequence
from math import ceil

from rules.core.analysis.tactic.style import Price, Setup, Style
from rules.core.mechanics.foes import nearest_foe
from rules.core.mechanics.moves import AWAY
from rules.core.mechanics.targets import distance_between, melee_reach
from rules.core.mechanics.values import rule_count, whole_rule
from rules.core.model.combatant import Combatant
from rules.core.model.command import Command
from rules.core.model.state import State
from rules.core.protocol.system import Prepared
from rules.core.syntax.common import TARGET
from rules.tempo import house, luck, numbers
from rules.tempo.budget import budget
from rules.tempo.costs import cost_or_nothing
from rules.tempo.melee import CHARGE
from rules.tempo.movement import RUN
from rules.tempo.sheet import LUCK
from rules.tempo.shots import HIP, SHOOT, TAKE_AIM, TAKE_TARGET, aim_gain
from rules.tempo.stance import AIM, IN_SIGHTS
from rules.tempo.weapons import TempoWeapon
from rules.text import msg

NOTES = msg(
    "Everyone takes the strike or shot that does most for its Speed, aims, reloads and charges, and spends "
    "Luck to stay up or on a blow that matters. Left out: burning Luck, grappling, items and fleeing."
)
# What is free is counted as costing this much Speed, so that it can be compared.
_LEAST_COST = 0.5
# No longer aiming is weighed, whatever the house rules allow.
_MOST_AIMINGS = 10


def _techniques(command: Command) -> list[Command]:
    """Leave out a charge, which is weighed as a way to close in, and burning Luck, which is for good."""
    return [] if command.verb in (CHARGE.id, luck.BURN.id) else [command]


def _price(state: State, actor: Combatant, steps: Sequence[Prepared], chance: float) -> Price:
    cost = sum([plan.cost for _, plan in steps])
    left = budget(state, actor) - cost
    if (
        0 < left < steps[-1][1].cost
        and not house.counts_ticks(state)
        and left < cost_or_nothing(state, numbers.AIM_COST, actor)
    ):
        # Nothing can be done with the rest of the turn.
        cost += left
    points = sum([command.verb == luck.SPEND.id for command, _ in steps])
    # A point of Luck can always be had as hit points, so it is not spent for much less.
    toll = points and points * max(0, whole_rule(state, numbers.LUCK_HEAL, actor) - 1)
    return Price(max(cost, _LEAST_COST), toll)


def _is_aimed_shot(command: Command) -> bool:
    return command.verb == SHOOT.id and not HIP.of(command)


def _setups(state: State, actor: Combatant, target: Combatant) -> Iterator[Setup]:
    if actor.is_friend(target):
        return
    if IN_SIGHTS.of(actor) != target.id:
        yield Setup([TAKE_TARGET.command(TARGET.to(target.id))], _is_aimed_shot)
    else:
        room = rule_count(state, numbers.AIM_LIMIT, actor) - AIM.of(actor)
        for times in range(1, min(_MOST_AIMINGS, ceil(room / aim_gain(state, actor))) + 1):
            yield Setup([TAKE_AIM.command()] * times, _is_aimed_shot)
    if luck.available(actor) and not actor.every(luck.Boon):
        yield Setup([Command(luck.SPEND.id, luck.USE.to(luck.BONUS.id))], lambda command: True)


def _withdrawal(state: State, actor: Combatant, choice: Prepared | None) -> Command | None:
    """Have a shooter run if that escapes a charge now, and leaves the foe too far for one a turn later."""
    if choice is None or choice[0].verb not in (SHOOT.id, TAKE_AIM.id, TAKE_TARGET.id):
        return None
    foe = nearest_foe(state, actor)
    if foe is None or house.counts_ticks(state) or state.fight.opponents.get(foe.id, actor.id) != actor.id:
        return None
    own_run, foes_run = (rule_count(state, numbers.RUN_LENGTH, who) for who in (actor, foe))
    apart, charge = distance_between(actor, foe) or 0, foes_run + melee_reach(state)
    pays = apart <= charge < apart + own_run - foes_run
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
    distances=lambda state, actor: [
        rule_count(state, one, actor) for one in (numbers.NEAR_RANGE, numbers.RANGE)
    ],
)
