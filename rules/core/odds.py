"""Exact odds, worked out from the same plan that gets rolled."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from functools import lru_cache
from itertools import groupby

from attrs import evolve, frozen

from rules import limits
from rules.core.evolve import evolve_all
from rules.core.health import impact
from rules.core.plan import Blow, Check, Plan, Roll, total_of
from rules.core.state import Combatant, State
from rules.dice.cup import DMG, SLOTS, TypedFaces
from rules.dice.distribution import chance_above, chances, face_chances, too_much_for_odds
from rules.dice.notation import Dice
from rules.text import Word

Chances = Mapping[int, float]
# The blows of a volley that landed, in order, each by its number.
_Run = tuple[int, ...]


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


def given_faces(plan: Plan, typed: TypedFaces) -> Plan | None:
    """The plan once the typed faces are known; None where they are too many to pin on its dice."""

    def shown(slot: Word) -> int | None:
        return next(iter(typed.get(slot.id, ())), None)

    def fixed(roll: Roll) -> Roll:
        face = shown(roll.slot) if roll.sides else None
        if face is None:
            return roll
        sides = roll.sides if roll.explodes and face == roll.sides else 0
        return evolve(roll, sides=sides, terms=(*roll.terms, ("", face)))

    slots = [slot for slot in SLOTS if slot.id in typed]
    if not slots:
        return plan
    if plan.volley or plan.check is None or any(len(typed[slot.id]) > 1 for slot in slots):
        return None
    blow = plan.blow
    if blow and (tally := shown(DMG)) is not None:
        blow = evolve(blow, dice=Dice((), blow.dice.worth(tally) + blow.dice.constant))
    check = evolve(plan.check, roll=fixed(plan.check.roll), against=fixed(plan.check.against))
    return evolve(plan, check=check, blow=blow)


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
    bonus = total_of(blow.terms)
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
    """Follows blows one after another, since each meets the shield and armour that the last one left.

    Most faces lead to the same few runs of blows that land, so each run is followed only once.
    """

    def __init__(self, state: State, target: Combatant) -> None:
        self.target = target.id
        start = self._key(target)
        self.states = {start: state}
        self.blows: list[Blow] = []
        # After each run, the chance of each state of the target with each amount dealt.
        self.paths: dict[_Run, Mapping[tuple[Hashable, int], float]] = {(): {(start, 0): 1.0}}
        self.known: dict[Hashable, tuple[Hashable, int]] = {}
        self.work = 0

    def after(self, plan: Plan) -> Chances:
        assert plan.check is not None
        assert plan.volley is not None
        check = plan.check
        faces = face_chances(check.roll.sides if check.verdict is None else 0, check.roll.explodes)
        runs: dict[_Run, float] = defaultdict(float)
        for face, chance in faces.items():
            success = (
                face + check.roll.bonus > check.against.bonus if check.verdict is None else check.verdict
            )
            for run, share in self._runs(plan.volley(face, success)).items():
                runs[run] += chance * share
        damage: dict[int, float] = defaultdict(float)
        for run, chance in runs.items():
            for (_, dealt), share in self._follow(run).items():
                damage[dealt] += chance * share
        return damage

    def _runs(self, blows: Sequence[Blow]) -> Mapping[_Run, float]:
        runs: Mapping[_Run, float] = {(): 1.0}
        for blow, repeats in groupby(blows):
            escapes, number = chance_of(blow.save) if blow.save else 0.0, self._number(blow)
            for _ in repeats:
                further: dict[_Run, float] = defaultdict(float)
                for run, chance in runs.items():
                    if escapes:
                        further[run] += chance * escapes
                    if escapes < 1:
                        further[*run, number] += chance * (1 - escapes)
                runs = further
        return runs

    def _number(self, blow: Blow) -> int:
        landed = evolve(blow, save=None)
        if landed not in self.blows:
            self.blows.append(landed)
        return self.blows.index(landed)

    def _follow(self, run: _Run) -> Mapping[tuple[Hashable, int], float]:
        if run not in self.paths:
            paths, rolls = self._follow(run[:-1]), _rolled(self.blows[run[-1]])
            self.work += len(paths) * len(rolls)
            if self.work > limits.ODDS_WORK:
                raise too_much_for_odds()
            further: dict[tuple[Hashable, int], float] = defaultdict(float)
            for (key, dealt), chance in paths.items():
                for rolled, share in rolls.items():
                    next_key, amount = self._struck(key, run[-1], rolled)
                    further[next_key, dealt + amount] += chance * share
            self.paths[run] = further
        return self.paths[run]

    def _struck(self, key: Hashable, number: int, rolled: int) -> tuple[Hashable, int]:
        if (key, number, rolled) not in self.known:
            state = self.states[key]
            amount, _, wear = impact(state, state.combatants[self.target], self.blows[number], rolled)
            state = evolve_all(state, wear)
            next_key = self._key(state.combatants[self.target])
            self.states[next_key] = state
            self.known[key, number, rolled] = next_key, amount
        return self.known[key, number, rolled]

    @staticmethod
    def _key(target: Combatant) -> Hashable:
        # A frozenset remembers its hash, which a tuple of entries would work out at every lookup.
        return frozenset((*target.tracks.items(), *target.entries))
