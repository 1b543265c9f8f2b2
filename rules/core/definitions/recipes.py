"""A defined action with the keys of whatever it is `like=`, and which action a name means on a sheet."""

from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from typing import Any

from attrs import frozen

from rules import limits
from rules.core.definitions import keys
from rules.core.mechanics.values import prefix_of
from rules.core.model.abilities import OwnAction, own_definitions
from rules.core.model.combatant import Combatant
from rules.core.model.command import Command
from rules.core.model.definitions import ACTION_KIND, Definition, Definitions
from rules.core.model.memo import Memo
from rules.core.model.state import State
from rules.core.syntax.formulas import FormulaText, NamedFormulas, Written
from rules.core.syntax.param import Param
from rules.core.syntax.suggestions import by_spelling, with_advice
from rules.core.syntax.words import Flag
from rules.dice.formula import Formula, name_key, parse_formula
from rules.text import Refusal, Word, msg

_NOT_INHERITED = (keys.ALSO.id, keys.HIDDEN.id)
# A key of one of these groups takes the place of any inherited one of that group.
_RIVALS = ({one.id for one in keys.ROLLS}, {"radius", "cone"})
_FORMULA_KEYS = tuple(one for one in keys.ACTION_KEYS if isinstance(one, FormulaText | NamedFormulas))
# Of a weapon's traits, these give way to the action's own.
_OVER_A_WEAPON = ("area", "half", "gives", "rounds", "reach", "range", "radius", "cone", "leaves", "only")
ACTION_NAMES = by_spelling(keys.ACTION_NAMES)
# The names that some formulas read: those of the actor, and those of the target.
Reads = tuple[tuple[str, ...], tuple[str, ...]]


def verb_for(name: str) -> str:
    """The id of the row by which an action is done."""
    return f"do {name_key(name).replace('_', '-')}"


def flag_word(written: str) -> Word:
    """A flag may have more spellings after slashes, as in `sneak/исподтишка`."""
    first, *more = written.split("/")
    return Definition("", first, {keys.ALSO.id: more}).word


@frozen(eq=False, slots=False)
class Recipe:
    definition: Definition
    # All its keys, as the arguments of a command so that each is read through its parameter.
    keys: Command

    def has(self, key: Param[Any]) -> bool:
        """A key that is 0 or empty counts as left out, which is how an inherited one is taken back."""
        return bool(self.keys.args.get(key.id))

    def formula(self, key: FormulaText) -> Formula | None:
        return None if (written := key.get(self.keys)) is None else formula_of(written)

    def formulas(self) -> Iterator[tuple[Param[Any], Formula]]:
        for key in _FORMULA_KEYS:
            written = key.get(self.keys)
            for one in [value for _, value in written] if isinstance(written, tuple) else [written]:
                if one is not None:
                    yield key, formula_of(one)

    @cached_property
    def verb(self) -> str:
        return verb_for(self.definition.name)

    @cached_property
    def rolls(self) -> bool:
        return any(key.given(self.keys) and key.get(self.keys) != "" for key in keys.ROLLS)

    @cached_property
    def is_on_self(self) -> bool:
        return self.has(keys.SELF) and not self.traits.takes_several

    @property
    def helps(self) -> bool:
        return self.has(keys.HEAL) or self.has(keys.TEMP)

    @cached_property
    def traits(self) -> OwnAction:
        own = {one.id: one.of(self.keys) for one in keys.TRAITS if one.given(self.keys)}
        helps = self.helps and not self.has(keys.DAMAGE)
        return OwnAction(self.definition.name, from_the_actor=self.has(keys.SELF), helps=helps, **own)

    @property
    def is_offered(self) -> bool:
        """Whether it is there to be chosen in a turn: it is neither a trigger nor hidden."""
        return not (self.has(keys.WHEN) or self.definition.is_hidden)

    @cached_property
    def traits_over_a_weapon(self) -> Mapping[str, Any]:
        given = {key: getattr(self.traits, key) for key in _OVER_A_WEAPON if key in self.keys.args}
        return {key: value for key, value in given.items() if value is not None}

    @cached_property
    def flags(self) -> tuple[Flag, ...]:
        words = map(flag_word, keys.FLAGS.get(self.keys, ()))
        return tuple(Flag(word, msg("a flag of this action"), for_players=True) for word in words)

    @cached_property
    def flag_ids(self) -> Mapping[str, str]:
        return {name_key(spelling): flag.id for flag in self.flags for spelling in flag.word.spellings}

    @cached_property
    def follow_ups(self) -> tuple[str, ...]:
        return tuple(filter(None, (keys.THEN.get(self.keys), keys.ELSE.get(self.keys))))

    @cached_property
    def depends_on_the_target(self) -> bool:
        """Whether its `if=` cannot be judged until it has a target."""
        names = formula.names if (formula := self.formula(keys.IF)) else ()
        return any(prefix_of(name, [keys.TARGET])[0] or name in ACTION_NAMES for name in names)

    @cached_property
    def own_condition(self) -> Formula | None:
        """Its `if=`, where that reads nothing but the actor's sheet."""
        formula = None if self.depends_on_the_target else self.formula(keys.IF)
        return formula if formula and self.flag_ids.keys().isdisjoint(formula.names) else None

    @cached_property
    def effect_reads(self) -> Reads:
        """What its roll and its outcomes read."""
        return self._reads_but_for(keys.IF, keys.COST, keys.SPENDS)

    @cached_property
    def plan_reads(self) -> Reads:
        """What all its formulas read."""
        return self._reads_but_for()

    def _reads_but_for(self, *left_out: Param[Any]) -> Reads:
        names = {name for key, formula in self.formulas() if key not in left_out for name in formula.names}
        parts = [prefix_of(name, [keys.TARGET]) for name in sorted(names)]
        return tuple(name for word, name in parts if not word), tuple(name for word, name in parts if word)

    @cached_property
    def reads_the_distance(self) -> bool:
        return self.reads(keys.DISTANCE)

    def reads(self, word: Word, *among: Param[Any]) -> bool:
        """Whether one of these keys, or else any, has this name in its formula, as the target's too."""
        ids = {key.id for key in among}
        return any(name in word.spellings and (not among or key in ids) for key, name in self._names)

    @cached_property
    def _names(self) -> frozenset[tuple[str, str]]:
        return frozenset(
            (key.id, prefix_of(name, [keys.TARGET])[1])
            for key, formula in self.formulas()
            for name in formula.names
        )


