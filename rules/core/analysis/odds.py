"""Exact odds, worked out from the same plan that gets rolled."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from math import comb, prod

from attrs import field, frozen

from rules.core.analysis.check_odds import by_face, chance_of, chance_of_any, chance_to_land, successes
from rules.core.analysis.damage_odds import Chances, added, after_each_hit, damage_chances, mean
from rules.core.engine.resolve import roll_plan
from rules.core.mechanics.health import restored
from rules.core.model.apply import apply_event
from rules.core.model.entries import Condition
from rules.core.model.events import Damaged
from rules.core.model.state import State
from rules.core.protocol.action import Planned
from rules.core.protocol.plan import (
    Bookkeeping,
    Check,
    Damage,
    Effect,
    FollowUp,
    Healing,
    Outcome,
    Plan,
    Shield,
    is_harm,
)
from rules.core.protocol.transaction import NewIds, Transaction
from rules.dice.distribution import chances, face_chances
from rules.dice.roller import DiceRoller

_NO_DAMAGE: Chances = {0: 1.0}


@frozen
class TargetOdds:
    """What an action does to one combatant. Misses are counted in all of it."""

    who: int
    # The chance that it takes full effect, or that a check succeeds. It is None if no roll decides that.
    chance: float | None = None
    # The chance of each amount of damage that gets through. It is None for no damage, or several actions.
    damage: Chances | None = None
    mean_damage: float | None = None
    down: float = 0
    # The hit points that it is expected to restore, and the points of shield to give.
    healing: float = 0
    shield: float = 0
    # The chance of getting each condition, by label.
    conditions: Mapping[str, float] = field(factory=dict)


@frozen
class Odds:
    # The chance that it affects any target, or that a check succeeds. It is None if no roll decides that.
    chance: float | None = None
    targets: tuple[TargetOdds, ...] = ()
    # The chance of each total, for dice that are rolled for nothing else.
    totals: Chances | None = None
    # Whether exploding dice carry those totals on without end, downwards and upwards.
    endless: tuple[bool, bool] = (False, False)

    @property
    def mean_damage(self) -> float | None:
        """Over all the targets."""
        means = [one.mean_damage for one in self.targets if one.mean_damage is not None]
        return sum(means) if means else None

    @property
    def damage(self) -> Chances | None:
        """The chance of each amount of damage, where there is one target."""
        return self.targets[0].damage if len(self.targets) == 1 else None

    @property
    def down(self) -> float:
        """The chance that the likeliest of the targets goes down."""
        return max([one.down for one in self.targets], default=0)


def odds_of(state: State, plan: Plan) -> Odds:
    check = plan.check
    if check and check.against is None:
        faces = face_chances(check.roll.sides, check.roll.explodes)
        totals = {face + check.roll.bonus: share for face, share in faces.items()}
        return Odds(totals=totals, endless=(False, check.roll.explodes))
    targets = tuple([_on_target(state, check, effect) for effect in plan.effects])
    if len(targets) == 1:
        chance = targets[0].chance
    elif any(one.chance is not None for one in targets):
        chance = chance_of_any(check, plan.effects)
    else:
        chance = chance_of(check) if check else None
    if plan.dice is None:
        return Odds(chance, targets)
    ends = [part.ends for part in plan.dice.parts if any(pool.explodes for pool in part.pools)]
    endless = any(-low >= high for low, high in ends), any(high >= -low for low, high in ends)
    return Odds(chance, targets, chances(plan.dice), endless)


def odds_of_all(planned: Sequence[Planned]) -> Odds:
    """Add up the odds of several actions, each as if the others had not changed its target."""
    rolling = [one for one in planned if one.plan.check or one.plan.effects] or planned[-1:]
    each = [odds_of(one.state, one.plan) for one in rolling]
    if len(each) == 1:
        return each[0]
    by_target: dict[int, list[TargetOdds]] = defaultdict(list)
    for one, odds in zip(rolling, each, strict=True):
        # A check that is aimed at nobody is about whoever makes it.
        for target in odds.targets or [TargetOdds(one.command.actor or 0, odds.chance)]:
            by_target[target.who].append(target)
    state = planned[0].state
    targets = tuple(_together(state, found) for found in by_target.values())
    return Odds(_at_least_one([odds.chance for odds in each]), targets)


def _on_target(state: State, check: Check | None, effect: Effect) -> TargetOdds:
    """Work out an effect's odds on its target. Faces that pass the same levels are followed together."""
    if effect.at_face and effect.defence:
        return _on_target_by_face(state, effect, effect.defence, effect.at_face)
    times = effect.times
    hits_by_level: dict[int, list[float]] = {}
    for face, levels, share in successes(check):
        lands, hits = chance_to_land(effect, face), hits_by_level.setdefault(levels, [0.0] * (times + 1))
        for count in range(times + 1):
            hits[count] += share * comb(times, count) * lands**count * (1 - lands) ** (times - count)
    sums = _Sums(state, effect.target)
    for levels, hits in hits_by_level.items():
        scaled = effect.scaled(0, levels) if check and check.ladder else effect
        sums.add(scaled.on_escape, [hits[0]])
        sums.add(scaled.outcomes, hits[1:])
    is_rolled = check or (effect.defence and not effect.undefended)
    chance = sum([sum(hits[1:]) for hits in hits_by_level.values()]) if is_rolled else None
    return sums.odds(chance, harms=any(map(is_harm, (*effect.outcomes, *effect.on_escape))))


