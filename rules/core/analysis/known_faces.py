"""A plan as it stands once some of its dice have been typed."""

from attrs import evolve

from rules.core.model.command import Args
from rules.core.protocol.plan import Check, Damage, Outcome, Plan, Roll
from rules.dice.notation import fixed
from rules.dice.typed_faces import DMG_SLOT, SLOT_IDS
from rules.text import Word


def with_known_faces(plan: Plan, args: Args) -> Plan | None:
    """Put the typed faces into a plan, or return None if it is unclear which dice they are for."""
    typed = [args[slot] for slot in SLOT_IDS if slot in args]
    if not typed:
        return plan
    if any(len(faces) > 1 for faces in typed) or len(plan.effects) > 1 or plan.dice:
        return None
    if not plan.effects:
        return evolve(plan, check=_known_check(plan.check, args)) if plan.check else None
    effect = plan.effects[0]
    if plan.check or effect.defence is None:
        return None
    outcomes, on_escape = (
        tuple(_known_outcome(one, args) for one in some) for some in (effect.outcomes, effect.on_escape)
    )
    if effect.at_face and _shown(args, DMG_SLOT) is not None:
        return None
    known = evolve(effect, defence=_known_check(effect.defence, args), outcomes=outcomes, on_escape=on_escape)
    return evolve(plan, effects=(known,))


def _shown(args: Args, slot: Word) -> int | None:
    return next(iter(args.get(slot.id, ())), None)


def _known_check(check: Check, args: Args) -> Check:
    return evolve(
        check, roll=_known_roll(check.roll, args), against=check.against and _known_roll(check.against, args)
    )


def _known_roll(roll: Roll, args: Args) -> Roll:
    thrown, face = roll.thrown, _shown(args, roll.slot)
    if thrown is None or face is None:
        return roll
    if roll.explodes and face == roll.sides:
        return evolve(roll, terms=(*roll.terms, ("", face)))
    return evolve(roll, sides=0, dice=fixed(thrown.worth(face)))


def _known_outcome(outcome: Outcome, args: Args) -> Outcome:
    tally = _shown(args, DMG_SLOT)
    if tally is None or not isinstance(outcome, Damage) or not outcome.dice.can_tally(tally):
        return outcome
    return evolve(outcome, dice=fixed(outcome.dice.worth(tally) + outcome.dice.constant))
