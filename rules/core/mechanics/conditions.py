"""How conditions are given, count down, hurt, heal and end."""

from functools import lru_cache
from operator import attrgetter

from attrs import evolve, fields_dict

from rules import limits
from rules.core.mechanics.amounts import roll_amount, score_of
from rules.core.mechanics.endings import end_condition
from rules.core.mechanics.health import deal, heal
from rules.core.mechanics.values import sheet_names
from rules.core.model.abilities import Ability
from rules.core.model.combatant import Combatant
from rules.core.model.command import Args
from rules.core.model.definitions import CONDITION_KIND
from rules.core.model.entries import ACT, MOVE, YES, Condition
from rules.core.model.events import ConditionSet, Term
from rules.core.model.labels import CONDITION_LABEL, LabelKind
from rules.core.model.state import State
from rules.core.protocol.keys import Field
from rules.core.protocol.plan import Damage
from rules.core.protocol.system import system_of
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.suggestions import by_spelling, with_advice
from rules.dice.formula import name_key
from rules.dice.notation import parse_dice
from rules.dice.typed_faces import DMG_SLOT
from rules.text import Refusal, fold, msg

REGENERATION = LabelKind("regen")
# The options of `cond` that a `Condition` has under the same names.
_OPTIONS = frozenset(fields_dict(Condition)) - {"label"}
_CONDITIONS = attrgetter("conditions")


def condition_terms(who: Combatant) -> list[Term]:
    return [(CONDITION_LABEL.of(one.label), one.mod) for one in who.conditions if one.mod]


def attacked_terms(target: Combatant) -> list[Term]:
    return [(CONDITION_LABEL.of(one.label), one.attacked) for one in target.conditions if one.attacked]


def condition_named(state: State, label: str, options: Args | None = None) -> Condition:
    """Make a condition from its definition, if it has one, and these options of `cond`."""
    defined = state.definitions.find(CONDITION_KIND, label)
    args = {**(defined.args if defined else {}), **(options or {})}
    own = {key: value for key, value in args.items() if key in _OPTIONS}
    if "adds" in own:
        own["adds"] = tuple([(field_named(state, name).id, added) for name, added in own["adds"]])
    for key in own.keys() & {"resists", "immune", "weak"}:
        own[key] = tuple([type_named(state, name) for name in own[key]])
    if "dose" in own:
        own["dose"] = own["dose"] == YES.id
    if "forbids" in own:
        own["forbids"] = tuple([action_named(state, name) for name in own["forbids"]])
    return Condition(defined.name if defined else label, until_start=args.get("until") == "start", **own)


def given_by(state: State, ability: Ability) -> tuple[Condition, ...]:
    """What a weapon or a spell gives to whoever it hits."""
    if not ability.gives:
        return ()
    return (
        _shared(condition_named(state, ability.gives, {"rounds": ability.rounds} if ability.rounds else {})),
    )


@lru_cache(maxsize=256)
def _shared(condition: Condition) -> Condition:
    """Give one object for equal conditions. They are in the keys of memos, which then match at a glance."""
    return condition


def type_named(state: State, name: str) -> str:
    """Find the stored id of a type of damage. Any name will do, unless the system has its own list."""
    vocabulary = system_of(state).vocabulary
    if word := (known := by_spelling(vocabulary.damage_types)).get(fold(name)):
        return word.id
    if vocabulary.usual_damage_type:
        raise Refusal(with_advice(msg("There is no type of damage “{typed}”.", typed=name), name, known))
    return name


def field_named(state: State, name: str) -> Field:
    names = sheet_names(state)
    if (known := names.get(name_key(name))) and known.field:
        return known.field
    fields = [spelling for spelling, one in names.items() if one.field]
    raise Refusal(with_advice(msg("There is no field “{typed}”.", typed=name), name, fields))


def action_named(state: State, name: str) -> str:
    """The id of `MOVE`, of `ACT`, or of the action that is spelt so."""
    rows = (row.word for row in system_of(state).actions.values() if row.deed)
    words = {spelling.removeprefix("do "): word for spelling, word in by_spelling((*rows, MOVE, ACT)).items()}
    if word := words.get(fold(name).removeprefix("do ")):
        return word.id
    raise Refusal(with_advice(msg("There is no action “{typed}”.", typed=name), name, words))


def give_condition(tx: Transaction, who: int, condition: Condition) -> None:
    """Give someone a condition, in place of any that has its label."""
    end_condition(tx, who, condition.label, quiet=True)
    limits.check_entries(len(tx.who(who).conditions) + 1)
    tx.emit(ConditionSet(who, condition))


def count_down(tx: Transaction, who: int | None) -> None:
    """Begin a turn for the conditions that count the turns of `who`, or for all of them."""
    for bearer, condition in timed_by(tx.state, who):
        if condition.rounds == 1 and condition.until_start:
            end_condition(tx, bearer, condition.label)
        # Ending another's share of it, just above, may have changed it.
        elif condition.rounds and (current := tx.state.combatants[bearer].condition(condition.label)):
            tx.emit(ConditionSet(bearer, evolve(current, rounds=condition.rounds - 1), quiet=True))


def expire(tx: Transaction, who: int | None) -> None:
    """End a turn for the conditions that count the turns of `who`, or for all of them."""
    for bearer, condition in timed_by(tx.state, who):
        if condition.rounds == 0:
            end_condition(tx, bearer, condition.label)


def take_effect(tx: Transaction, who: int) -> None:
    """Deal the damage over time of someone's conditions, and then their regeneration."""
    borne = tx.state.combatants[who].conditions
    for condition in borne:
        if condition.dot:
            dice, cause = parse_dice(condition.dot), CONDITION_LABEL.of(condition.label)
            draw = tx.draw(dice, DMG_SLOT, cause, who) if dice.rolls else None
            deal(tx, who, Damage(dice), score_of(dice, draw), cause)
    for condition in borne:
        if condition.regen and tx.who(who).hp < tx.who(who).max_hp:
            purpose = REGENERATION.of(condition.label)
            heal(tx, who, roll_amount(tx, parse_dice(condition.regen), DMG_SLOT, purpose, who), purpose)


def pass_hours(tx: Transaction, who: Combatant, hours: int) -> None:
    """Let hours pass for someone's conditions: a length in hours runs down, and one in rounds ends."""
    for condition in who.conditions:
        if condition.hours is not None and condition.hours > hours and condition.rounds is None:
            tx.emit(ConditionSet(who.id, evolve(condition, hours=condition.hours - hours), quiet=True))
        elif condition.hours is not None or condition.rounds is not None:
            end_condition(tx, who.id, condition.label)


def timed_by(state: State, who: int | None) -> list[tuple[int, Condition]]:
    timed = []
    for bearer in filter(_CONDITIONS, state.combatants.values()):
        for one in bearer.conditions:
            if one.rounds is not None and bearer.out is None and _counts(state, who, one.of or bearer.id):
                timed.append((bearer.id, one))
    return timed


def _counts(state: State, who: int | None, timer: int) -> bool:
    """Whether this turn is one of `timer`. A reserve has none, even when everyone's are counted at once."""
    return state.combatants[timer].present if who is None else who == timer
