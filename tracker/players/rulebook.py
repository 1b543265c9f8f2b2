"""An encounter's definitions as a hero's world has them, where nothing is refused on a blank sheet's word."""

from functools import lru_cache

from attrs import evolve

from rules.core.definitions import keys
from rules.core.definitions.recipes import formula_of
from rules.core.mechanics.values import HAS, IN_PARTY, prefix_of
from rules.core.model.abilities import OwnAction
from rules.core.model.definitions import ACTION_KIND, Definition, Definitions
from rules.core.model.entries import Entry
from rules.core.syntax.formulas import Written


# The same definitions must give the same object, since a system is assembled for each.
@lru_cache(maxsize=32)
def known_definitions(definitions: tuple[Definition, ...]) -> Definitions:
    return Definitions(tuple(map(_without_blind_guesses, definitions)))


def known_entry(entry: Entry) -> Entry:
    if not isinstance(entry, OwnAction):
        return entry
    return evolve(entry, args=_without_blind_guesses(entry.definition).args)


def _without_blind_guesses(definition: Definition) -> Definition:
    """Leave to the game master any requirement or price of an action that a player cannot work out."""
    if definition.kind != ACTION_KIND.id:
        return definition
    args = dict(definition.args)
    for key, lenient in ((keys.IF, 1), (keys.COST, 0)):
        if _is_unknown(args.get(key.id, 0)):
            args[key.id] = lenient
    if spends := args.get(keys.SPENDS.id):
        args[keys.SPENDS.id] = tuple((name, 0 if _is_unknown(one) else one) for name, one in spends)
    return evolve(definition, args=args)


def _is_unknown(written: Written) -> bool:
    """Whether a formula reads the damage dealt, or more of a target than its side and its conditions."""
    for name in formula_of(written).names:
        of_the_target, rest = prefix_of(name, [keys.TARGET])
        is_plain_to_see = rest in IN_PARTY.spellings or prefix_of(rest, [HAS])[0]
        if name in keys.DEALT.spellings or (of_the_target and not is_plain_to_see):
            return True
    return False
