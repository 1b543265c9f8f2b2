"""A command as the fields of a phone's form, and those fields as a command."""

import re
from collections.abc import Mapping
from typing import Any

from rules.core.mechanics.moves import TO
from rules.core.model.command import Command
from rules.core.protocol.action import Action
from rules.core.syntax.combatants import Naming
from rules.core.syntax.common import APPROACH, AT, TARGET
from rules.core.syntax.param import Param, Scope
from rules.core.syntax.places import POINT, Place
from rules.core.syntax.tokens import Token, quote, quote_if_needed
from rules.text import Refusal
from tracker.i18n import harmless
from tracker.players.hero import NOT_YOURS, HeroWorld, players_params

Fields = Mapping[str, str]
VERB = "verb"
# One field stands for both the target and the place, so that a form cannot hold two aims at once.
AIM = "@aim"


def aims_of(action: Action) -> tuple[Param[Any] | None, Place | None]:
    """Give the parameter that a tap on someone fills, and the one that a tap on the ground does."""
    params = players_params(action)
    place = next((one for one in params if isinstance(one, Place)), None)
    who = next((one for one in params if one.id == TARGET.id and action.plan), None)
    return who or (place if place and place.takes_combatants else None), place


def lacks_a_goal(world: HeroWorld, command: Command) -> bool:
    return bool(world.hero.at) and world.action_of(command).param(TO.id) is TO and not TO.given(command)


def fields_of(world: HeroWorld, command: Command) -> dict[str, str]:
    """Write a command as a form's fields. `approach` is left out, being worked out anew for each aim."""
    action, fields = world.action_of(command), {VERB: command.verb}
    for param in players_params(action):
        if param.given(command) and param is not APPROACH:
            written = param.write(param.of(command), Scope(world.state, world.hero))
            is_aim = param in aims_of(action) and not (isinstance(param, Naming) and param.ids(command)[1:])
            # A field holds one value, so only a list of names needs its quotes.
            keeps_quotes = param.is_list and not is_aim
            fields[AIM if is_aim else param.id] = written if keeps_quotes else Token(written).text
    return fields


def read_fields(world: HeroWorld, fields: Fields) -> tuple[Command, Refusal | None]:
    """Read as much of a command as can be, and give the refusal of the first field that cannot."""
    action = world.action_of(Command(fields.get(VERB, ""), {}))
    params = players_params(action)
    if not fields.keys() <= {VERB, AIM, *(param.id for param in params)}:
        raise Refusal(NOT_YOURS)
    typed = {key: harmless(text.strip()) for key, text in fields.items()}
    if aim := typed.get(AIM):
        typed |= _aimed(world, action, aim)
    args: dict[str, Any] = {}
    problem = None
    for param in params:
        if text := typed.get(param.id):
            try:
                args[param.id] = param.parse(_token(param, text), Scope(world.state, world.hero, args))
            except Refusal as refusal:
                problem = problem or refusal
    command = action.command(args)
    return command.without(TARGET.id) if AT.given(command) else command, problem


def _aimed(world: HeroWorld, action: Action, aim: str) -> dict[str, str]:
    """Give the field that an aim fills. It is tried as a whole name, a place, and a name's beginning."""
    who, place = aims_of(action)
    if place and not any(one.name == aim for one in world.state.combatants.values()):
        try:
            place.parse(_token(place, aim), Scope(world.state))
        except Refusal:
            pass
        else:
            return {place.id: aim}
    param = who or place
    return {param.id: quote_if_needed(aim) if param.is_list else aim} if param else {}


def _token(param: Param[Any], typed: str) -> Token:
    if not isinstance(param, Place):
        return param.token_in_field(typed)
    point = re.sub(r"\s*[,; ]\s*", ",", typed)
    return Token(point if POINT.fullmatch(point) else quote(typed))
