"""Checks definitions as a whole, so that in play a formula can fail only by a division by zero or a limit."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import Any

from rules import limits
from rules.core.commands.gear import check_traits
from rules.core.commands.roster import ADD
from rules.core.commands.sheet import SET
from rules.core.definitions import keys
from rules.core.definitions.recipes import ACTION_NAMES, Recipe, Recipes, formula_of, recipes_of, too_deep
from rules.core.definitions.rows import USUAL_OPTIONS
from rules.core.mechanics import values
from rules.core.mechanics.conditions import condition_named, field_named, type_named
from rules.core.mechanics.values import FORMULA, prefix_of, sheet_names
from rules.core.model import moments
from rules.core.model.abilities import own_definitions
from rules.core.model.combatant import Combatant
from rules.core.model.definitions import ACTION_KIND, CONDITION_KIND, FIELD_KIND, POOL_KIND, Definition
from rules.core.model.state import State
from rules.core.protocol.keys import HEALTH
from rules.core.protocol.system import system_of
from rules.core.syntax.formulas import FormulaText
from rules.core.syntax.param import Param
from rules.core.syntax.suggestions import nearest, one_letter_apart, with_advice
from rules.dice.formula import KEYWORDS, Formula, name_key
from rules.dice.notation import POOL
from rules.text import Refusal, Text, Word, captioned, listing, msg

_NAME = re.compile(r"[^\W\d][\w -]*")
_LABELLED = (values.SKILL, values.HAS, values.ITEM)
_RESERVED = KEYWORDS | {
    name_key(spelling)
    for word in (*values.FIGURES, *_LABELLED, keys.TARGET, *keys.ACTION_NAMES)
    for spelling in word.spellings
}
# Each key, and those of which it needs one.
_NEEDS: Mapping[Param[Any], tuple[Param[Any], ...]] = {
    keys.ATTACK: (keys.AGAINST,),
    keys.SAVE: (keys.AGAINST,),
    keys.ATTRIBUTE: (keys.SKILL,),
    keys.UNDER: (keys.ATTACK, keys.SAVE),
    keys.ASK: (keys.WHEN,),
    **dict.fromkeys((keys.AGAINST, keys.SURE, keys.FUMBLE, keys.ELSE), keys.ROLLS),
    **dict.fromkeys(
        (keys.CRITICAL, keys.DAMAGE_TYPE, *(one for one in keys.TRAITS if one.id == "half")), (keys.DAMAGE,)
    ),
}


class BadDefinition(Refusal):
    """A mistake in the rules. `key` is that of the definition that has it, or a house rule's id."""

    def __init__(self, key: str, name: Text, cause: Text) -> None:
        super().__init__(cause)
        self.key, self.name = key, name


@contextmanager
def _about(key: str, *place: Text) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise BadDefinition(key, place[0], captioned(*place, refusal.cause)) from None


def check_rules(state: State) -> None:
    """Raise `BadDefinition` for the first mistake in any definition, house rule or sheet's own action."""
    limits.check_definitions(len(state.definitions.items))
    _check_names(state)
    for one in state.definitions.items:
        with _about(one.key, one.word.in_prose):
            if one.kind in (FIELD_KIND.id, POOL_KIND.id):
                _check_formula(state, formula_of(one.args.get(FORMULA, 0)))
            elif one.kind == CONDITION_KIND.id:
                condition_named(state, one.name)
            elif one.kind == ACTION_KIND.id:
                _check_action(state, recipes_of(state), one)
    _check_depth_of_fields(state)
    for name, rule in system_of(state).house_rules.items():
        if isinstance(rule.param, FormulaText) and isinstance(written := state.rules[name], str):
            with _about(name, rule.param.word):
                _check_formula(state, formula_of(written), _keys_of(rule.names))
                if rule.param.id == HEALTH.param.id:
                    _check_health(state, formula_of(written))
    for who in {own_definitions(who): who for who in state.combatants.values()}.values():
        check_own_actions(state, who)


def check_own_actions(state: State, who: Combatant) -> None:
    for one in own_definitions(who):
        with _about(one.key, captioned(who.name, one.word.in_prose)):
            _check_spellings(one, ())
            _check_action(state, recipes_of(state, who), one)


def _keys_of(words: Iterable[Word]) -> set[str]:
    return {name_key(spelling) for word in words for spelling in word.spellings}


