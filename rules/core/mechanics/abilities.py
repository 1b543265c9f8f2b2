"""Picking the weapon for an action."""

from collections.abc import Callable
from typing import TypeVar

from rules.core.model.abilities import Weapon
from rules.core.model.command import Command
from rules.core.model.state import State
from rules.core.syntax.common import AT, TARGET
from rules.core.syntax.words import Choice, labels_of
from rules.text import Word, msg

W = TypeVar("W", bound=Weapon)
HANDS = Word("hands", "руки")
WITH = Choice(
    Word("with", "чем", ("оружие",)),
    msg("the weapon"),
    (HANDS,),
    title=msg("Weapon"),
    known=labels_of(Weapon),
    for_players=True,
)


def choose_weapon(state: State, command: Command, hands: W, *preferences: Callable[[W], bool]) -> W:
    """Pick the weapon named, else the sheet's first that meets the earliest preference, else bare hands.

    Among those, one that is ready and can take all the targets comes before the rest.
    """
    actor, label = state.who(command.actor), WITH.get(command)
    if label is not None:
        weapon = actor.find(type(hands), label)
        if weapon is None and label != HANDS.id:
            raise actor.lacks(label)
        return weapon or hands
    for fits in preferences:
        if fitting := list(filter(fits, actor.every(type(hands)))):
            return next((one for one in fitting if _is_usable(state, command, one)), fitting[0])
    return hands


def _is_usable(state: State, command: Command, weapon: Weapon) -> bool:
    takes_them = weapon.takes_several or len(TARGET.ids(command)) < 2
    return weapon.is_ready(state.fight.round) and takes_them and (weapon.has_shape or not AT.given(command))
