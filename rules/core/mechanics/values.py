"""What the names in a formula stand for on a sheet: its fields, pools, skills, conditions and items."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from contextlib import suppress
from functools import lru_cache, partial
from math import floor
from typing import Any, NamedTuple

from attrs import evolve

from rules import limits
from rules.core.model.apply import as_its_turn_began
from rules.core.model.combatant import Combatant
from rules.core.model.definitions import CONDITION_KIND, POOL_KIND, Definition, Definitions
from rules.core.model.entries import Item
from rules.core.model.labels import POOL_LABEL
from rules.core.model.memo import Memo
from rules.core.model.state import State
from rules.core.protocol.keys import HEALTH, Field, HouseRule
from rules.core.protocol.system import System, system_of
from rules.core.syntax.formulas import FormulaText
from rules.dice.formula import Exact, Formula, FormulaError, Value, as_dice, exact, name_key, parse_formula
from rules.dice.notation import Dice
from rules.text import Refusal, Text, Word, captioned, msg

HP = Word("hp", "хп", ("оз",))
MAX_HP = Word("max_hp", "макс_хп", ("макс_оз",))
IN_PARTY = Word("party", "партия")
ROUND = Word("round", "раунд")
# Each of these is followed by a point and a label.
SKILL, HAS, ITEM = Word("skill", "навык"), Word("has", "есть"), Word("item", "предмет")
# The argument of a field's or a pool's definition that has its formula.
FORMULA = "formula"


class SheetName(NamedTuple):
    """A name that a formula can read of a combatant."""

    word: Word
    value: Callable[["SheetValues"], int]
    # The field or the pool that it is, if it is one.
    field: Field | None = None
    pool: Definition | None = None


class SheetValues(dict[str, Value]):
    """One combatant's values by name, each worked out once and only if it is asked for."""

    __slots__ = ("_names", "problems", "state", "who")

    def __init__(self, state: State, who: Combatant) -> None:
        self.state, self.who, self._names = state, who, sheet_names(state)
        # The fields and pools whose formulas could not be worked out, and which count as 0.
        self.problems: list[Text] = []

    def __missing__(self, name: str) -> int:
        # Only a damaged save has a circle of fields, and this ends it.
        self[name] = 0
        if known := self._names.get(name):
            value = known.value(self)
        elif labelled := _labelled_name(name):
            value = labelled[0](self.state, self.who, labelled[1])
        else:
            del self[name]
            raise FormulaError(msg("There is no “{typed}”.", typed=name))
        self[name] = value
        return value

    def number(self, word: Word) -> int:
        """Return the value of a field or a pool."""
        value = self[name_key(word.id)]
        assert isinstance(value, int)
        return value

    def whole(self, word: Word, formula: object) -> int:
        """Work out a field's or a pool's formula. One that fails is 0, so that a fight never stalls."""
        if type(formula) is int:
            return formula
        try:
            return parse_formula(str(formula)).whole(self.__getitem__)
        except (Refusal, RecursionError) as error:
            self.problems.append(captioned(word.in_prose, getattr(error, "cause", "")))
            return 0

    def field(self, field: Field) -> int:
        if field.formula is None or field.id in self.who.fields:
            return field.of(self.who)
        added = [more for one in self.who.conditions for name, more in one.adds if name == field.id]
        return self.whole(field.word, field.formula) + sum(added)

    def pool_size(self, pool: Definition) -> int:
        who = as_its_turn_began(self.state, self.who)
        values = self if who is self.who else SheetValues(self.state, who)
        return max(0, values.whole(pool.word, pool.args.get(FORMULA, 0)))

    def pool_left(self, pool: Definition) -> int:
        return max(0, self.pool_size(pool) - int(self.who.tracks.get(POOL_LABEL.of(pool.name), 0)))


def sheet_names(state: State) -> Mapping[str, SheetName]:
    """Map each name that a formula can read, in every spelling that `name_key` gives, to its meaning."""
    return _sheet_names(system_of(state), state.definitions)


