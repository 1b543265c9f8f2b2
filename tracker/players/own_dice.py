"""Which dice a hero rolls for an action, and whether the faces that a player gives fit them."""

from collections.abc import Iterator

from rules.core.analysis.offers import Offer
from rules.core.protocol.plan import Damage, Healing, Plan, Shield
from rules.core.syntax.common import DMG, ROLL
from rules.dice.notation import Dice, pool_of
from rules.text import Refusal, dice_text, msg


def own_dice(offer: Offer) -> dict[str, Dice | None]:
    """By parameter. None stands for dice that depend on how the action goes, or on what is still to say."""
    plan, dice = offer.plan, dict[str, Dice | None]()
    if plan is None:
        return {} if offer.complete else {ROLL.id: None}
    for check in (plan.check, *(effect.defence for effect in plan.effects)):
        if check and check.kind != "save" and check.roll.sides and check.verdict is None:
            dice[ROLL.id] = pool_of(1, check.roll.sides)
    if amount := next(_amounts(plan), None):
        dice[DMG.id] = None if plan.check and plan.check.ladder else amount
    return dice


def require_possible_faces(offer: Offer) -> None:
    """Several faces are one handful, or a throw and those that follow it, such as an explosion's."""
    own = own_dice(offer)
    for param in (ROLL, DMG):
        if not (faces := param.get(offer.command)):
            continue
        if param.id not in own:
            raise Refusal(msg("You roll no such dice for that."))
        dice, typed = own[param.id], tuple(face for face in faces if face is not None)
        if dice and not dice.is_throw(typed):
            for face in typed:
                if not dice.can_tally(face):
                    shape = dice_text(dice.shape)
                    raise Refusal(msg("{face} cannot come up on {dice}.", face=face, dice=shape))


def _amounts(plan: Plan) -> Iterator[Dice]:
    outcomes = (outcome for effect in plan.effects for outcome in effect.outcomes)
    return (one.dice for one in outcomes if isinstance(one, Damage | Healing | Shield) and one.dice.rolls)
