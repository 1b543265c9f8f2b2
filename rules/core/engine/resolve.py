"""Rolling a plan: its check, then each target's defence, and then what lands."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache

from rules.core.mechanics.amounts import score_of
from rules.core.mechanics.conditions import give_condition
from rules.core.mechanics.health import deal, heal
from rules.core.model.entries import Condition
from rules.core.model.events import Checked, Rolled, Score, TempSet
from rules.core.model.moments import HIT, MISSED, Cause
from rules.core.protocol.plan import (
    Bookkeeping,
    Check,
    Damage,
    Effect,
    FollowUp,
    Healing,
    Outcome,
    Plan,
    Roll,
    Shield,
    total_of,
)
from rules.core.protocol.system import hooks_of
from rules.core.protocol.transaction import Transaction
from rules.dice.roller import DieNeeded, Draw
from rules.dice.typed_faces import DMG_SLOT, ROLL_SLOT

Amounted = Damage | Healing | Shield
# Stored dice are known by these, so they are part of the save format.
_PURPOSES: dict[type, str] = {Damage: "damage", Healing: "amount", Shield: "shield"}
_NO_EFFECT = Effect(0)
# The same few scores come up again and again, and looking one up is quicker than making it.
_known_score = lru_cache(maxsize=4096)(Score)


def roll_plan(tx: Transaction, plan: Plan, after_check: Callable[[Checked], None] | None = None) -> None:
    """Roll a plan and emit what comes of it. `after_check` is called between its check and its effects."""
    if plan.check is None and not plan.effects:
        return
    resolver, effects = _Resolver(tx, len(plan.effects) > 1), plan.effects
    if plan.check:
        checked, _ = resolver.check(plan.check, _NO_EFFECT)
        if after_check:
            after_check(checked)
        if not checked.success:
            if not tx.roller.only_rolls:
                resolver.pass_over(effects, scales=bool(plan.check.ladder))
            return
        if plan.check.ladder:
            face = face_of(checked)
            effects = tuple([effect.scaled(face, plan.check.levels(face)) for effect in effects])
    for effect in effects:
        resolver.apply(effect)
    if not tx.roller.only_rolls:
        resolver.set_unused_dice_aside(effects, scales=bool(plan.check and plan.check.ladder))


def face_of(checked: Checked) -> int:
    """What the kept dice show, explosions included; 0 where the outcome was given with no roll."""
    return checked.score.total - total_of(checked.score.terms) if checked.score else 0


class _Resolver:
    """Rolls the checks and effects of one plan, and remembers the throws that serve every target."""

    def __init__(self, tx: Transaction, has_many_targets: bool) -> None:
        self.tx, self._has_many_targets = tx, has_many_targets
        # The actor's own throws, by their dice.
        self._throws: dict[object, Score | None] = {}
        # The damage dealt by the hit that is being resolved.
        self._dealt = 0
        self._has_lost = False
        # The throws of amounts, by their purpose, by which hit on one target it is, and by their dice.
        self._amounts: dict[tuple[str, int, str], Draw] = {}

    def apply(self, effect: Effect) -> None:
        tx = self.tx
        if effect.is_left and not effect.is_left(tx.state):
            return
        if effect.announcement:
            tx.emit(effect.announcement)
        defence, hits = effect.defence, 0
        if defence and effect.undefended:
            self._skip_defence(defence)
            defence = None
        for _ in range(effect.times):
            checked, known = self.check(defence, effect) if defence else (None, effect)
            lands = checked is None or checked.success != (checked.kind == "save")
            self._dealt = 0
            for outcome in known.outcomes if lands else known.on_escape:
                self._inflict(effect.target, outcome, hits)
            hits += lands
            if checked and checked.kind == "attack":
                who, other = (checked.who, effect.target) if lands else (effect.target, checked.who)
                tx.causes.append(Cause(HIT if lands else MISSED, who, other, self._dealt))

    def check(self, check: Check, effect: Effect) -> tuple[Checked, Effect]:
        """Roll a check and emit its result, and give the effect as it is at the face that came up.

        One with a verdict needs no dice, but shows any typed ones.
        """
        tx, needed, is_attack = self.tx, check.verdict is None, check.kind == "attack"
        score = (self._shared_score if is_attack else self._score)(check.roll, needed)
        their_score = self._shared_score if check.kind == "save" else self._score
        against = their_score(check.against, needed) if check.against else None
        success, face = check.verdict, score.total - check.roll.bonus if score else 0
        if success is None and check.verdict_at and score:
            success = check.verdict_at(face)
        if success is None:
            success = score is None or against is None or check.beats(score.total, against.total)
        natural_one = check.ones_complicate and score is not None and score.faces[:1] == (1,)
        known = effect.at_face(face) if effect.at_face else None
        is_critical = known is not None and known.is_critical and success != (check.kind == "save")
        assert check.roll.who is not None
        checked = Checked(
            check.roll.who, check.kind, success, score, against, check.other, natural_one, is_critical
        )
        tx.emit(checked)
        if check.roll.skill and not check.overruled:
            rolled = hooks_of(tx.state).rolled
            # One throw loses only once, however many targets beat it.
            rolled(tx, check.roll, not success and not (is_attack and self._has_lost))
            self._has_lost = self._has_lost or (is_attack and not success)
            if check.against and check.against.who is not None:
                rolled(tx, check.against, success)
        return checked, known or effect

    def pass_over(self, effects: tuple[Effect, ...], *, scales: bool) -> None:
        """Set aside the faces that were typed for effects which a failed check has prevented."""
        for effect in effects:
            if effect.defence:
                self._skip_defence(effect.defence)
        self.set_unused_dice_aside(effects, scales=scales)

    def set_unused_dice_aside(self, effects: tuple[Effect, ...], *, scales: bool) -> None:
        for effect in effects[:1]:
            for outcome in (*effect.outcomes, *[one for one in effect.on_escape if type(one) is FollowUp]):
                if type(outcome) is FollowUp:
                    # Faces are typed for all of a chain before anyone knows how far it will go.
                    for slot in outcome.slots:
                        self.tx.roller.waive(slot)
                elif isinstance(outcome, Amounted) and outcome.dice.rolls:
                    purpose = _PURPOSES[type(outcome)]
                    thrown = Counter(one[0] for one in self._amounts)[purpose] if self._amounts else 0
                    if scales and not thrown:
                        # How many dice there would have been is not known.
                        self.tx.roller.waive(DMG_SLOT)
                        continue
                    for _ in range(effect.times - thrown):
                        self.tx.roller.set_aside(outcome.dice, DMG_SLOT, purpose, outcome.by)

    def _skip_defence(self, defence: Check) -> None:
        """Set aside the faces typed for a defence that is not rolled. They must still be possible."""
        roll, roller = defence.roll, self.tx.roller
        if die := roll.thrown:
            roller.set_aside(die, roll.slot, roll.slot.id, roll.who)
        roller.waive(roll.slot)

    def _inflict(self, target: int, outcome: Outcome, hit: int) -> None:
        tx = self.tx
        if isinstance(outcome, Damage):
            if outcome.final is None:
                score = score_of(outcome.dice, self._draw(outcome, hit), outcome.terms)
            else:
                score = Score(outcome.final, (("deal", outcome.final),))
            self._dealt = deal(tx, target, outcome, score)
            if self._dealt and outcome.on_wound:
                self.apply(outcome.on_wound)
        elif isinstance(outcome, Condition):
            give_condition(tx, target, outcome)
        elif isinstance(outcome, Bookkeeping):
            outcome.apply(tx)
        elif isinstance(outcome, FollowUp):
            if further := outcome.plan(tx.state, self._dealt):
                _Resolver(tx, self._has_many_targets).apply(further)
        elif isinstance(outcome, Healing):
            heal(tx, target, self._amount(outcome))
        elif outcome.track:
            tx.set_tracks(target, {outcome.track: self._amount(outcome)})
        else:
            # A grant replaces a smaller one, and one of exactly nothing clears it.
            clears = not outcome.dice.rolls and not outcome.dice.constant
            tx.emit(TempSet(target, 0 if clears else max(tx.who(target).temp, self._amount(outcome))))

    def _draw(self, outcome: Amounted, hit: int) -> Draw | None:
        if not outcome.dice.rolls:
            return None
        key = _PURPOSES[type(outcome)], hit, outcome.dice.shape
        if key not in self._amounts:
            self._amounts[key] = self.tx.draw(outcome.dice, DMG_SLOT, key[0], outcome.by)
        return self._amounts[key]

    def _amount(self, outcome: Healing | Shield) -> int:
        """Roll an amount of healing or shield, and put the roll on record the first time."""
        purpose = _PURPOSES[type(outcome)]
        is_new = outcome.dice.rolls and (purpose, 0, outcome.dice.shape) not in self._amounts
        score = score_of(outcome.dice, self._draw(outcome, 0))
        if is_new:
            self.tx.emit(Rolled(purpose, score, outcome.by))
        return score.total

    def _shared_score(self, roll: Roll, needed: bool) -> Score | None:
        """The actor's one throw of these dice, with this target's modifiers."""
        if (key := roll.sides or roll.dice) not in self._throws:
            self._throws[key] = self._score(roll, needed)
            return self._throws[key]
        first = self._throws[key]
        return first and Score(
            first.total - total_of(first.terms) + roll.bonus, roll.terms, first.dice, first.faces, first.typed
        )

    def _score(self, roll: Roll, needed: bool) -> Score | None:
        tx, die = self.tx, roll.thrown
        if die is None:
            return _known_score(roll.bonus, roll.terms)
        # Several targets' dice are typed as a total for each.
        if roll.dice and (roll.slot is ROLL_SLOT or not self._has_many_targets):
            tx.roller.gather(die, roll.slot)
        draw = (tx.draw if needed else tx.roller.given)(die, roll.slot, roll.slot.id, roll.who)
        if draw is None:
            return None
        if roll.dice:
            return score_of(die, draw, roll.terms)
        faces: tuple[int, ...] = (draw.tally,)
        while roll.explodes and faces[-1] == roll.sides:
            try:
                faces += (tx.draw(die, roll.slot, roll.slot.id, roll.who).tally,)
            except DieNeeded as need:
                need.after = roll.sides
                raise
        return _known_score(sum(faces) + roll.bonus, roll.terms, die.shape, faces, draw.typed)
