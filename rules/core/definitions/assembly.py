"""Making the system of an encounter from a package's Python and the encounter's definitions."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial

from attrs import evolve

from rules import limits
from rules.core.commands import moving
from rules.core.commands.table import usual_rows
from rules.core.definitions import defining, keys, triggers
from rules.core.definitions.checking import check_own_actions, check_rules
from rules.core.definitions.recipes import Recipe, Recipes, recipes_from
from rules.core.definitions.rows import action_row
from rules.core.definitions.views import with_definitions
from rules.core.definitions.wording import formula_text
from rules.core.mechanics.values import FORMULA, SheetValues
from rules.core.model.abilities import OwnAction
from rules.core.model.combatant import Combatant
from rules.core.model.definitions import (
    CONDITION_KIND,
    FIELD_KIND,
    POOL_KIND,
    TYPE_KIND,
    Definition,
    Definitions,
)
from rules.core.model.entries import MOVE
from rules.core.model.labels import POOL_LABEL
from rules.core.model.state import State
from rules.core.protocol.action import Action
from rules.core.protocol.keys import IN_METRES, Field, Track
from rules.core.protocol.system import METRES, ActionTable, System, Vocabulary
from rules.core.syntax.numbers import Amount
from rules.dice.formula import name_key
from rules.text import Refusal, Text, Word, msg

# The verbs of the session, which a defined action's name cannot stand for by itself either.
_OTHER_VERBS = (
    "export odds distance undo redo goto branches switch amend drop insert do define help quit exit q "
    "экспорт шансы расстояние отмена отменить повтор вернуть перейти ветки ветка переключить исправить "
    "выбросить вставить сделать определить завести помощь справка выход"
)
_REASONS: Mapping[str, Text] = {
    keys.WEAPON_BONUS.id: msg("weapon"),
    keys.DISTANCE.id: keys.DISTANCE,
    keys.FACE.id: keys.FACE,
    keys.DEALT.id: keys.DEALT,
}


def assemble(base: System, definitions: Definitions, own_actions: Definitions, unit: object) -> System:
    pools, recipes = definitions.of_kind(POOL_KIND), _recipes_by_verb(definitions, own_actions)
    every_recipe = [one for same in recipes.values() for one in same]
    has_triggers = any(one.has(keys.WHEN) for one in every_recipe)
    hooks = evolve(
        base.hooks,
        check_rules=_check,
        react=triggers.react if has_triggers else base.hooks.react,
    )
    system = evolve(
        base,
        vocabulary=_vocabulary(base.vocabulary, definitions),
        hooks=hooks,
        scale=METRES if unit == IN_METRES.id else base.scale,
        fields=(*base.fields, *(_field(base, definitions, one) for one in definitions.of_kind(FIELD_KIND))),
        lasting_tracks=(*base.lasting_tracks, *map(_spent_track, pools)),
        entry_kinds=(*base.entry_kinds, OwnAction),
        # A system that has no attacks of its own has nothing to play until an action harms.
        tactic=base.tactic
        if base.hooks.skill_check or any(one.has(keys.DAMAGE) for one in every_recipe)
        else None,
    )
    own: list[Action] = [*base.rows, defining.OWN_ACTION]
    spellings = {name_key(one) for one in moving.MOVE_VERB.spellings}
    move = next((one for one in pools if spellings & set(map(name_key, one.spellings))), None)
    if move and not any(MOVE.id in row.kinds for row in base.rows):
        system = _moving_by(system, move)
        own.append(moving.move_row(system.scale, partial(_left, move), partial(_size, move), move.name))
    rows = [*usual_rows(system, base.vocabulary, own), *defining.rows(base.house_rules, base.defining_rows)]
    taken = frozenset(
        (*_OTHER_VERBS.split(), *(one.casefold() for row in rows for one in row.word.spellings))
    )
    rows += [action_row(same, system, taken) for same in recipes.values()]
    return evolve(
        system, actions=ActionTable({row.id: row for row in rows}), views=with_definitions(system.views)
    )


def _recipes_by_verb(definitions: Definitions, own_actions: Definitions) -> dict[str, list[Recipe]]:
    """The book's action of each name, and then every sheet's own."""
    found: dict[str, list[Recipe]] = {}
    for recipe in (*recipes_from(definitions, ()).all, *_own_recipes(definitions, own_actions.items)):
        found.setdefault(recipe.verb, []).append(recipe)
    return found


def _own_recipes(definitions: Definitions, own: Sequence[Definition]) -> Iterator[Recipe]:
    recipes = Recipes(definitions, tuple(own))
    for definition in own:
        # The book may have lost what a sheet that has since left was like.
        with suppress(Refusal):
            yield recipes.of(definition)


def _check(state: State, who: Combatant | None) -> None:
    check_own_actions(state, who) if who else check_rules(state)


def _vocabulary(base: Vocabulary, definitions: Definitions) -> Vocabulary:
    numbers = (*definitions.words(FIELD_KIND), *definitions.words(POOL_KIND))
    return evolve(
        base,
        conditions=(*definitions.words(CONDITION_KIND), *base.conditions),
        damage_types=(*base.damage_types, *definitions.words(TYPE_KIND)),
        reasons={**_REASONS, **base.reasons, **{word.id: word.in_prose for word in numbers}},
    )


def _field(base: System, definitions: Definitions, definition: Definition) -> Field:
    formula = str(definition.args.get(FORMULA, 0))
    hint = msg("{formula} unless told", formula=formula_text(base, definitions, formula))
    return Field(definition.word, hint, low=-limits.NUMBER, formula=formula, hidden=definition.is_hidden)


def _spent_track(pool: Definition) -> Track[int]:
    word = Word(f"{pool.name}-spent", f"потрачено-{pool.word.russian}", english=f"{pool.word.english}-spent")
    param = Amount(word, msg("how much of that pool is spent"), -limits.NUMBER, rare=True)
    return Track(POOL_LABEL.of(pool.name), int, param)


def _left(pool: Definition, state: State, who: Combatant) -> int:
    return SheetValues(state, who).pool_left(pool)


def _size(pool: Definition, state: State, who: Combatant) -> int:
    return SheetValues(state, who).pool_size(pool)


def _moving_by(system: System, pool: Definition) -> System:
    def movement(state: State, who: Combatant) -> int:
        return 0 if who.down or who.out or who.forbidding(MOVE.id) else _left(pool, state, who)

    hooks = evolve(system.hooks, ways_to_close_in=moving.ways_to_close_in)
    return evolve(system, hooks=hooks, views=evolve(system.views, movement=movement))
