"""An action's form on a phone, with what it would do as it is filled in. It is made from the row alone."""

from collections.abc import Iterator, Sequence
from typing import Any

from attrs import frozen

from rules.core.analysis.offers import Offer
from rules.core.engine.planning import draft
from rules.core.mechanics.targets import OutOfReach, centre_of
from rules.core.model.geometry import Point, cone_corners, distance, shifted
from rules.core.protocol.action import Actor
from rules.core.syntax.binder import check_together
from rules.core.syntax.combatants import Naming
from rules.core.syntax.common import APPROACH, AT, TARGET
from rules.core.syntax.numbers import Bounded, Faces
from rules.core.syntax.param import Param, Scope
from rules.core.syntax.tokens import quote_if_needed
from rules.core.syntax.words import Flag, Listed
from rules.dice.typed_faces import SLOT_IDS
from rules.text import Refusal, Text, Word, listing, msg
from tracker.players.hero import HeroWorld, players_params
from tracker.players.outlook import Outlook
from tracker.players.own_dice import own_dice
from tracker.web.fields import AIM, Fields, aims_of, lacks_a_goal, read_fields
from tracker.web.menu import targets
from tracker.web.overlay import Circle, Overlay, Polygon

# Farther than any move or range.
_FAR = 1_000_000


@frozen
class Input:
    name: str
    # One of "dice", "number", "text", "place", "flag", "choice", "radio" and "several".
    kind: str
    title: Text
    placeholder: Text = ""
    # Each is what is sent, and what is shown.
    options: Sequence[tuple[str, Text]] = ()


class Form:
    def __init__(self, world: HeroWorld, fields: Fields) -> None:
        """Read the fields. What the hero may not ask for is refused, and any other fault is the `problem`."""
        self._world, self.fields = world, fields
        command, unread = read_fields(world, fields)
        self.action = world.action_of(command)
        offer = world.weigh(command)
        self._dice = own_dice(offer, world.hero)
        # Faces stay typed while the aim changes, and there may be no die for them any more.
        if spare := (SLOT_IDS & command.args.keys()) - self._dice.keys():
            offer = world.weigh(command.without(*spare))
        self._command, self.outlook = command, Outlook(world, offer)
        # What is still to be filled in, which is no fault.
        self.wanted = "" if unread else self._wanted()
        refusal = unread or self._clash() or offer.refusal
        self.problem = refusal.cause if refusal and not self.wanted else ""
        self._takes_points, self._reach = self._try_a_far_point()

    @property
    def offer(self) -> Offer:
        return self.outlook.offer

    @property
    def inputs(self) -> list[Input]:
        """List what the form asks for, with the aim first and the dice last."""
        aims, params = aims_of(self.action), players_params(self.action)
        asked = (self._input(one) for one in params if one not in aims and not self._is_settled(one))
        return [*self._aim(), *sorted(filter(None, asked), key=lambda one: one.kind == "dice")]

    @property
    def overlay(self) -> Overlay | None:
        """Give what the map shows of the action. It is None if that has nothing to do with the field."""
        state, start, end = self._world.state, self._world.hero.at, self.outlook.end
        place = aims_of(self.action)[1]
        if start is None or not (self._takes_points or (TARGET.given(self._command) and self.action.plan)):
            return None
        named = TARGET.among(state, self._command)
        point = place.point(state, self._command) if place else None
        area = self._area(end or start)
        return Overlay(
            Circle(start, self._reach) if self._reach else None,
            (start, end) if end else None,
            area,
            point,
            frozenset(who.name for who in (self._world.caught_by(self.offer) if area else named)),
        )

    def _area(self, start: Point) -> Circle | Polygon | None:
        ability = self.offer.plan.ability if self.offer.plan else None
        if not (ability and ability.has_shape):
            return None
        if (centre := centre_of(self._world.state, self._command, ability, start)) is None:
            return None
        if ability.cone is None:
            return Circle(centre, ability.radius or 0)
        return Polygon(tuple(cone_corners(start, centre, ability.cone)))

    def _wanted(self) -> Text:
        if lacks_a_goal(self._world, self._command):
            return msg("Tap the map where you want to go.")
        missing = [one.title or one.word for one in self.action.params if one.is_missing(self._command.args)]
        return msg("Fill in: {fields}", fields=listing(missing)) if missing else ""

    def _clash(self) -> Refusal | None:
        try:
            check_together(self.action, self._command.args)
        except Refusal as refusal:
            return refusal
        return None

    def _try_a_far_point(self) -> tuple[bool, int]:
        """Whether the rules take a point for this action, and how far it reaches, if that has a limit."""
        world, place = self._world, aims_of(self.action)[1]
        if place is None or (here := world.hero.at) is None:
            return False, 0
        far = self._command.without(TARGET.id, APPROACH.id).with_args(place.to(shifted(here, _FAR, 0)))
        try:
            end = draft(world.state, far.acted_by(world.hero.id, in_turn=world.has_turn))[1].destination
        except OutOfReach as too_far:
            return True, _FAR - too_far.excess
        except Refusal:
            return place.id != AT.id, 0
        return True, distance(here, end) if end else 0

    def _is_settled(self, param: Param[Any]) -> bool:
        """Whether the row that opened the form has decided it, as it does the weapon."""
        world, action = self._world, self.action
        if param is APPROACH or (param.id == TARGET.id and action.actor is Actor.NONE):
            return True
        if action.variants is None or action.actor is Actor.ASIDE:
            return False
        variants = action.variants(world.state, world.hero, targets(world)[0][0])
        return any(param.id in one for one in variants) and (
            isinstance(param, Flag) or param.id in self.fields
        )

    def _aim(self) -> Iterator[Input]:
        world, (who, _) = self._world, aims_of(self.action)
        everyone = [one for one, _ in targets(world)]
        if self.action.actor is Actor.NONE:
            everyone = world.subjects(self.action)
        names = [(one.name, one.name) for one in everyone]
        ability = self.offer.plan.ability if self.offer.plan else None
        if self._takes_points:
            yield Input(AIM, "place", msg("Tap the map, or type a name or a point."), "10,-5", names)
        elif isinstance(who, Naming) and ability and ability.takes_several:
            yield Input(who.id, "several", who.title, "", [(quote_if_needed(one), one) for one, _ in names])
        elif isinstance(who, Naming):
            yield Input(AIM, "choice", who.title, "" if who.required else msg("yourself"), names)

    def _input(self, param: Param[Any]) -> Input | None:
        world, title = self._world, param.title or param.word.in_prose
        if isinstance(param, Faces):
            own = self._dice.get(param.id)
            return Input(param.id, "dice", title, own.text) if own else None
        if isinstance(param, Flag):
            # A user's own flag has no title, and its hint says nothing.
            return Input(
                param.id, "flag", title, param.hint if param.title or not self.action.defined else ""
            )
        hint = "" if param.required and not param.unless else msg("optional")
        if isinstance(param, Naming):
            others = sorted(world.others, key=lambda who: not who.in_party)
            return Input(param.id, "choice", title, hint, [(one.name, one.name) for one in others])
        if isinstance(param, Listed) and param.meanings:
            meanings = zip(param.choices, param.meanings(world.state, world.hero), strict=True)
            return Input(param.id, "radio", title, hint, [(word.id, meaning) for word, meaning in meanings])
        words = [one for one in param.options(Scope(world.state, world.hero)) if isinstance(one, Word | str)]
        options = [(one.id, one.in_prose) if isinstance(one, Word) else (one, one) for one in words]
        kind = "number" if isinstance(param, Bounded) else "choice" if options else "text"
        return Input(param.id, kind, title, hint, options)
