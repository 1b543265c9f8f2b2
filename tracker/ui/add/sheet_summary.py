"""A sheet that is not yet in the encounter, in a few words."""

from rules.core.commands.sheet import HP, WOUNDS
from rules.core.mechanics.values import full_health
from rules.core.model.abilities import OwnAction
from rules.core.model.command import Command
from rules.core.model.state import State
from rules.core.protocol.system import system_of
from rules.core.syntax.common import DICE, LABEL
from rules.core.syntax.words import Listed
from rules.text import Text, dice_text, listing, msg, spaced, word_for


def health_of(state: State, sheet: Command) -> Text:
    if isinstance(dice := HP.get(sheet), str):
        return msg("HP {points}", points=dice_text(dice))
    full, wounds = full_health(state, sheet.args), WOUNDS.number(sheet)
    points = f"{full - wounds}/{full}" if wounds else str(full)
    return msg("HP {points}", points=points)


def gear_of(state: State, sheet: Command) -> Text:
    labelled = (part for part in sheet.parts if LABEL.given(part))
    return listing(spaced(_name_of(state, part), dice_text(DICE.get(part, ""))) for part in labelled)


def _name_of(state: State, part: Command) -> Text:
    """Name a part of a sheet. A condition, spell or action that the rules know is given as its id."""
    name, param = LABEL.of(part), system_of(state).actions[part.verb].param(LABEL.id)
    if part.verb == OwnAction.tag:
        return OwnAction(name, args=part.args).keyword(state.definitions).in_prose
    return word_for(name, param.words(state) if isinstance(param, Listed) else ())