def _on_target_by_face(
    state: State, effect: Effect, defence: Check, at_face: Callable[[int], Effect]
) -> TargetOdds:
    """Work out the odds of an effect that depends on the face rolled, following each variant once."""
    variants: dict[int, tuple[Effect, list[float]]] = {}
    for face, share, succeeds in by_face(defence):
        known, lands = at_face(face), 1 - succeeds if defence.kind == "save" else succeeds
        shares = variants.setdefault(id(known), (known, [0.0, 0.0]))[1]
        shares[:] = shares[0] + share * lands, shares[1] + share * (1 - lands)
    sums = _Sums(state, effect.target)
    for known, (landed, escaped) in variants.values():
        sums.add(known.outcomes, [landed])
        sums.add(known.on_escape, [escaped])
    chance = sum([shares[0] for _, shares in variants.values()])
    return sums.odds(chance, harms=any(map(is_harm, (*effect.outcomes, *effect.on_escape))))


class _Sums:
    """What the ways in which an effect can go add up to."""

    def __init__(self, state: State, who: int) -> None:
        self.state, self.target = state, state.who(who)
        self.damage: dict[int, float] = defaultdict(float)
        self.conditions: dict[str, float] = defaultdict(float)
        self.healing = self.shield = 0.0

    def add(self, outcomes: Sequence[Outcome], shares: Sequence[float]) -> None:
        """Add outcomes to the sums. `shares` are the chances that they come once, twice and so on."""
        share = sum(shares)
        if share and outcomes and isinstance(outcomes[-1], FollowUp):
            self._add_with_a_follow_up(outcomes[:-1], outcomes[-1], share)
            return
        for outcome in outcomes if share else ():
            if isinstance(outcome, Damage):
                self._add_damage(outcome, shares)
            elif isinstance(outcome, Condition):
                self.conditions[outcome.label] += share
            elif isinstance(outcome, Healing):
                rolls = chances(outcome.dice).items()
                self.healing += share * sum(
                    [restored(self.target, total) * chance for total, chance in rolls]
                )
            elif isinstance(outcome, Shield):
                self.shield += share * mean(chances(outcome.dice))

    def odds(self, chance: float | None, *, harms: bool) -> TargetOdds:
        who, damage = self.target, None
        if harms:
            damage = dict(self.damage)
            if (rest := 1 - sum(damage.values())) > 1e-12:
                damage[0] = damage.get(0, 0) + rest
        down = (
            sum([share for amount, share in self.damage.items() if amount >= who.hp + who.temp])
            if who.hp
            else 0
        )
        return TargetOdds(
            who.id,
            chance,
            damage,
            mean(damage) if damage else None,
            down,
            self.healing,
            self.shield,
            dict(self.conditions),
        )

    def _add_with_a_follow_up(self, outcomes: Sequence[Outcome], follow_up: FollowUp, share: float) -> None:
        """Add outcomes, and then a follow-up that is planned in the state that they leave."""
        damage, target = next((one for one in outcomes if isinstance(one, Damage)), None), self.target
        self.add([one for one in outcomes if one is not damage], [share])
        tx = Transaction(self.state, DiceRoller(seed=0, asks=False), NewIds())
        certain = tuple(one for one in outcomes if isinstance(one, Condition | Bookkeeping))
        roll_plan(tx, Plan(effects=(Effect(target.id, certain),)))

        @cache
        def further(dealt: int) -> TargetOdds:
            hp, temp = max(0, target.hp - max(0, dealt - target.temp)), max(0, target.temp - dealt)
            state = apply_event(tx.state, Damaged(target.id, dealt, target.hp, hp, temp))
            effect = follow_up.plan(state, dealt)
            return (
                _on_target(state, None, effect)
                if effect and effect.target == target.id
                else TargetOdds(target.id)
            )

        for amount, chance in (damage_chances(self.state, target, damage) if damage else _NO_DAMAGE).items():
            self._add_further(amount, further(amount if follow_up.reads_damage else 0), share * chance)

    def _add_further(self, amount: int, odds: TargetOdds, weight: float) -> None:
        for more, likelihood in (odds.damage or _NO_DAMAGE).items():
            self.damage[amount + more] += weight * likelihood
        for label, likelihood in odds.conditions.items():
            self.conditions[label] += weight * likelihood
        self.healing += weight * odds.healing
        self.shield += weight * odds.shield

    def _add_damage(self, damage: Damage, shares: Sequence[float]) -> None:
        state, target = self.state, self.target
        spreads = (
            after_each_hit(state, target, damage)
            if len(shares) > 1
            else [damage_chances(state, target, damage)]
        )
        further = damage.on_wound and _on_target(state, None, damage.on_wound)
        for share, spread in zip(shares, spreads, strict=False):
            for amount, chance in spread.items() if share else ():
                if further and amount:
                    self._add_further(amount, further, share * chance)
                else:
                    self.damage[amount] += share * chance


def _at_least_one(shares: Sequence[float | None]) -> float | None:
    known = [share for share in shares if share is not None]
    return 1 - prod(1 - share for share in known) if known else None


def _together(state: State, found: Sequence[TargetOdds]) -> TargetOdds:
    who = state.who(found[0].who)
    enough, total = who.hp + who.temp, _NO_DAMAGE
    means = [one.mean_damage for one in found if one.mean_damage is not None]
    for one in found:
        total = added(total, one.damage or _NO_DAMAGE, at_most=enough)
    labels = dict.fromkeys(label for one in found for label in one.conditions)
    return TargetOdds(
        who.id,
        _at_least_one([one.chance for one in found]),
        mean_damage=sum(means) if means else None,
        down=total.get(enough, 0) if who.hp else 0,
        healing=sum(one.healing for one in found),
        shield=max(one.shield for one in found),
        conditions={
            label: _at_least_one([one.conditions.get(label) for one in found]) or 0 for label in labels
        },
    )
