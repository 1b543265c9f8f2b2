"""Which dice a hero rolls for an action, and whether the faces that a player gives fit them."""

from collections.abc import Mapping, Sequence

from attrs import frozen

from rules.core.analysis.offers import Offer
from rules.core.model.combatant import Combatant
from rules.core.protocol.plan import Damage, Effect, Healing, Shield
from rules.dice.notation import Dice
from rules.dice.typed_faces import DMG_SLOT, SLOTS
from rules.text import Refusal, Text, dice_text, listing, msg, spaced


@frozen
class OwnDice:
    dice: Dice
    # How many times they are thrown, as for missiles.
    times: int = 1
    explodes: bool = False
    # They are thrown once for each level passed, and the die that decides that has not been given.
    is_per_level: bool = False

    @property
    def text(self) -> Text:
        shape = dice_text(self.dice.shape)
        told = msg("{dice} a level", dice=shape) if self.is_per_level else shape
        return spaced(self.times, "×", told) if self.times > 1 else told

    def can_show(self, faces: Sequence[int | None]) -> bool:
        """A total for each throw, or one throw's faces. Any left over could fall to others' dice."""
        exploded = self.explodes and set(faces[:-1]) == {self.dice.tallies[-1]}
        if len(faces) <= self.times or exploded:
            return all(face is None or self.dice.can_tally(face) for face in faces)
        return self.times == 1 and None not in faces and self.dice.is_throw([face or 0 for face in faces])


def own_dice(offer: Offer, hero: Combatant) -> dict[str, OwnDice]:
    """By the parameter under which they are typed."""
    plan, found = offer.plan, dict[str, OwnDice]()
    if plan is None:
        return found
    for check in (plan.check, *(effect.defence for effect in plan.effects if not effect.undefended)):
        for roll in (check.roll, check.against) if check and check.verdict is None else ():
            if roll and roll.who == hero.id and roll.thrown:
                found.setdefault(roll.slot.id, OwnDice(roll.thrown, explodes=roll.explodes))
    for effect in (_at_the_typed_face(one, offer, found) for one in plan.effects[:1]):
        outcomes, is_per_level = effect.outcomes, False
        if plan.check and plan.check.ladder and not effect.is_flat:
            faces = offer.command.args.get(plan.check.roll.slot.id, (None,))
            is_per_level, face = None in faces, sum(filter(None, faces))
            outcomes = effect.scaled(face, plan.check.levels(face)).outcomes
        for one in outcomes:
            if isinstance(one, Damage | Healing | Shield) and one.dice.rolls:
                found.setdefault(DMG_SLOT.id, OwnDice(one.dice, effect.times, is_per_level=is_per_level))
    return found


def _at_the_typed_face(effect: Effect, offer: Offer, own: Mapping[str, OwnDice]) -> Effect:
    """The die that a player has given may change the dice that follow, as a critical hit does."""
    slot = effect.defence.roll.slot.id if effect.defence else ""
    faces = offer.command.args.get(slot, (None,))
    if not (effect.at_face and slot in own and None not in faces and own[slot].can_show(faces)):
        return effect
    return effect.at_face(own[slot].dice.tally(faces) if faces[1:] and not own[slot].explodes else sum(faces))


def require_possible_faces(offer: Offer, hero: Combatant) -> None:
    own = own_dice(offer, hero)
    for slot in SLOTS:
        if not (faces := offer.command.args.get(slot.id)):
            continue
        if not (thrown := own.get(slot.id)):
            raise Refusal(msg("You roll no such dice for that."))
        if thrown.is_per_level and set(faces) != {None}:
            raise Refusal(msg("Give your own die first, since it decides how many of these you roll."))
        if not thrown.can_show(faces):
            typed = listing("?" if face is None else face for face in faces)
            raise Refusal(msg("{face} cannot come up on {dice}.", face=typed, dice=thrown.text))