def _check_names(state: State) -> None:
    """Refuse a name that is malformed or taken. Fields and pools share names, as formulas read both."""
    system, defined = system_of(state), {one.name for one in state.definitions.of_kind(FIELD_KIND)}
    own = {id(one.param) for one in system.fields if one.formula is not None}
    options = [one for one in system.actions[ADD.id].params if id(one) not in own]
    options += [one for one in system.actions[SET.id].params if one.id not in defined]
    taken = {FIELD_KIND.id: _RESERVED | _keys_of((*(one.word for one in options), *system.figures))}
    for one in state.definitions.items:
        kind = FIELD_KIND.id if one.kind == POOL_KIND.id else one.kind
        among = taken.get(kind, frozenset())
        with _about(one.key, one.word.in_prose):
            _check_spellings(one, among)
        taken[kind] = among | _keys_of([one.word])


def _check_spellings(definition: Definition, taken: Collection[str]) -> None:
    for spelling in definition.spellings:
        if not _NAME.fullmatch(spelling):
            problem = msg(
                "“{name}” will not do as a name. Begin with a letter, and use letters, digits and hyphens."
            )
            raise Refusal(problem.fill(name=spelling))
        if name_key(spelling) in taken or POOL.fullmatch(name_key(spelling)):
            raise Refusal(msg("The name “{name}” is taken.", name=spelling))


def _check_formula(
    state: State, formula: Formula, also: Collection[str] = (), *, has_target: bool = False
) -> None:
    known = sheet_names(state)
    for name in formula.names:
        whose, own = prefix_of(name, [keys.TARGET] if has_target else [])
        labelled, label = prefix_of(own, _LABELLED)
        if labelled is values.SKILL and system_of(state).hooks.skills is None:
            raise Refusal(msg("These rules have no skills. Use attack= and a field."))
        if not (own in known or (labelled and "." not in label) or (not whose and own in also)):
            problem = msg(
                "The formula “{text}” has an unknown name, “{typed}”.", text=formula.text, typed=name
            )
            lead = name.removesuffix(own)
            close = nearest(own, known if whose else [*known, *also])
            meant = [lead + close] if close else []
            raise Refusal(with_advice(problem, name, meant, msg("“define field” makes one.")))


def _check_health(state: State, formula: Formula) -> None:
    """Refuse a formula of maximum hit points that reads anything but a sheet's numbers."""
    figures = _keys_of(system_of(state).figures)
    for name in formula.names:
        if name not in figures and not (name in sheet_names(state) and sheet_names(state)[name].field):
            raise Refusal(msg("It can read only fields, and “{typed}” is none.", typed=name))


def _check_depth_of_fields(state: State) -> None:
    names = sheet_names(state)
    numbers = [one for one in state.definitions.items if one.kind in (FIELD_KIND.id, POOL_KIND.id)]
    formulas = {one.name: formula_of(one.args.get(FORMULA, 0)) for one in numbers}

    def needed_by(name: str) -> list[str]:
        read = (names[one].word.id for one in formulas[name].names if one in names)
        return [one for one in read if one in formulas]

    depth = _depth_by(needed_by)
    for one in numbers:
        with _about(one.key, one.word.in_prose):
            depth(one.name, 0)


def _depth_by(leads_to: Callable[[str], list[str]]) -> Callable[[str, int], int]:
    """Make a function that counts the ways on from a name, and refuses a circle or too long a way."""

    @cache
    def ways(name: str, depth: int) -> int:
        if depth > limits.DEFINITION_DEPTH:
            raise too_deep(name)
        return 1 + sum(ways(one, depth + 1) for one in leads_to(name))

    return ways


def _check_action(state: State, recipes: Recipes, definition: Definition) -> None:
    recipe, system = recipes.of(definition), system_of(state)
    ways = _depth_by(lambda name: list(recipes.named(name).follow_ups))
    if sum(ways(name, 1) for name in recipe.follow_ups) > limits.FOLLOW_UPS:
        raise Refusal(msg("An action can lead to at most {limit} others.", limit=limits.FOLLOW_UPS))
    _check_flags(state, recipe)
    for key, formula in recipe.formulas():
        with _about("", key.word):
            _check_formula(state, formula, {*ACTION_NAMES, *recipe.flag_ids}, has_target=True)
            weapon = _keys_of([keys.WEAPON_DICE]).intersection(formula.names)
            if formula.numeric_names & weapon or (
                not _takes_dice(key, recipe) and (weapon or formula.has_dice)
            ):
                raise Refusal(
                    msg("“{key}” needs a number, and “{typed}” has dice.", key=key.word, typed=formula.text)
                )
    for pairs in (keys.SPENDS, keys.GAINS, keys.SETS):
        for name, _ in pairs.get(recipe.keys, ()):
            _check_counter(state, name)
    if recipe.has(keys.SKILL) and system.hooks.skill_check is None:
        raise Refusal(msg("These rules have no skills. Use attack= and a field."))
    if recipe.has(keys.COST) and system.hooks.skill_check is None:
        raise Refusal(msg("These rules have no costs. Use spends= and a pool."))
    if attribute := keys.ATTRIBUTE.get(recipe.keys):
        field_named(state, attribute)
    if kind := keys.DAMAGE_TYPE.get(recipe.keys):
        type_named(state, kind)
    # A hidden action may leave the rest to those that are like it, or that lead to it.
    if not definition.is_hidden:
        _check_completeness(recipe)


