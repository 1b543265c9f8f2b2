"""What a hero's action would come to, in words for its player. All of it is from the hero's own world."""

from collections.abc import Iterator
from hashlib import sha256

from attrs import frozen

from rules.core.analysis.offers import Offer
from rules.core.commands.turns import NEXT
from rules.core.mechanics.counters import left_of, period_of
from rules.core.model.definitions import POOL_KIND
from rules.core.model.entries import EACH_TURN, MOVE
from rules.core.model.geometry import Point, distance
from rules.core.protocol.action import Actor
from rules.core.protocol.system import system_of, views_of
from rules.core.protocol.views import Gauge
from rules.core.syntax.combatants import Naming
from rules.core.syntax.common import AT
from rules.core.syntax.numbers import LEFT_TO_THE_TRACKER, Faces, Number
from rules.core.syntax.param import Scope
from rules.core.syntax.tokens import Token
from rules.core.syntax.words import FreeText, Name
from rules.text import Text, captioned, dotted, listing, msg, spaced
from tracker.players.hero import HeroWorld
from tracker.present.chances import move_outcome, offer_cost, offer_name
from tracker.present.terms import names_in_brief


@frozen
class Outlook:
    world: HeroWorld
    offer: Offer

    @property
    def name(self) -> Text:
        """The action, and whom or where it is aimed at."""
        state, command = self.world.state, self.offer.command
        if command.verb == NEXT.id:
            return msg("End my turn")
        action, name = self.world.action_of(command), offer_name(state, self.offer)
        namings = [one for one in action.params if isinstance(one, Naming)]
        named = [who for one in namings for who in one.among(state, command)]
        aims = [who.name for who in named if action.plan or who is not self.world.hero]
        if AT.given(command):
            aims = [Token(AT.write(AT.of(command), Scope(state))).text]
        return msg("{action} → {name}", action=name, name=names_in_brief(aims)) if aims else name

    @property
    def cost(self) -> Text:
        return offer_cost(self.world.state, self.offer)

    @property
    def end(self) -> Point | None:
        """Where the hero would stand afterwards, if it moves."""
        return next((one.plan.destination for one in self.offer.steps if one.plan.destination), None)

    @property
    def move(self) -> Text:
        state, start = self.world.state, self.world.hero.at
        if not (start and self.end):
            return ""
        length = system_of(state).scale.length(distance(start, self.end))
        moved = msg("A move of {distance}", distance=length)
        return dotted(moved, move_outcome(state, self.offer))

    @property
    def warnings(self) -> list[Text]:
        """What is allowed, and yet seldom meant."""
        return list(self._warnings())

    @property
    def summary(self) -> Text:
        """The whole request in a line."""
        command, scope = self.offer.command, Scope(self.world.state)
        caught = self.world.caught_by(self.offer) if self.offer.is_area else []
        details = [self.move, names_in_brief(who.name for who in caught) if caught else ""]
        for param in self.world.action_of(command).params:
            if param.given(command) and isinstance(param, Faces | Number | FreeText | Name):
                value = Token(param.write(command.args[param.id], scope)).text
                details.append("" if value == LEFT_TO_THE_TRACKER else captioned(param.title, value))
        return dotted(self.name, *details)

    @property
    def meaning(self) -> str:
        """A digest that stays the same while the action, its cost, its end and whom it catches do.

        It is made from names, since ids would count the unseen.
        """
        state, command, plan = self.world.state, self.offer.command, self.offer.plan
        action = self.world.action_of(command)
        chosen = [one for one in action.params if one.given(command) and not isinstance(one, Faces)]
        facts = (
            command.verb,
            [(one.id, one.write(one.of(command), Scope(state))) for one in chosen],
            (self.offer.cost, self.end, plan and (plan.label, plan.spends)),
            [(who.name, who.down) for who in self.world.caught_by(self.offer)],
            state.fight.round if action.actor in (Actor.ACTS, Actor.TURN) else None,
        )
        return sha256(ascii(facts).encode()).hexdigest()[:16]

    def _warnings(self) -> Iterator[Text]:
        hero, caught = self.world.hero, self.world.caught_by(self.offer)
        if self.offer.is_area and not caught:
            yield msg("It catches nobody that you can see.")
        if self.offer.harms and (friends := [who.name for who in caught if who.in_party]):
            yield msg("Friends are caught: {names}", names=names_in_brief(friends))
        if self.offer.command.verb == NEXT.id and hero.stands and (unspent := list(self._unspent())):
            yield msg("You still have: {budget}", budget=listing(unspent))

    def _unspent(self) -> Iterator[Text]:
        """Half or more of the system's own budget, and the turn's pools that the hero can still spend."""
        world, state, hero = self.world, self.world.state, self.world.hero
        # A system's first line is what the turn is paid from, unless it has only pools.
        budget = next(iter(views_of(state).turn_lines(state, hero)), None)
        if isinstance(budget, Gauge) and not budget.is_count and 2 * budget.value >= budget.maximum > 0:
            yield spaced(budget.label, budget.note)
        pools = [
            one
            for one in state.definitions.of_kind(POOL_KIND)
            if period_of(one) == EACH_TURN.id and not one.is_hidden and one.name != MOVE.id
        ]
        foes = [who for who in world.others if not who.in_party and not who.down]
        nearest = min(foes, key=lambda who: world.distance_to(who) or 0, default=hero)
        plans = [one.plan for one in world.offers(nearest) if one.plan and not one.refusal] if pools else []
        usable = {name for plan in plans for name, amount in plan.spends if amount > 0}
        for pool in pools:
            if pool.name in usable:
                yield spaced(pool.word.in_prose, left_of(state, hero, pool.name))
