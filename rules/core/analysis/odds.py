"""Exact odds, worked out from the same plan that gets rolled."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from functools import cache, lru_cache
from math import comb

from attrs import evolve, frozen

from rules import limits
from rules.core.mechanics.health import impact
from rules.core.model.apply import apply_events
from rules.core.model.events import Term
from rules.core.model.state import Combatant, State
from rules.core.protocol.plan import Blow, Check, Plan, Roll, total_of
from rules.dice.distribution import chance_above, chances, face_chances, too_much_for_odds
from rules.dice.notation import Dice
from rules.dice.roller import DMG, SLOTS, TypedFaces
from rules.text import Word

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
        damage = _volley(state, target, plan)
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


def _volley(state: State, target: Combatant, plan: Plan) -> Chances:
    """Most faces lead to the same few blows, so each is followed once, for every number of hits."""
    assert plan.check is not None
    assert plan.volley is not None
    check = plan.check
    needed = check.against.bonus - check.roll.bonus
    damage: dict[int, float] = defaultdict(float)
    hits_by_blow: dict[tuple[Dice, tuple[Term, ...]], tuple[Blow, list[float]]] = {}
    for face, chance in face_chances(
        check.roll.sides if check.verdict is None else 0, check.roll.explodes
    ).items():
        volley = plan.volley(face, face > needed if check.verdict is None else check.verdict)
        if volley is None:
            damage[0] += chance
            continue
        blow, count = volley
        escapes = chance_of(blow.save) if blow.save else 0.0
        _, hits = hits_by_blow.setdefault((blow.dice, blow.soak), (blow, [0.0] * (count + 1)))
        for landed in range(count + 1):
            hits[landed] += (
                chance * comb(count, landed) * (1 - escapes) ** landed * escapes ** (count - landed)
            )
    for blow, hits in hits_by_blow.values():
        for chance, outcomes in zip(hits, _after_each_hit(state, target, blow), strict=False):
            for dealt, share in outcomes if chance else ():
                damage[dealt] += chance * share
    return damage


def _after_each_hit(state: State, target: Combatant, blow: Blow) -> Iterator[list[tuple[int, float]]]:
    """What no, one, two… such blows deal in all, each meeting the shield and armour that the last left."""
    rolls, start = _rolled(blow), _defences(target)
    states = {start: state}

    @cache
    def struck(defences: Hashable, rolled: int) -> tuple[Hashable, int]:
        amount, _, wear = impact(states[defences], states[defences].combatants[target.id], blow, rolled)
        if not wear:
            return defences, amount
        worn = apply_events(states[defences], wear)
        states[left := _defences(worn.combatants[target.id])] = worn
        return left, amount

    paths: Mapping[tuple[Hashable, int], float] = {(start, 0): 1.0}
    while True:
        yield [(dealt, chance) for (_, dealt), chance in paths.items()]
        if len(paths) * len(rolls) > limits.ODDS_WORK:
            raise too_much_for_odds()
        further: dict[tuple[Hashable, int], float] = defaultdict(float)
        for (defences, dealt), chance in paths.items():
            for rolled, share in rolls.items():
                left, amount = struck(defences, rolled)
                further[left, dealt + amount] += chance * share
        paths = further


def _defences(target: Combatant) -> Hashable:
    # A frozenset remembers its hash, which a tuple of entries would work out at every lookup.
    return frozenset((*target.tracks.items(), *target.entries))