@lru_cache(maxsize=64)
def _sheet_names(system: System, definitions: Definitions) -> Mapping[str, SheetName]:
    def of_a_field(field: Field) -> SheetName:
        return SheetName(field.word, lambda values: values.field(field), field=field)

    def of_a_pool(pool: Definition) -> SheetName:
        return SheetName(pool.word, lambda values: values.pool_left(pool), pool=pool)

    def of_a_figure(word: Word, figure: Callable[[State, Combatant], int]) -> SheetName:
        return SheetName(word, lambda values: figure(values.state, values.who))

    names = (
        *map(of_a_field, system.fields),
        *map(of_a_pool, definitions.of_kind(POOL_KIND)),
        *(of_a_figure(word, figure) for word, figure in {**system.figures, **FIGURES}.items()),
    )
    return {name_key(spelling): name for name in names for spelling in name.word.spellings}


FIGURES: Mapping[Word, Callable[[State, Combatant], int]] = {
    HP: lambda state, who: who.hp,
    MAX_HP: lambda state, who: who.max_hp,
    IN_PARTY: lambda state, who: int(who.in_party),
    ROUND: lambda state, who: state.fight.round,
}


def _spellings(label: str, words: Iterable[Word]) -> set[str]:
    """Every way to write a label, as `name_key` has them."""
    keys = ({name_key(one) for one in word.spellings} for word in words)
    return next((found for found in keys if label in found), {label})


def _skill_level(state: State, who: Combatant, label: str) -> int:
    system = system_of(state)
    wanted, skills = _spellings(label, system.vocabulary.skills), system.hooks.skills
    return next(
        (level for name, level in (skills(who) if skills else {}).items() if name_key(name) in wanted), 0
    )


def _has(state: State, who: Combatant, label: str) -> int:
    if not who.conditions:
        return 0
    defined = state.definitions.find(CONDITION_KIND, label)
    wanted = (
        {name_key(defined.name)} if defined else _spellings(label, system_of(state).vocabulary.conditions)
    )
    return int(any(name_key(one.label) in wanted for one in who.conditions))


def item_named(who: Combatant, label: str) -> Item | None:
    wanted = name_key(label)
    return next((item for item in who.every(Item) if name_key(item.label) == wanted), None)


def _items_left(state: State, who: Combatant, label: str) -> int:
    return item.left if (item := item_named(who, label)) else 0


_LabelledValue = Callable[[State, Combatant, str], int]
_LABELLED: Mapping[Word, _LabelledValue] = {SKILL: _skill_level, HAS: _has, ITEM: _items_left}


def prefix_of(name: str, words: Iterable[Word]) -> tuple[Word | None, str]:
    """Which of these words a name begins with, before a point, and the rest of it."""
    head, _, rest = name.partition(".")
    word = next((word for word in words if rest and head in word.spellings), None)
    return word, rest if word else name


@lru_cache(maxsize=4096)
def _labelled_name(name: str) -> tuple[_LabelledValue, str] | None:
    word, label = prefix_of(name, _LABELLED)
    return (_LABELLED[word], label) if word and "." not in label else None


_Reading = Callable[[State, Combatant], Hashable]


class SheetKey:
    """Gives a key that is the same for as long as some names keep their values on a sheet.

    It has the `id` of the sheet's fields, so whoever keeps a key has to keep the sheet too."""

    def __init__(self, system: System, definitions: Definitions, names: Iterable[str]) -> None:
        known, read = _sheet_names(system, definitions), list(names)
        # Fields follow from the sheet and its conditions, and from whatever else their formulas read.
        self.changing: dict[str, _Reading] = {}
        for name in read:
            meaning = known.get(name)
            if meaning and meaning.field:
                with suppress(Refusal):
                    followed = parse_formula(meaning.field.formula or "0").names
                    read += [one for one in followed if one not in read]
            elif meaning and meaning.word is IN_PARTY:
                continue
            elif meaning and meaning.word in FIGURES:
                self.changing[name] = FIGURES[meaning.word]
            elif meaning or prefix_of(name, [SKILL, ITEM])[0]:
                self.changing[name] = partial(_value_named, name)

    def of(self, state: State, who: Combatant) -> Hashable:
        now = tuple([reading(state, who) for reading in self.changing.values()]) if self.changing else ()
        return self, id(who.fields), who.conditions, who.side, now


