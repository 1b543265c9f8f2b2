"""Damage types, and what absorbs each: a magic shield, then armour, then a parameter."""

from collections.abc import Hashable

from rules.core.model.combatant import Combatant
from rules.core.model.definitions import TYPE_KIND, Definitions
from rules.core.model.events import Event, Gained, Term, TracksSet
from rules.core.protocol.keys import lasting_track
from rules.core.protocol.system import Absorption
from rules.pentad.armour import ARMOUR_LABEL, Armour, struck
from rules.pentad.attributes import ENDURANCE, FORTITUDE, WILL
from rules.text import Text, Word, msg, word_for

SHIELD = lasting_track(
    "shield", Word("magic-shield", "магический-щит"), msg("what is left of a magic shield")
)

WEAPON = Word("weapon", "оружейный", ("оружие",))
IMPACT = Word("impact", "ударный", ("кинетический",))
POISON = Word("poison", "яд")
DISEASE = Word("disease", "болезнь")
WEATHER = Word("weather", "погода")
ELEMENTAL = Word("elemental", "стихийный", ("стихия", "огонь", "холод"))
MENTAL = Word("mental", "ментальный")
MAGIC = Word("magic", "магический", ("магия",))
DAMAGE_TYPES = (WEAPON, IMPACT, POISON, DISEASE, WEATHER, ELEMENTAL, MENTAL, MAGIC)

_PAST_THE_SHIELD = (POISON.id, DISEASE.id, MENTAL.id)
_MET_BY_ARMOUR = (WEAPON.id, IMPACT.id)
_ABSORBING_PARAMETER = {
    IMPACT.id: ENDURANCE,
    **dict.fromkeys((POISON.id, DISEASE.id, WEATHER.id, ELEMENTAL.id), FORTITUDE),
    MENTAL.id: WILL,
}


def type_text(definitions: Definitions, stored: str | None) -> Text:
    return word_for(stored or "", (*DAMAGE_TYPES, *definitions.words(TYPE_KIND)))


def absorb(target: Combatant, amount: int, damage_type: str) -> Absorption:
    """Work out what each defence takes off some damage, and the events that wear those defences."""
    parts: list[Term] = []
    wear: list[Event] = []
    shield = SHIELD.of(target)
    if damage_type not in _PAST_THE_SHIELD and (taken := min(amount, shield)):
        parts.append((SHIELD.id, taken))
        wear.append(TracksSet(target.id, {SHIELD.id: shield - taken}))
        amount -= taken
    if damage_type in _MET_BY_ARMOUR:
        for piece in target.every(Armour):
            taken, worn = struck(piece, amount, kinetic=damage_type == IMPACT.id)
            if taken:
                parts.append((ARMOUR_LABEL.of(piece.label), taken))
                wear.append(Gained(target.id, worn, quiet=True))
                amount -= taken
    parameter = _ABSORBING_PARAMETER.get(damage_type)
    if parameter and (taken := min(amount, parameter.of(target))):
        parts.append((parameter.id, taken))
    return tuple(parts), tuple(wear)


def defences(target: Combatant) -> Hashable:
    """Sum up all that `absorb` looks at, so that the tactic can tell which targets are alike."""
    armour = [piece.absorbs for piece in target.entries if type(piece) is Armour]
    return SHIELD.of(target), ENDURANCE.of(target), FORTITUDE.of(target), WILL.of(target), *armour
