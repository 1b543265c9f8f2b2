"""The damage of a strike or a shot, and what the target takes off it."""

from rules.core.model.command import Command
from rules.core.model.state import Combatant, State
from rules.core.protocol.plan import Blow, nonzero
from rules.dice.notation import parse_dice
from rules.tempo.sheet import TempoWeapon


def above_one(who: Combatant, attribute: str) -> int:
    """An attribute's bonus: each point past the first."""
    return max(0, who.fields[attribute] - 1)


def weapon_blow(
    state: State,
    command: Command,
    weapon: TempoWeapon,
    target: Combatant,
    strength_bonus: int = 0,
    factor: int = 1,
) -> Blow:
    toughness = above_one(target, "constitution")
    if weapon.blunt:
        soak = nonzero(("blunt", 1), ("constitution", toughness if state.rules["blunt"] == "extra" else 0))
    else:
        soak = nonzero(("constitution", min(toughness, strength_bonus)))
    terms = nonzero(("strength", strength_bonus))
    return Blow(
        target.id, parse_dice(weapon.dice), command.actor, terms, factor, soak, final=command.args.get("deal")
    )
