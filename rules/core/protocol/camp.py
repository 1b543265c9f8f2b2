"""What a system offers between fights, in a shape that one dialog can show for any."""

from collections.abc import Callable
from typing import NamedTuple

from attrs import frozen

from rules.core.model.combatant import Combatant
from rules.core.model.state import State
from rules.core.protocol.action import Action
from rules.core.syntax.combatants import Group
from rules.core.syntax.numbers import Number
from rules.core.syntax.words import Flag
from rules.text import Message, Text

# A heading, and the number under it for each hero.
Figure = tuple[Message, Callable[[Combatant], int]]


class Hours(NamedTuple):
    """How time is spent in camp, where a system counts it."""

    param: Number
    usual: Callable[[State], int]
    # Those who rest, where the others keep watch.
    resting: Group
    # What passes the hours when everyone keeps watch.
    all_awake: Action
    care: Flag


@frozen(eq=False)
class Camp:
    # The actions to choose from, the usual one first.
    ways: tuple[Action, ...]
    # The numbers that they can change, besides hit points.
    figures: tuple[Figure, ...]
    about: Text
    hours: Hours | None = None
