"""The rolls of a step as they would have been with no secret conditions."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from random import Random

from attrs import evolve

from rules.core.engine.decide import decide
from rules.core.model.command import Command
from rules.core.model.events import Checked, Event, Score
from rules.core.model.state import State
from rules.core.protocol.plan import total_of
from rules.core.protocol.system import system_of
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import HIT, MISS
from rules.dice.notation import Dice, parse_dice, pool_of
from rules.dice.roller import DiceRoller, DieNeeded, Draw
from rules.dice.typed_faces import DMG_SLOT, SLOT_IDS
from rules.text import Refusal
from tracker.history.records import Step
from tracker.players.conditions import without_secrets
from tracker.players.secret_dice import as_seen, tally_of


def known_checks(before: State, step: Step) -> Mapping[Checked, Checked]:
    """Decide a step again on its own dice, since a condition can reach a roll through any field or formula.

    Only the rolls that a secret could have changed are here. Each keeps its real success.
    """
    checks = _checks_among(step.events)
    keepers = _keepers(before, (who for one in checks.values() for who in (one.who, one.other)))
    checks = {key: one for key, one in checks.items() if keepers & {one.who, one.other}}
    again: dict[object, Checked] = {}
    # A follow-up's roll may have come about only because the secret turned the first one.
    for verdict in ({}, HIT.to(), MISS.to()):
        if checks.keys() - again.keys():
            events, _ = _replayed(before, keepers, step.command.with_args(verdict), step.dice)
            again = _checks_among(events) | again
    found, thrown = {}, list(step.command.thrown)
    for key, check in checks.items():
        plain = again.get(key) or _bare(check)
        score = check.score and plain.score and _known_score(check.who, check.score, plain.score, thrown)
        found[check] = evolve(check, score=score, critical=check.critical and plain.critical)
    return found


def _bare(check: Checked) -> Checked:
    """Stand in for a roll that would not have been made at all: the dice that count, with no terms."""
    pools = parse_dice(check.score.dice).pools if check.score and check.score.dice else ()
    score = Score(0, (), pool_of(pools[0].kept, pools[0].sides).shape) if pools else None
    return Checked(check.who, check.kind, check.success, score)


def _checks_among(events: Iterable[Event]) -> dict[object, Checked]:
    """Key each roll by who makes it against whom, and by how many such came before."""
    found, counts = dict[object, Checked](), Counter[object]()
    for one in events:
        if type(one) is Checked:
            counts[key := (one.who, one.kind, one.other)] += 1
            found[key, counts[key]] = one
    return found


def known_dice(state: State, command: Command, need: DieNeeded) -> Dice | None:
    """The dice that a player would expect to be asked for. None if that cannot be worked out."""
    if not (keepers := _keepers(state, state.combatants)):
        return need.dice
    action, tx = system_of(state).actions.get(command.verb), need.interrupted
    if action is None or not isinstance(tx, Transaction):
        return None
    if need.slot is DMG_SLOT and action.param(HIT.id):
        # It may have landed only thanks to the secret.
        command = command.with_args(HIT.to())
    earlier, again = (
        [one for one in draws if (one.purpose, one.who) == (need.purpose, need.who)]
        for draws in (tx.roller.draws, _replayed(state, keepers, command, tx.roller.draws)[1])
    )
    return parse_dice(again[len(earlier)].dice) if again[len(earlier) :] else need.dice


def _keepers(state: State, some: Iterable[int | None]) -> set[int]:
    found = (state.combatants.get(who or 0) for who in some)
    return {who.id for who in found if who and any(one.secret for one in who.conditions)}


def _known_score(
    who: int, real: Score, plain: Score, thrown: list[tuple[int, str, tuple[int, ...]]]
) -> Score:
    """Show a roll on the dice that the players expect. What its player threw is taken out of `thrown`."""
    if real.dice == plain.dice:
        return evolve(
            real, total=real.total - total_of(real.terms) + total_of(plain.terms), terms=plain.terms
        )
    if not plain.dice:
        return plain
    known = parse_dice(plain.dice)
    if own := next((one for one in thrown if one[:2] == (who, plain.dice)), None):
        faces = thrown.pop(thrown.index(own))[2]
    elif real.typed and not real.faces[1:] and known.can_tally(real.faces[0]):
        faces = real.faces
    else:
        faces = as_seen(known, parse_dice(real.dice or "0"), real.faces, Random(repr(real)))
    total = known.worth(tally_of(known, faces)) + total_of(plain.terms)
    return Score(total, plain.terms, plain.dice, faces, real.typed or bool(own))


def _replayed(
    state: State, keepers: set[int], command: Command, draws: Sequence[Draw]
) -> tuple[list[Event], list[Draw]]:
    """The first try shows which dice are thrown without the secrets, and the second has their faces."""
    plain = {who: without_secrets(state.who(who)) for who in keepers}
    state, command = evolve(state, combatants={**state.combatants, **plain}), command.without(*SLOT_IDS)

    def decided(kept: Sequence[Draw]) -> tuple[list[Event], list[Draw]]:
        # A typed throw would be kept even for other dice.
        roller = DiceRoller(seed=0, kept=[evolve(one, typed=False) for one in kept], asks=False)
        try:
            return decide(state, command, roller).events, roller.draws
        except Refusal:
            return [], []

    first, shapes = decided(draws), defaultdict(list)
    for draw in reversed(first[1]):
        shapes[draw.purpose, draw.who].append(draw.dice)
    seen = [_seen(one, same.pop()) if (same := shapes[one.purpose, one.who]) else one for one in draws]
    return first if seen == list(draws) else decided(seen)


def _seen(draw: Draw, shape: str) -> Draw:
    if shape == draw.dice:
        return draw
    known = parse_dice(shape)
    faces = as_seen(known, parse_dice(draw.dice), draw.faces or (draw.tally,), Random(0))
    return evolve(draw, dice=shape, tally=tally_of(known, faces), faces=faces)
