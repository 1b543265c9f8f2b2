"""What an action stands to do to one combatant, and what that is worth in hit points."""

from collections.abc import Hashable
from contextlib import suppress
from math import inf

from attrs import evolve

from rules.core.analysis.odds import TargetOdds, odds_of
from rules.core.model.apply import replace
from rules.core.model.combatant import Combatant
from rules.core.model.entries import Condition
from rules.core.model.state import State
from rules.core.protocol.plan import Check, Damage, Effect, Healing, Outcome, Plan, Shield
from rules.dice.notation import Dice, fixed
from rules.dice.roller import DiceRoller
from rules.dice.typed_faces import DMG_SLOT
from rules.limits import NUMBER
from rules.text import Refusal

# Bringing someone down, or back up, is worth this share of its full health besides the points themselves.
_FELLING = 0.25
_REVIVING = 0.5
# What a point counts for, where one of damage to a foe counts for 1.
_HARM_TO_A_FRIEND = 1.5
_SHIELD = 0.5
# These only break ties: a hit wears armour down, and what a condition does is for the game master to say.
_A_HIT = 0.01
_A_CONDITION = 0.05
# Dice with more faces than this in all count as their average, since exact odds would take too long.
_MOST_FACES = 200
_THROWS_FOR_AN_AVERAGE = 10


class Stakes:
    """The odds for a target with room for any healing, so that they serve at any hit points."""

    def __init__(self, odds: TargetOdds) -> None:
        self.odds = odds
        self.chance = 1 if odds.chance is None else odds.chance
        # The worth is the same for all who have more hit points than this.
        self.matters_up_to = inf if odds.healing or odds.shield else max(odds.damage or (0,))
        self._harms: dict[tuple[int, int], float] = {}

    def worth(self, who: Combatant, *, friendly: bool) -> float:
        harm, aid = self._harm(who), self._aid(who)
        if friendly and who.down and self.odds.damage:
            # It would change no number, but no table strikes a fallen friend as if nobody lay there.
            harm = sum([amount * share for amount, share in self.odds.damage.items()])
        return aid - _HARM_TO_A_FRIEND * harm if friendly else harm - aid

    def _harm(self, who: Combatant) -> float:
        if not self.odds.damage or not who.hp:
            return 0
        if (key := (enough := who.hp + who.temp, who.max_hp)) not in self._harms:
            harm = _A_HIT * self.chance
            for amount, share in self.odds.damage.items():
                harm += share * (amount if amount < enough else enough + _FELLING * who.max_hp)
            self._harms[key] = harm + _A_CONDITION * sum(self.odds.conditions.values())
        return self._harms[key]

    def _aid(self, who: Combatant) -> float:
        healing = min(self.odds.healing, who.max_hp - who.hp)
        if who.hp:
            return healing + _SHIELD * self.odds.shield
        return healing and healing + _REVIVING * who.max_hp * self.chance


def stakes_of(state: State, check: Check | None, effect: Effect) -> Stakes:
    patient = replace(state.who(effect.target), hp=1, max_hp=NUMBER)
    alone = replace(state, combatants={**state.combatants, patient.id: patient})

    def weighed(effect: Effect) -> Stakes:
        return Stakes(odds_of(alone, Plan(check=check, effects=(effect,))).targets[0])

    if all(sum(one.dice.sides) <= _MOST_FACES for one in effect.outcomes if isinstance(one, Damage)):
        with suppress(Refusal):
            return weighed(effect)
    outcomes, on_escape = (tuple(map(_averaged, some)) for some in (effect.outcomes, effect.on_escape))
    return weighed(evolve(effect, outcomes=outcomes, on_escape=on_escape, at_face=None))


def _averaged(outcome: Outcome) -> Outcome:
    return evolve(outcome, dice=_average(outcome.dice)) if isinstance(outcome, Damage) else outcome


def _average(dice: Dice) -> Dice:
    roller = DiceRoller(seed=0, asks=False)
    tallies = [roller.draw(dice, DMG_SLOT, "", None).tally for _ in range(_THROWS_FOR_AN_AVERAGE)]
    return fixed(sum(map(dice.worth, tallies)) // len(tallies) + dice.constant)


def gist(check: Check | None, effect: Effect) -> Hashable:
    """Reduce a check and an effect to what bears on their odds, so that copies of a combatant share them."""
    return (
        _gist_of_check(check),
        _gist_of_check(effect.defence),
        effect.at_face,
        effect.times,
        effect.undefended,
        effect.is_flat,
        tuple(map(_gist_of_outcome, effect.outcomes)),
        tuple(map(_gist_of_outcome, effect.on_escape)),
    )


def _gist_of_check(check: Check | None) -> Hashable:
    if check is None or check.against is None:
        return None
    dice = check.roll.thrown, check.roll.explodes, check.against.thrown, check.against.explodes
    return (
        dice,
        check.kind,
        check.under,
        check.wins_ties,
        check.verdict_at,
        check.gap,
        check.verdict,
        check.ladder,
    )


def _gist_of_outcome(one: Outcome) -> Hashable:
    if isinstance(one, Damage):
        further = one.on_wound and gist(None, one.on_wound)
        return one.dice, one.terms, one.factor, one.soak, one.type, one.halved, further
    if isinstance(one, Healing | Shield):
        return isinstance(one, Healing), one.dice
    return one.label if isinstance(one, Condition) else None
