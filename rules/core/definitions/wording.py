"""Formulas and definitions in the reader's language, whichever one they were written in."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

from rules.core.definitions import keys
from rules.core.definitions.recipes import flag_word, recipes_from
from rules.core.mechanics import values
from rules.core.model.definitions import (
    ACTION_KIND,
    CONDITION_KIND,
    FIELD_KIND,
    POOL_KIND,
    Definition,
    Definitions,
)
from rules.core.model.state import State
from rules.core.protocol.action import Action
from rules.core.protocol.sheet import capitalised
from rules.core.protocol.system import System, system_of
from rules.core.syntax.formulas import FormulaText, NamedFormulas, Written
from rules.core.syntax.param import Param, Signature
from rules.core.syntax.words import Flag, Listed, Names, Reference
from rules.dice.formula import KEYWORD_WORDS, name_key
from rules.dice.notation import POOL
from rules.text import Text, Word, bracketed, captioned, dice_text, dotted, listing, spaced, word_for

Glossary = Mapping[str, Word]


def in_a_formula(word: Word) -> Word:
    """Spell a word as a formula does, with `_` for its spaces and hyphens."""
    english, russian, *aliases = (
        re.sub("[ -]", "_", one) for one in (word.spelt("en"), word.russian, *word.aliases)
    )
    return Word(english, russian, tuple(aliases))


@lru_cache(maxsize=64)
def glossary(system: System, definitions: Definitions) -> Glossary:
    """Every word that a formula or a key may name, by each of its spellings."""
    words = (
        *system.vocabulary.skills,
        *system.vocabulary.conditions,
        *(one.word for one in definitions.items),
        *(flag.word for recipe in recipes_from(definitions, ()).all for flag in recipe.flags),
        *(name for rule in system.house_rules.values() for name in rule.names),
        *(one.word for one in system.fields),
        *definitions.words(FIELD_KIND),
        *definitions.words(POOL_KIND),
        *system.figures,
        *values.FIGURES,
        *(values.SKILL, values.HAS, values.ITEM, keys.TARGET, *keys.ACTION_NAMES, *KEYWORD_WORDS),
    )
    return {name_key(spelling): word for word in words for spelling in word.spellings}


def formula_text(system: System, definitions: Definitions, written: Written) -> Text:
    """Write a formula with its names and dice as the reader would type them."""
    known = glossary(system, definitions)

    def name(typed: str) -> Text:
        if POOL.fullmatch(typed):
            return dice_text(typed)
        whose, own = values.prefix_of(typed, [keys.TARGET])
        kind, label = values.prefix_of(own, (values.SKILL, values.HAS, values.ITEM))
        word = known.get(name_key(label))
        if kind is values.HAS and (condition := definitions.find(CONDITION_KIND, label)):
            word = condition.word
        elif kind:
            among = system.vocabulary.skills if kind is values.SKILL else system.vocabulary.conditions
            word = word if word in among and kind is not values.ITEM else None
        return listing([whose or "", kind or "", in_a_formula(word) if word else label], ".")

    pieces = re.split(r"([\w.]+)", str(written))
    return listing((name(piece) if index % 2 else piece for index, piece in enumerate(pieces)), "")


def formula_in(state: State, written: Written) -> Text:
    return formula_text(system_of(state), state.definitions, written)


def name_in(state: State, param: Param[Any], name: str, own: Sequence[Definition] = ()) -> Word | str:
    """Find the word for what a key refers to, or keep the name as typed. `own` are a sheet's actions."""
    system = system_of(state)
    among: Iterable[Word] = (*state.definitions.words(POOL_KIND), *(one.word for one in system.fields))
    if param.id == keys.SKILL.id:
        among = system.vocabulary.skills
    elif isinstance(param, Reference) and param.id != keys.ATTRIBUTE.id:
        among = (*(one.word for one in own), *state.definitions.words(ACTION_KIND))
    return next((word for word in among if name_key(name) in map(name_key, word.spellings)), name)


def defining_row(state: State, kind: str) -> Action:
    return system_of(state).actions[f"define {kind}"]


def summary_of(state: State, definition: Definition, own: Sequence[Definition] = ()) -> Text:
    """Tell a definition's keys in a line, under the titles that its form gives them."""
    return dotted(*_parts(state, definition, own))


def _parts(state: State, definition: Definition, own: Sequence[Definition]) -> Iterator[Text]:
    for param in defining_row(state, definition.kind).params:
        if param.id in definition.args and param.id != keys.ALSO.id:
            title, value = param.title or capitalised(param.word), definition.args[param.id]
            if isinstance(param, Flag):
                yield title
            else:
                told = value_in(state, param, value, own) or "—"
                yield captioned("" if param.positional else title, told)


def value_in(state: State, param: Param[Any], value: Any, own: Sequence[Definition] = ()) -> Text:
    """Write the value of a key or of a house rule for reading."""
    if isinstance(param, FormulaText) and isinstance(value, str):
        return formula_in(state, value)
    if isinstance(param, NamedFormulas):
        return listing(
            spaced(_in_prose(name_in(state, param, name)), _amount_in(state, amount))
            for name, amount in value
        )
    if isinstance(value, tuple):
        return listing(value_in(state, param, one) for one in value)
    if isinstance(param, Names):
        return flag_word(value).in_prose
    if isinstance(param, Listed):
        return word_for(value, param.words(state))
    if isinstance(param, Reference):
        return _in_prose(name_in(state, param, value, own))
    return dice_text(value) if POOL.match(str(value)) else str(value)


def _amount_in(state: State, amount: Written) -> Text:
    return amount if isinstance(amount, int) else bracketed(formula_in(state, amount))


def _in_prose(name: Word | str) -> Text:
    return name.in_prose if isinstance(name, Word) else name


def about_the_action(state: State, row: Signature) -> Text:
    """Tell the keys of the book's action that a row stands for. It is empty for any other row."""
    word = row.defined if isinstance(row, Action) else None
    definition = state.definitions.find(ACTION_KIND, word.id) if word else None
    return summary_of(state, definition) if definition else ""