def _value_named(name: str, state: State, who: Combatant) -> Value:
    return SheetValues(state, who)[name]


sheet_key = lru_cache(maxsize=4096)(SheetKey)
_VALUES = Memo[Value]()


def sheet_value(
    state: State, who: Combatant, formula: Formula, words: tuple[Word, ...] = (), more: tuple[Exact, ...] = ()
) -> Value:
    """What a formula comes to on a sheet. It may also read `words`, whose values are `more`."""
    key = (
        formula,
        sheet_key(system_of(state), state.definitions, formula.names).of(state, who),
        id(words),
        more,
    )
    if known := _VALUES.get(key):
        return known[0]
    values = SheetValues(state, who)
    for word, value in zip(words, more, strict=True):
        values.update(dict.fromkeys(map(name_key, word.spellings), value))
    return _VALUES.keep(key, formula.value(values.__getitem__), (who, words))


def can_hold(state: State, who: Combatant, formula: Formula) -> bool:
    """Whether a formula holds, or may come to while someone's fields, conditions and side stay the same."""
    values = SheetValues(state, who)
    changing = sheet_key(system_of(state), state.definitions, formula.names).changing
    try:
        return bool(formula.exact(values.__getitem__)) or not values.keys().isdisjoint(changing)
    except Refusal:
        return True


def rule_value(state: State, rule: HouseRule[Any], who: Combatant | None = None, *more: Exact) -> Exact:
    """What a house rule's formula comes to for someone. One that fails is 0, as a field is."""
    try:
        return required_value(state, rule, who, *more)
    except Refusal:
        return 0


def required_value(state: State, rule: HouseRule[Any], who: Combatant | None, *more: Exact) -> Exact:
    """The same, but one that fails is refused. `more` are the values of the rule's own names."""
    written = rule.of(state)
    if type(written) is int:
        return written
    try:
        sheet = who or blank_sheet(state, {})
        return exact(sheet_value(state, sheet, parse_formula(written), rule.names, more))
    except Refusal as refusal:
        raise FormulaError(captioned(rule.param.word.in_prose, refusal.cause)) from None


def whole_rule(state: State, rule: HouseRule[Any], who: Combatant | None = None, *more: Exact) -> int:
    return floor(rule_value(state, rule, who, *more))


def rule_count(state: State, rule: HouseRule[Any], who: Combatant | None = None, *more: Exact) -> int:
    """The same, for a length or an amount, which is never below 0."""
    return min(limits.NUMBER, max(0, whole_rule(state, rule, who, *more)))


def as_written(who: Combatant) -> Combatant:
    """The sheet without what conditions add, which is what the rules of creation judge."""
    return evolve(who, conditions=()) if who.conditions else who


def rule_dice(state: State, rule: HouseRule[Any], who: Combatant) -> Dice:
    try:
        return as_dice(sheet_value(state, who, parse_formula(str(rule.of(state)))))
    except Refusal:
        return Dice(())


def blank_sheet(state: State, fields: Mapping[str, int]) -> Combatant:
    usual = system_of(state).default_fields
    return Combatant(0, "", "", 1, 1, fields={**usual, **fields} if fields else usual)


def full_health(state: State, fields: Mapping[str, int]) -> int:
    """Work out a sheet's maximum hit points: a typed `hp=`, or else what the health rule gives."""
    return fields.get(HP.id) or min(
        limits.NUMBER, max(1, whole_rule(state, HEALTH, blank_sheet(state, fields)))
    )


def formula_problems(state: State, who: Combatant) -> list[Text]:
    """The fields, pools and house rules whose formulas fail for a sheet as it stands."""
    values = SheetValues(state, who)
    for name in {one.word.id: one for one in sheet_names(state).values()}.values():
        if name.pool or (name.field and name.field.formula is not None):
            values.number(name.word)
    for rule in system_of(state).house_rules.values():
        if (
            isinstance(rule.param, FormulaText)
            and not rule.param.takes_dice
            and rule.of(state) != rule.default
        ):
            try:
                required_value(state, rule, who, *[1] * len(rule.names))
            except Refusal as refusal:
                values.problems.append(refusal.cause)
    return list({repr(one): one for one in values.problems}.values())
