"""Describes the parts of a defined action that its plan against a blank foe does not show."""

from contextlib import suppress
from typing import Any

from attrs import evolve

from rules.core.definitions import keys
from rules.core.definitions.effects import Use
from rules.core.definitions.recipes import formula_of
from rules.core.definitions.wording import formula_in, value_in
from rules.core.display.sheet_parts import roll_text
from rules.core.mechanics.values import prefix_of
from rules.core.model.abilities import own_definitions
from rules.core.model.combatant import Combatant
from rules.core.protocol.plan import Check, Roll
from rules.core.syntax.formulas import FormulaText, NamedFormulas
from rules.core.syntax.param import Param
from rules.text import Refusal, Text, dice_text, listing, msg, spaced
from tracker.present.terms import trigger_reason

_BOOKKEEPING = (keys.LIFTS, keys.GAINS, keys.SETS, keys.PUSH, keys.SUSTAINED, keys.THEN, keys.ELSE)


def defined_rolls(use: Use, target: Combatant, check: Check) -> tuple[Text, Text]:
    """Write an action's roll and what it must beat, with the target's numbers by their names."""
    is_save = check.kind == "save"
    roll = _in_words(use, target, keys.SAVE if is_save else keys.ATTACK, check.roll)
    against = _in_words(use, target, keys.AGAINST, check.against) if check.against else ""
    return (
        msg("the target: {roll}", roll=roll) if is_save and check.other else roll,
        msg("under {figure}", figure=against) if check.under else against,
    )


def _in_words(use: Use, target: Combatant, key: FormulaText, roll: Roll) -> Text:
    formula = use.recipe.formula(key)
    theirs = [name for name in formula.names if prefix_of(name, [keys.TARGET])[0]] if formula else []
    if formula and theirs and target is not use.actor.who:
        named = formula.explained(use.lookup(use.values_of(target)))[1]
        added = {name: value for name, value in named if name in theirs}
        if added and all(f"-{name}" not in formula.text.replace(" ", "") for name in added):
            rest = roll.bonus - sum(added.values())
            own = dice_text(str(roll.thrown.plus(rest))) if roll.thrown else rest or ""
            names = (formula_in(use.state, prefix_of(name, [keys.TARGET])[1]) for name in added)
            return listing([own, *names], " + ")
        if roll.who != use.actor.who.id:
            return formula_in(use.state, formula.text)
    return dice_text(str(roll.dice.plus(roll.bonus))) if roll.dice else roll_text(roll)


def _worked_out(use: Use, key: Param[Any]) -> Any:
    """Give a key's value, with its amounts as numbers where they depend on the hero's sheet alone."""
    value = key.of(use.recipe.keys)
    if isinstance(key, NamedFormulas):
        with suppress(Refusal):
            return tuple((name, formula_of(one).whole(use.actor.__getitem__)) for name, one in value)
    return value


def defined_effect(use: Use) -> Text:
    """Say when an action is offered, how far it reaches, and what it does besides wounds and conditions."""
    recipe, own = use.recipe, own_definitions(use.actor.who)
    traits = (
        () if use.weapon else evolve(recipe.traits, gives=None, rounds=None).traits(use.state.definitions)
    )
    bookkeeping = (
        spaced(key.word.in_prose, value_in(use.state, key, _worked_out(use, key), own))
        for key in _BOOKKEEPING
        if recipe.has(key)
    )
    return listing([trigger_reason(keys.WHEN.get(recipe.keys, "")), *traits, *bookkeeping])
