"""Exact odds, worked out from the same plan that gets rolled."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from functools import lru_cache

from attrs import frozen

from rules import limits
from rules.core.evolve import evolve_all
from rules.core.health import impact
from rules.core.plan import Blow, Check, Plan
from rules.core.state import Combatant, State
from rules.dice.distribution import chance_above, chances, face_chances, too_much_for_odds

Chances = Mapping[int, float]


@frozen
class Odds:
    # That the check succeeds; None where there is no check.
    chance: float | None = None
    # Of each amount of damage after every reduction, misses included.
    damage: Chances | None = None
    down: float = 0
    # Of each total, for dice that are rolled for nothing else.
    totals: Chances | None = None


def mean(outcomes: Chances) -> float:
    return sum([value * chance for value, chance in outcomes.items()])


def odds_of(state: State, plan: Plan) -> Odds:
    if plan.dice:
        return Odds(totals=chances(plan.dice))
    chance = chance_of(plan.check) if plan.check else None
    if plan.blow:
        target = state.who(plan.blow.target)
        damage = _single(state, target, plan.blow, 1.0 if chance is None else chance)
    elif plan.volley and plan.check:
        target = state.who(plan.target)
        damage = _Volleys(state, target).after(plan)
    else:
        return Odds(chance)
    falls = [share for amount, share in damage.items() if amount >= target.hp + target.temp]
    return Odds(chance, damage, sum(falls) if target.hp else 0)


def chance_of(check: Check) -> float:
    if check.verdict is not None:
        return float(check.verdict)
    roll, against = check.roll, check.against
    return _chance_to_beat(
        roll.sides, roll.explodes, against.sides, against.explodes, against.bonus - roll.bonus
    )


@lru_cache(maxsize=4096)
def _chance_to_beat(sides: int, explodes: bool, their_sides: int, theirs_explodes: bool, gap: int) -> float:
    theirs = face_chances(their_sides, theirs_explodes)
    return sum(chance * chance_above(sides, explodes, face + gap) for face, chance in theirs.items())


def _rolled(blow: Blow) -> Chances:
    if blow.final is not None:
        return {blow.final: 1.0}
    bonus = sum([value for _, value in blow.terms])
    return {total + bonus: chance for total, chance in chances(blow.dice).items()}


def _single(state: State, target: Combatant, blow: Blow, lands: float) -> Chances:
    damage: dict[int, float] = defaultdict(float)
    if lands < 1:
        damage[0] = 1 - lands
    if lands > 0:
        for rolled, chance in _rolled(blow).items():
            damage[impact(state, target, blow, rolled)[0]] += lands * chance
    return damage


class _Volleys:
    """Follows blows one after another, since each meets the shield and armour that the last one left."""

    def __init__(self, state: State, target: Combatant) -> None:
        self.target = target.id
        self.start = self._key(target)
        self.states = {self.start: state}
        self.known: dict[Hashable, tuple[Hashable, int]] = {}
        self.work = 0

    def after(self, plan: Plan) -> Chances:
        assert plan.check is not None
        assert plan.volley is not None
        check = plan.check
        faces = face_chances(check.roll.sides if check.verdict is None else 0, check.roll.explodes)
        damage: dict[int, float] = defaultdict(float)
        for face, chance in faces.items():
            success = (
                face + check.roll.bonus > check.against.bonus if check.verdict is None else check.verdict
            )
            for amount, share in self._of(plan.volley(face, success)).items():
                damage[amount] += chance * share
        return damage

    def _of(self, blows: Sequence[Blow]) -> Chances:
        paths: Mapping[tuple[Hashable, int], float] = {(self.start, 0): 1.0}
        for blow in blows:
            escapes = chance_of(blow.save) if blow.save else 0.0
            rolls = _rolled(blow) if escapes < 1 else {}
            self.work += len(paths) * len(rolls)
            if self.work > limits.ODDS_WORK:
                raise too_much_for_odds()
            further: dict[tuple[Hashable, int], float] = defaultdict(float)
            for (key, dealt), chance in paths.items():
                if escapes:
                    further[key, dealt] += chance * escapes
                for rolled, share in rolls.items():
                    next_key, amount = self._struck(key, blow, rolled)
                    further[next_key, dealt + amount] += chance * (1 - escapes) * share
            paths = further
        damage: dict[int, float] = defaultdict(float)
        for (_, dealt), chance in paths.items():
            damage[dealt] += chance
        return damage

    def _struck(self, key: Hashable, blow: Blow, rolled: int) -> tuple[Hashable, int]:
        # A resisted dose rolls the same as one that is not, and differs only in what is soaked.
        case = key, rolled, blow.soak, blow.factor, blow.type, blow.final
        if case not in self.known:
            state = self.states[key]
            amount, _, wear = impact(state, state.combatants[self.target], blow, rolled)
            state = evolve_all(state, wear)
            next_key = self._key(state.combatants[self.target])
            self.states[next_key] = state
            self.known[case] = next_key, amount
        return self.known[case]

    @staticmethod
    def _key(target: Combatant) -> Hashable:
        # A frozenset remembers its hash, which a tuple of entries would work out at every lookup.
        return frozenset((*target.tracks.items(), *target.entries))
