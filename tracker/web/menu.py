"""A hero's actions as forms for a page, and a sent form as a command. Both know only the hero's own world."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import groupby
from typing import Any

from attrs import frozen

from rules.core.analysis.offers import Offer
from rules.core.commands.turns import NEXT, RESUME
from rules.core.model.combatant import Combatant
from rules.core.protocol.action import Actor
from rules.core.protocol.system import system_of
from rules.core.syntax.combatants import Naming
from rules.core.syntax.common import AT, GROUP
from rules.core.syntax.numbers import LEFT_TO_THE_TRACKER, Faces, Number
from rules.core.syntax.param import Param, Scope
from rules.core.syntax.places import POINT, Place
from rules.core.syntax.tokens import Token, quote, quote_if_needed
from rules.core.syntax.words import Flag, FreeText, Listed, Name
from rules.text import Refusal, Text, Word, dice_text, listing, msg
from tracker.i18n import harmless
from tracker.language.parser import check_together
from tracker.players.hero import HeroWorld, is_for_players, players_params
from tracker.players.own_dice import own_dice
from tracker.present.chances import offer_cost, offer_name

VERB = "verb"
_NOT_YOURS = msg("Only the game master can do that.")


@frozen
class Input:
    name: str
    # One of "dice", "number", "text", "place", "choice" and "several".
    kind: str
    title: Text
    value: str = ""
    placeholder: Text = ""
    # Each is what is sent, and what is shown.
    options: Sequence[tuple[str, Text]] = ()
    required: bool = False
    # That of the area around a place.
    radius: int = 0


@frozen
class MenuRow:
    name: Text
    cost: Text
    # Why it cannot be done as it stands.
    obstacle: Text
    # What its form sends besides the inputs.
    fixed: Mapping[str, str]
    inputs: Sequence[Input]
    # Everyone whom an area would catch.
    caught: Text = ""

    @property
    def rolls(self) -> bool:
        return any(one.kind == "dice" for one in self.inputs)


def targets(world: HeroWorld) -> list[tuple[Combatant, int | None]]:
    """With their distances: foes before friends, and the nearest first."""
    others = [(who, world.distance_to(who)) for who in world.others]
    others.sort(key=lambda pair: (pair[0].in_party, pair[0].down, pair[1] or 0))
    return [*others, (world.hero, None)]


def menu(world: HeroWorld, target: Combatant) -> list[MenuRow]:
    """What can be done comes first."""
    offers = world.offers(target)
    if world.state.fight.is_holding(world.hero.id):
        with suppress(Refusal):
            offers.insert(0, world.check(RESUME.command(GROUP.to((world.hero.id,)))))
    actions, rows = system_of(world.state).actions, []
    for verb, variants in groupby(offers, key=lambda offer: offer.command.verb):
        if actions[verb].actor is Actor.ASIDE:
            # Such as the ways to spend Luck, which would fill the screen all through the others' turns.
            can_be_done = any(not offer.refusal for offer in variants)
            rows += [_row(world, Offer(actions[verb].command(), complete=False))] * can_be_done
        elif verb != NEXT.id:
            rows += [_row(world, offer) for offer in variants]
    return sorted(rows, key=lambda row: bool(row.obstacle))


def describe(world: HeroWorld, offer: Offer) -> Text:
    """A request in words, for its own player."""
    state, command = world.state, offer.command
    if command.verb == NEXT.id:
        return msg("End my turn")
    details: list[Text] = [listing(who.name for who in world.caught_by(offer) if who is not world.hero)]
    for param in system_of(state).actions[command.verb].params:
        if param.given(command) and isinstance(param, Faces | Number | FreeText | Name):
            value = _written(param, param.of(command), Scope(state))
            details.append("" if value == LEFT_TO_THE_TRACKER else listing([param.title, value], ": "))
    return listing([offer_name(state, offer), *details], " · ")


def read_request(world: HeroWorld, form: Mapping[str, str]) -> Offer:
    """What to put to the game master, or a refusal that the player may be shown."""
    action = system_of(world.state).actions.get(form.get(VERB, ""))
    if action is None or not is_for_players(action):
        raise Refusal(_NOT_YOURS)
    params = players_params(action)
    if not form.keys() <= {VERB, *(param.id for param in params)}:
        raise Refusal(_NOT_YOURS)
    args: dict[str, Any] = {}
    for param in params:
        if typed := harmless(form.get(param.id, "").strip()):
            args[param.id] = param.parse(_token(param, typed), Scope(world.state, world.hero, args))
    check_together(action, args)
    return world.check(action.command(args))


def faces_of(typed: str) -> str:
    """A phone's number pad has no space, and either a comma or a full stop."""
    return ",".join(re.findall(r"[^\s.,+]+", typed)) or typed


