"""The chance that a check succeeds, and so that an effect lands."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import prod

from rules import limits
from rules.core.analysis.damage_odds import Chances
from rules.core.protocol.plan import Check, Effect, Roll
from rules.dice.distribution import chance_above, chances, face_chances, too_much_for_odds


def chance_of(check: Check, harder_by: int = 0) -> float:
    if check.verdict is not None or check.against is None:
        return float(check.verdict is not False)
    if not _is_simple(check):
        return sum([share * succeeds for _, share, succeeds in by_face(check)])
    roll, against = check.roll, check.against
    return _chance_to_beat(roll.sides, roll.explodes, against.sides, against.explodes, check.gap + harder_by)


def _is_simple(check: Check) -> bool:
    """Whether it is one die that has to come higher than one die or a number."""
    return not (check.roll.dice or check.under or check.verdict_at or (check.against and check.against.dice))


def _faces_of(roll: Roll) -> Chances:
    return chances(roll.dice) if roll.dice else face_chances(roll.sides, roll.explodes)


def by_face(check: Check) -> Iterator[tuple[int, float, float]]:
    """Yield each face of a check's roll, its chance, and the chance that the check then succeeds."""
    if check.verdict is not None or check.against is None:
        yield 0, 1.0, chance_of(check)
        return
    faces, theirs = _faces_of(check.roll), _faces_of(check.against)
    if len(faces) * len(theirs) > limits.ODDS_WORK:
        raise too_much_for_odds()
    bonus, their_bonus = check.roll.bonus, check.against.bonus
    for face, share in faces.items():
        verdict = check.verdict_at(face) if check.verdict_at else None
        if verdict is None:
            yield (
                face,
                share,
                sum([one for their, one in theirs.items() if check.beats(face + bonus, their + their_bonus)]),
            )
        else:
            yield face, share, float(verdict)


@lru_cache(maxsize=4096)
def _chance_to_beat(sides: int, explodes: bool, their_sides: int, theirs_explodes: bool, gap: int) -> float:
    theirs = face_chances(their_sides, theirs_explodes)
    return sum(chance * chance_above(sides, explodes, face + gap) for face, chance in theirs.items())


def successes(check: Check | None) -> Iterator[tuple[int, int, float]]:
    """The ways in which a plan's check succeeds: what it adds to saves, the levels passed, and the chance."""
    if check is None or not check.ladder or check.verdict is not None:
        yield 0, 1, 1.0 if check is None else chance_of(check)
        return
    gap = check.gap
    for face, share in face_chances(check.roll.sides, check.roll.explodes).items():
        if face > gap:
            yield face, check.levels(face), share


def chance_to_land(effect: Effect, face: int) -> float:
    defence = effect.defence
    if defence is None or effect.undefended:
        return 1.0
    return 1 - chance_of(defence, face) if defence.kind == "save" else chance_of(defence)


def chance_of_any(check: Check | None, effects: Sequence[Effect]) -> float:
    """Work out the chance of affecting any target. Given the actor's face, they fare independently."""
    attacks = [effect.defence for effect in effects if effect.defence and effect.defence.kind == "attack"]
    if not attacks:
        return sum(
            share * (1 - prod((1 - chance_to_land(effect, face)) ** effect.times for effect in effects))
            for face, _, share in successes(check)
        )
    # Those who are attacked with the same dice share one throw.
    misses: dict[object, dict[int, float]] = {}
    for attack in attacks:
        if attack.verdict:
            return 1.0
        faces = misses.setdefault(attack.roll.thrown, dict(_faces_of(attack.roll)))
        for face, _, succeeds in by_face(attack) if attack.verdict is None else ():
            faces[face] *= 1 - succeeds
    return 1 - prod(sum(faces.values()) for faces in misses.values())
