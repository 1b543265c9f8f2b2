"""The rolls of a step as they would have been with no secret conditions."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from attrs import evolve

from rules.core.engine.decide import decide
from rules.core.model.command import Command
from rules.core.model.events import Checked, Event, Score
from rules.core.model.state import State
from rules.core.protocol.plan import total_of
from rules.core.protocol.system import system_of
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import HIT
from rules.dice.notation import Dice, parse_dice
from rules.dice.roller import DiceRoller, DieNeeded, Draw
from rules.dice.typed_faces import DMG_SLOT, SLOT_IDS
from rules.text import Refusal
from tracker.history.records import Step
from tracker.players.conditions import without_secrets
from tracker.players.secret_dice import as_seen


def known_checks(before: State, step: Step) -> Mapping[Checked, Checked]:
    """Decide a step again on its own dice, since a condition can reach a roll through any field or formula.

    Only the rolls that a secret could have changed are here. Each keeps its real success.
    """
    checks = [one for one in step.events if type(one) is Checked]
    keepers = _keepers(before, (who for one in checks for who in (one.who, one.other)))
    if not (checks := [one for one in checks if keepers & {one.who, one.other}]):
        return {}
    again = defaultdict(list)
    for event in reversed(_replayed(before, keepers, step.command, step.dice)[0]):
        if type(event) is Checked:
            again[event.who, event.kind, event.other].append(event)
    found = {}
    for check in checks:
        same = again[check.who, check.kind, check.other]
        plain = same.pop() if same else Checked(check.who, check.kind, check.success)
        score = _known_score(check.score, plain.score) if check.score and plain.score else None
        found[check] = evolve(check, score=score, critical=check.critical and plain.critical)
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


def _known_score(real: Score, plain: Score) -> Score | None:
    if real.dice == plain.dice:
        return evolve(
            real, total=real.total - total_of(real.terms) + total_of(plain.terms), terms=plain.terms
        )
    if not (real.dice and plain.dice):
        return None
    known = parse_dice(plain.dice)
    if (faces := as_seen(known, parse_dice(real.dice), real.faces)) is None:
        return None
    total = known.worth(known.tally(faces)) + total_of(plain.terms)
    return Score(total, plain.terms, plain.dice, faces, real.typed)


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
    known = parse_dice(shape)
    faces = shape != draw.dice and as_seen(known, parse_dice(draw.dice), draw.faces or (draw.tally,))
    return evolve(draw, dice=shape, tally=known.tally(faces), faces=faces) if faces else draw