def _takes_dice(key: Param[Any], recipe: Recipe) -> bool:
    is_a_difficulty = key is keys.AGAINST and recipe.has(keys.SKILL)
    return isinstance(key, FormulaText) and key.takes_dice and not is_a_difficulty


def _check_flags(state: State, recipe: Recipe) -> None:
    system = system_of(state)
    options = (*system.acting, *system.skill_options, *USUAL_OPTIONS)
    taken = {*_RESERVED, *sheet_names(state), *_keys_of(one.word for one in options)}
    for flag in recipe.flags:
        _check_spellings(Definition("", flag.id, {keys.ALSO.id: flag.word.aliases}), taken)


def _check_counter(state: State, name: str) -> None:
    """Refuse a misspelt pool or a field in `spends=` and the like. Any other name may be an item's."""
    if state.definitions.find(POOL_KIND, name) is None:
        for spelling in _keys_of(state.definitions.words(POOL_KIND)):
            if one_letter_apart(name_key(name), spelling) and not name[-1].isdigit():
                raise Refusal(with_advice(msg("There is no pool “{typed}”.", typed=name), name, [spelling]))
        if (known := sheet_names(state).get(name_key(name))) and not known.pool:
            raise Refusal(msg("“{typed}” is not a pool or an item. “define pool” makes one.", typed=name))


def _check_completeness(recipe: Recipe) -> None:
    """Refuse an action that lacks a key which its other keys need."""
    for key, needed in _NEEDS.items():
        is_its_own = key.id in recipe.definition.args and recipe.has(key)
        if is_its_own and not any(one.given(recipe.keys) for one in needed):
            others = listing((one.word for one in needed), " / ")
            raise Refusal(msg("“{one}” does nothing without “{other}”.", one=key.word, other=others))
    if recipe.rolls and not recipe.has(keys.SKILL) and not keys.AGAINST.given(recipe.keys):
        raise Refusal(msg("Say with against= what the roll must beat."))
    if (recipe.reads(keys.WEAPON_DICE) or recipe.reads(keys.WEAPON_BONUS)) and not recipe.has(keys.WEAPON):
        raise Refusal(msg("Its formulas read a weapon. Add weapon=melee, weapon=ranged or weapon=any."))
    is_picked = recipe.has(keys.ASK) or recipe.has(keys.SELF)
    if keys.WHEN.holds(recipe.keys, moments.OTHER_TURN) and not is_picked:
        raise Refusal(msg("After another's turn it has no target. Add “ask” or “self”."))
    if not recipe.has(keys.WEAPON):
        check_traits(recipe.traits)


def users_of(state: State, definition: Definition) -> list[Text]:
    """Name the definitions and the gear that use a definition in ways that `check_rules` cannot see."""
    lists = {
        CONDITION_KIND.id: ("gives", "leaves", "lifts", "sustained"),
        "type": ("type", "resists", "immune", "weak"),
        POOL_KIND.id: ("spends", "gains", "sets"),
    }.get(definition.kind, ())
    spellings = _keys_of([definition.word])
    own = (one for who in state.combatants.values() for one in own_definitions(who))

    def names_in(value: Any) -> Iterator[str]:
        for item in value if isinstance(value, tuple) else [value]:
            yield name_key(item[0] if isinstance(item, tuple) else item)

    def uses_it(one: Definition) -> bool:
        if any(name in spellings for key in lists if key in one.args for name in names_in(one.args[key])):
            return True
        formulas = re.findall(r"\b(?:has|есть)\.(\w+)", str(list(one.args.values())))
        return definition.kind == CONDITION_KIND.id and not spellings.isdisjoint(map(name_key, formulas))

    users = (one for one in (*state.definitions.items, *own) if one is not definition and uses_it(one))
    gear = ((who, one) for who in state.combatants.values() for one in who.entries if one.needs(definition))
    return [*(one.word.in_prose for one in users), *(f"{one.label} ({who.name})" for who, one in gear)]
