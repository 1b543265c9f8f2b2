"""The moments at which a trigger can be set off."""

from typing import NamedTuple

from rules.core.model.geometry import Point
from rules.text import Word, msg

TURN = Word("turn", "ход")
TURN_END = Word("turn-end", "конец-хода")
OTHER_TURN = Word("other-turn", "чужой-ход")
HURT = Word("hurt", "ранение", ("урон",))
MISSED = Word("missed", "промах")
HIT = Word("hit", "попадание")
LEFT = Word("left", "отход")
HEALED = Word("healed", "лечение")
CAMP = Word("camp", "привал")
# How the log says what set a trigger off.
REASONS = {
    TURN: msg("as the turn starts"),
    TURN_END: msg("as the turn ends"),
    OTHER_TURN: msg("after another's turn"),
    HURT: msg("on being hurt"),
    MISSED: msg("on being missed"),
    HIT: msg("on a hit"),
    LEFT: msg("as a foe leaves"),
    HEALED: msg("on being healed"),
    CAMP: msg("at camp"),
}


class Cause(NamedTuple):
    """Something has happened to `who`, which may set triggers off."""

    moment: Word
    who: int
    # Whoever did it, or to whom it was done.
    other: int | None = None
    dealt: int = 0
    # Where `who` stood before it moved.
    start: Point | None = None
