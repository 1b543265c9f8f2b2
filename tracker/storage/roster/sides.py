"""What people call the sides in their own files, beyond the words that commands take."""

import re

from rules.core.model.combatant import ALLIES, FOES, NEUTRAL, PARTY
from rules.text import fold

_ADJECTIVE = "(ый|ая|ое|ые)"
_SYNONYMS = {
    PARTY: "pcs?|players?|player characters?|hero(es)?|ип|пи|героин[яи]",
    FOES: "enemy|enemies|hostiles?|monsters?|opponents?|adversary|adversaries|villains?"
    f"|враждебн{_ADJECTIVE}|враждебен|враждебна|монстры?|чудовищ[еа]|неприятел[ьи]|злоде[йи]",
    ALLIES: "allied|friendly|friendlies|friends?"
    f"|(союзн|дружественн|дружелюбн){_ADJECTIVE}|союзниц[аы]|друг|друзья",
    NEUTRAL: f"neutrals|нейтральн{_ADJECTIVE}",
}


def side_synonym(cell: str) -> str | None:
    """The side that a word such as PC or Hostile stands for."""
    word = fold(cell).removesuffix(".")
    return next((side.id for side, synonyms in _SYNONYMS.items() if re.fullmatch(synonyms, word)), None)
