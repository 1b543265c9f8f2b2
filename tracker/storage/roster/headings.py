"""What the headings of people's own spreadsheets mean, in either language."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from rules.core.commands.sheet import ARRIVES
from rules.core.protocol.system import System
from rules.core.syntax.param import Param
from rules.core.syntax.suggestions import one_letter_apart
from rules.text import fold
from tracker.storage.roster.cells import cell_params

# Further headings for a parameter, where the system has it. They are written as `heading_key` gives them.
_SYNONYMS = {
    "copies": "count quantity qty количество колво",
    "side": "team faction команда фракция",
    "hp": "health hitpoints хиты жизни очкиздоровья",
    "temp": "temphp temporaryhp временныехп временныехиты",
    "init": "initiative",
    "about": "notes note заметки заметка примечание примечания",
    "strength": "str сил",
    "constitution": "con тел",
    "dexterity": "dex лов лвк",
    "speed": "spd скор",
    "knowledge": "kno know зн",
    "intellect": "int инт",
    "wisdom": "wis мдр муд мудрость",
    "charisma": "cha хар",
    "luck": "lck",
    "muscle": "mus",
    "endurance": "end вын",
    "agility": "agi",
    "coordination": "coord",
    "accuracy": "acc",
    "vitality": "vit",
    "fortitude": "fort",
}
MAXIMUM_HP = re.compile(r"(?:max|maximum|макс|максимум)(.+)|(.+?)(?:max|maximum|макс|максимум)")
CURRENT_HP = re.compile(r"(?:current|cur|тек|текущие|текущее)(.+)|(.+?)(?:current|текущие)")
PLAYERS = re.compile(r"players?(name)?|игроки?|имяигрока")
# The first of these that any heading fits marks the column of names.
_NAMES = (
    re.compile(r"name|имя"),
    re.compile(r"characters?(name)?|персонажи?|имяперсонажа"),
    re.compile(r"(?!player).*names?|имя(?!игрока).+|имена|название"),
    PLAYERS,
    re.compile(r"monsters?|creatures?|монстры?|существ[оа]"),
    re.compile(r"mobs?|мобы?"),
)
# D&D and its kin share five of these with our systems, on another scale. Wisdom, or WIL, tells them apart.
_WISDOM = {"wis", "wil", "wisdom", "мдр", "муд", "мудрость"}
# People use these headings for other things too: AT is an attack, and Mob a kind of monster or a group's
# number. Such a column is the parameter only if every cell is like this.
_UNMISTAKABLE = {
    "at": re.compile(r"[-+−]?[0-9.]+[,;][-+−]?[0-9.]+|[^\W\d].+"),
    "mob": re.compile(r"\D+"),
    "out": re.compile(r".{4,}"),
    "temp": re.compile(r"[0-9.,]+"),
}
_FEWEST_SCORES = 2
_SHORTEST_SLIP = 6


def heading_key(heading: str) -> str:
    """Drop a heading's case, spaces and punctuation, so that `Hit Points` equals `hit_points`."""
    return re.sub(r"[\W_]+", "", fold(heading))


def name_rank(heading: str) -> int | None:
    """Rank a heading as the column of names, from 0 for the best. It is None for any other heading."""
    key = heading_key(heading)
    return next((rank for rank, pattern in enumerate(_NAMES) if pattern.fullmatch(key)), None)


def may_mean_something_else(param: Param[Any], cells: Iterable[str]) -> bool:
    pattern = _UNMISTAKABLE.get(param.id)
    return pattern is not None and not all(map(pattern.fullmatch, cells))


class Headings:
    """Matches headings to the parameters of `add`, but never by first letters: `AC` is not `accuracy`."""

    def __init__(self, system: System) -> None:
        self.params = {param.id: param for param in cell_params(system)}
        spelt = {heading_key(one): param for param in self.params.values() for one in param.word.spellings}
        synonyms = {
            key: spelt[name] for name, keys in _SYNONYMS.items() if name in spelt for key in keys.split()
        }
        self._by_key = synonyms | spelt
        self.defined = {one.id for one in system.fields if one.formula is not None}

    def param(self, heading: str) -> Param[Any] | None:
        qualified = self.is_hp(heading, MAXIMUM_HP) or self.is_hp(heading, CURRENT_HP)
        return self.params["hp"] if qualified else self._by_key.get(heading_key(heading))

    def is_hp(self, heading: str, qualifier: re.Pattern[str]) -> bool:
        """Whether a heading is one for hit points with that qualifier, as `Max HP` is."""
        found = qualifier.fullmatch(heading_key(heading))
        return found is not None and self._by_key.get(found[1] or found[2]) is self.params["hp"]

    def misspelt(self, heading: str) -> Param[Any] | None:
        """Find the common parameter that a long heading is one letter away from."""
        key = heading_key(heading)
        usual = ((known, one) for known, one in self._by_key.items() if not (one.rare or one is ARRIVES))
        # Beside a field that counts attacks, Attack is a heading of its own.
        near = (
            param
            for known, param in usual
            if one_letter_apart(key, known) and not (param.id in self.defined and known == f"{key}s")
        )
        return next(near, None) if len(key) >= _SHORTEST_SLIP else None

    def are_another_games(self, headings: Iterable[str]) -> bool:
        """Whether these are the ability scores of D&D, whose 16 is not a 16 of ours."""
        keys = set(map(heading_key, headings))
        is_own = any(key in self._by_key for key in keys & _WISDOM)
        scores = {"strength", "dexterity", "constitution", "charisma"}
        known = {key for score in scores for key in (score, *_SYNONYMS[score].split())}
        known |= {key for key, param in self._by_key.items() if param.id in scores}
        return bool(keys & _WISDOM) and not is_own and len(keys & known) >= _FEWEST_SCORES


@lru_cache(maxsize=16)
def headings_of(system: System) -> Headings:
    return Headings(system)
