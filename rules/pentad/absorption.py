"""Damage types, and what absorbs each: a magic shield, then armour, then a parameter."""

from rules.core.model.events import Event, Gained, Term, TracksSet
from rules.core.model.state import Combatant
from rules.core.protocol.system import Absorption
from rules.pentad.armour import Armour
from rules.text import Word

DAMAGE_TYPES = (
    Word("weapon", "оружейный", ("оружие",)),
    Word("impact", "ударный", ("кинетический",)),
    Word("poison", "яд"),
    Word("disease", "болезнь"),
    Word("weather", "погода"),
    Word("elemental", "стихийный", ("стихия", "огонь", "холод")),
    Word("mental", "ментальный"),
    Word("magic", "магический", ("магия",)),
)
PAST_THE_SHIELD = ("poison", "disease", "mental")
MET_BY_ARMOUR = ("weapon", "impact")
ABSORBING_PARAMETER = {
    "impact": "endurance",
    "poison": "fortitude",
    "disease": "fortitude",
    "weather": "fortitude",
    "elemental": "fortitude",
    "mental": "will",
}


def absorb(target: Combatant, amount: int, damage_type: str) -> Absorption:
    parts: list[Term] = []
    wear: list[Event] = []
    shield = target.count("shield")
    if damage_type not in PAST_THE_SHIELD and (taken := min(amount, shield)):
        parts.append(("shield", taken))
        wear.append(TracksSet(target.id, {"shield": shield - taken}))
        amount -= taken
    if damage_type in MET_BY_ARMOUR:
        for piece in target.every(Armour):
            taken, worn = piece.struck(amount, damage_type)
            if taken:
                parts.append((f"armour:{piece.label}", taken))
                wear.append(Gained(target.id, worn, quiet=True))
                amount -= taken
    parameter = ABSORBING_PARAMETER.get(damage_type)
    if parameter and (taken := min(amount, target.fields[parameter])):
        parts.append((parameter, taken))
    return tuple(parts), tuple(wear)
