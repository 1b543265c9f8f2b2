"""Which dice a hero rolls for an action, and whether the faces that a player gives fit them."""

from collections.abc import Iterator, Sequence

from rules.core.analysis.offers import Offer
from rules.core.protocol.plan import Damage, Healing, Plan, Shield
from rules.core.syntax.common import DMG, ROLL
from rules.dice.notation import Dice, pool_of
from rules.text import Refusal, dice_text, listing, msg


def own_dice(offer: Offer) -> dict[str, Dice | None]:
    """By parameter. None stands for dice that depend on how the action goes, or on what is still to say."""
    plan, dice = offer.plan, dict[str, Dice | None]()
    if plan is None:
        return {} if offer.complete else {ROLL.id: None}
    for check in (plan.check, *(effect.defence for effect in plan.effects)):
        if check and check.kind != "save" and check.roll.sides and check.verdict is None:
            dice[ROLL.id] = pool_of(1, check.roll.sides)
    if amount := next(_amounts(plan), None):
        dice[DMG.id] = None if plan.check and plan.check.ladder and not plan.effects[0].is_flat else amount
    return dice


def require_possible_faces(offer: Offer) -> None:
    """They are one throw's total or faces. Any left over could fall to others' dice as the turn passes."""
    own = own_dice(offer)
    for param in (ROLL, DMG):
        if not (faces := param.get(offer.command)):
            continue
        if param.id not in own:
            raise Refusal(msg("You roll no such dice for that."))
        dice = own[param.id]
        if dice and not _can_come_up(dice, faces, may_explode=param is ROLL):
            typed = listing("?" if face is None else face for face in faces)
            raise Refusal(msg("{face} cannot come up on {dice}.", face=typed, dice=dice_text(dice.shape)))


def _can_come_up(dice: Dice, faces: Sequence[int | None], *, may_explode: bool) -> bool:
    *earlier, last = faces
    if not earlier or (may_explode and set(earlier) == {dice.tallies[-1]}):
        return last is None or dice.can_tally(last)
    return None not in faces and dice.is_throw([face or 0 for face in faces])


def _amounts(plan: Plan) -> Iterator[Dice]:
    outcomes = (outcome for effect in plan.effects for outcome in effect.outcomes)
    return (one.dice for one in outcomes if isinstance(one, Damage | Healing | Shield) and one.dice.rolls)
