"""A sheet that is not yet in the encounter, in a few words."""

from rules.core.commands.sheet import HP, WOUNDS
from rules.core.mechanics.values import full_health
from rules.core.model.command import Command
from rules.core.model.state import State
from rules.core.syntax.common import DICE, LABEL
from rules.text import Text, dice_text, listing, msg, spaced


def health_of(state: State, sheet: Command) -> Text:
    if isinstance(dice := HP.get(sheet), str):
        return msg("HP {points}", points=dice_text(dice))
    full, wounds = full_health(state, sheet.args), WOUNDS.number(sheet)
    points = f"{full - wounds}/{full}" if wounds else str(full)
    return msg("HP {points}", points=points)


def gear_of(sheet: Command) -> Text:
    labelled = (part for part in sheet.parts if LABEL.given(part))
    return listing(spaced(LABEL.of(part), dice_text(DICE.get(part, ""))) for part in labelled)