def formula_of(written: Written) -> Formula:
    return parse_formula(str(written))


class Recipes:
    """The actions of one sheet: its own, and those of the book whose names it has not taken."""

    def __init__(self, book: Definitions, own: tuple[Definition, ...]) -> None:
        self._book, self._own = book, Definitions(own)
        self._made: dict[int, Recipe] = {}
        self._found: dict[str, Recipe | None] = {}

    def find(self, name: str) -> Recipe | None:
        """A spelling of the book's action also means the sheet's own action of that name."""
        if name not in self._found:
            in_the_book = self._book.find(ACTION_KIND, name)
            found = self._own.find(ACTION_KIND, in_the_book.name if in_the_book else name) or in_the_book
            self._found[name] = self.of(found) if found else None
        return self._found[name]

    def named(self, name: str) -> Recipe:
        if recipe := self.find(name):
            return recipe
        raise self._unknown(name)

    def _unknown(self, name: str) -> Refusal:
        known = (one.name for one in (*self._own.items, *self._book.of_kind(ACTION_KIND)))
        return Refusal(with_advice(msg("There is no action “{typed}”.", typed=name), name, known))

    def of(self, definition: Definition, depth: int = 0) -> Recipe:
        if (recipe := self._made.get(id(definition))) is None:
            recipe = self._made[id(definition)] = Recipe(
                definition, Command("", self._all_keys(definition, depth))
            )
        return recipe

    def _all_keys(self, definition: Definition, depth: int) -> Mapping[str, Any]:
        own = definition.args
        if not (like := own.get(keys.LIKE.id)):
            return own
        if depth >= limits.DEFINITION_DEPTH:
            raise too_deep(definition.name)
        found = [source.find(ACTION_KIND, like) for source in (self._own, self._book)]
        # A sheet's own action may be like the book's of the same name.
        model = next((one for one in found if one and one is not definition), None)
        if model is None:
            raise too_deep(definition.name) if any(found) else self._unknown(like)
        lost = {*_NOT_INHERITED, *(key for group in _RIVALS if group & own.keys() for key in group)}
        return {**self.of(model, depth + 1).keys.without(*lost).args, **own}

    def reachable_from(self, recipe: Recipe) -> list[Recipe]:
        """It, and every action that it may lead to."""
        found = [recipe]
        for one in found:
            found += [more for name in one.follow_ups if (more := self.named(name)) not in found]
            # Only a damaged save has so many, and going through them at each follow-up would never end.
            if len(found) > limits.FOLLOW_UPS + 1:
                raise Refusal(msg("An action can lead to at most {limit} others.", limit=limits.FOLLOW_UPS))
        return found

    def harms(self, recipe: Recipe) -> bool:
        """Whether it, or an action that it may lead to, deals damage to someone else."""
        return any(one.has(keys.DAMAGE) and not one.is_on_self for one in self.reachable_from(recipe))

    @cached_property
    def all(self) -> list[Recipe]:
        """Those of a damaged save that cannot be made are left out."""
        definitions = {one.key: one for one in (*self._book.of_kind(ACTION_KIND), *self._own.items)}
        recipes = []
        for definition in definitions.values():
            try:
                recipes.append(self.of(definition))
            except Refusal:
                continue
        return recipes

    @cached_property
    def triggers(self) -> Mapping[str, list[Recipe]]:
        """By the moment that sets them off."""
        found: dict[str, list[Recipe]] = {}
        for recipe in self.all:
            if (moment := keys.WHEN.get(recipe.keys)) and not recipe.definition.is_hidden:
                found.setdefault(moment, []).append(recipe)
        return found


def too_deep(name: str) -> Refusal:
    problem = msg("“{name}” goes in a circle, or through more than {limit} other definitions.")
    return Refusal(problem.fill(name=name, limit=limits.DEFINITION_DEPTH))


recipes_from = lru_cache(maxsize=512)(Recipes)
_OF_SHEETS = Memo[Recipes]()


def recipes_of(state: State, who: Combatant | None = None) -> Recipes:
    if who is None or not state.own_actions.items:
        return recipes_from(state.definitions, ())
    if known := _OF_SHEETS.get(key := (state.definitions, id(who.entries))):
        return known[0]
    return _OF_SHEETS.keep(key, recipes_from(state.definitions, own_definitions(who)), who)