def _token(param: Param[Any], typed: str) -> Token:
    if isinstance(param, Faces):
        return Token(faces_of(typed))
    is_label = isinstance(param, FreeText | Name | Listed | Place) and not POINT.fullmatch(typed)
    return Token(quote(typed) if is_label else typed)


def _row(world: HeroWorld, offer: Offer) -> MenuRow:
    state, command = world.state, offer.command
    params, scope = players_params(system_of(state).actions[command.verb]), Scope(state, world.hero)
    given = [param for param in params if param.given(command)]
    written = {param.id: _written(param, param.of(command), scope) for param in given}
    fitting = (one for one in params if not any(one in of.excludes or of in one.excludes for of in given))
    asked = (_input(param, offer, scope, written.get(param.id, "")) for param in fitting)
    inputs = sorted(filter(None, asked), key=lambda one: (one.kind == "place", one.kind == "dice"))
    caught = world.caught_by(offer)
    return MenuRow(
        offer_name(state, offer),
        offer_cost(state, offer),
        offer.refusal.brief if offer.refusal else "",
        {VERB: command.verb, **written},
        inputs,
        listing(who.name for who in caught) if len(caught) > 1 else "",
    )


def _written(param: Param[Any], value: Any, scope: Scope) -> str:
    """A form holds one value in each field, so only a list of names needs its quotes."""
    written = param.write(value, scope)
    return written if isinstance(param, Naming) else Token(written).text


def _input(param: Param[Any], offer: Offer, scope: Scope, value: str) -> Input | None:
    """None for what the offer has settled, and for what means nothing to it."""
    ability = offer.plan.ability if offer.plan else None
    radius = ability.radius if ability else None
    has_radius = radius is not None
    title, needed = param.title or param.word, param.is_missing(offer.command.args)
    hint = "" if needed else msg("optional")
    if isinstance(param, Faces):
        if param.id not in (own := own_dice(offer)):
            return None
        return Input(
            param.id, "dice", title, placeholder=dice_text(dice.shape) if (dice := own[param.id]) else ""
        )
    if isinstance(param, Place):
        is_aim = param.id == AT.id
        if not (scope.subject and scope.subject.at) or (is_aim and not has_radius):
            return None
        return Input(param.id, "place", title, value, "10,-5", _options(param, scope), radius=radius or 0)
    if isinstance(param, Naming):
        if not (ability and ability.takes_several) or (has_radius and scope.subject and scope.subject.at):
            return None
        everyone = [(quote_if_needed(who.name), who.name) for who in scope.state.present]
        return Input(param.id, "several", title, value, options=everyone)
    if isinstance(param, Number):
        return Input(param.id, "number", title, value, hint, required=needed)
    if value or isinstance(param, Flag):
        return None
    options = _options(param, scope)
    return Input(param.id, "choice" if options else "text", title, "", hint, options, needed)


def _options(param: Param[Any], scope: Scope) -> list[tuple[str, Text]]:
    words = [one for one in param.options(scope) if isinstance(one, Word | str)]
    return [(one.id, one.in_prose) if isinstance(one, Word) else (one, one) for one in words]
