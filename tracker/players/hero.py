"""What one hero can do, worked out in a world that holds nothing secret."""

from collections.abc import Iterator
from typing import Any

from attrs import evolve, frozen

from rules.core.analysis.offers import Offer, closing_in, offered_commands, weigh
from rules.core.commands.turns import RESUME
from rules.core.definitions import keys
from rules.core.definitions.actions import command_for
from rules.core.definitions.recipes import recipes_of
from rules.core.engine.decide import decide
from rules.core.mechanics.moves import TO
from rules.core.mechanics.targets import distance_between
from rules.core.model.combatant import Combatant
from rules.core.model.command import Command
from rules.core.model.state import State
from rules.core.protocol.action import Action, Actor
from rules.core.protocol.plan import Bookkeeping, Healing
from rules.core.protocol.system import system_of
from rules.core.syntax.combatants import Naming
from rules.core.syntax.common import GROUP, VS
from rules.core.syntax.param import Param
from rules.dice.formula import FormulaError
from rules.dice.roller import DiceRoller
from rules.text import Refusal, msg
from tracker.players.own_dice import require_possible_faces

NOT_YOURS = msg("Only the game master can do that.")


@frozen
class HeroWorld:
    """Its offers and refusals may be shown as they are. Those of the real encounter never may."""

    state: State
    hero: Combatant

    @property
    def has_turn(self) -> bool:
        return self.state.fight.turn == self.hero.id

    @property
    def others(self) -> list[Combatant]:
        """Everyone else who is seen and in the fight, the party first."""
        return [who for who in self.state.present if who is not self.hero]

    def named(self, name: str) -> Combatant:
        for who in self.state.combatants.values():
            if who.name == name:
                return who
        raise Refusal(msg("There is nobody called “{name}” in sight.", name=name))

    def distance_to(self, who: Combatant) -> int | None:
        return distance_between(self.hero, who)

    def action_of(self, command: Command) -> Action:
        action = system_of(self.state).actions.get(command.verb)
        if action is None or not is_for_players(action) or not self._has(action):
            raise Refusal(NOT_YOURS)
        return action

    def reactions(self, target: Combatant) -> list[Offer]:
        """Those on offer to the hero. One that leaves the choice to it is aimed at this target."""
        own = (one for one in self.state.reactions if one.by == self.hero.id)
        commands = (command_for(self.state, evolve(one, target=one.target or target.id)) for one in own)
        return [self.weigh(command) for command in commands if self._is_open(command)]

    def offers(self, target: Combatant) -> list[Offer]:
        """What the hero could do to a target now, with costs and never with odds."""
        return [self.weigh(command) for command in self._commands(target) if self._is_open(command)]

    def weigh(self, command: Command) -> Offer:
        """The offer's command is the one to put to the real encounter, and its refusal is for the player.

        The real encounter can still refuse it, as during an unseen turn, and the player must not be told why.
        """
        self._require_allowed(command)
        if self.action_of(command).actor is not Actor.NONE:
            command = command.acted_by(self.hero.id, in_turn=self.has_turn)
        offer = closing_in(self.state, weigh(self.state, command))
        if isinstance(offer.refusal, FormulaError):
            # A blank sheet can divide by zero where the real one does not.
            return Offer(command)
        refusal = offer.refusal or (self._objection(offer) if offer.complete else None)
        # Odds against a blank sheet would be wrong, and advice on overruling is for the game master.
        return evolve(offer, odds=None, refusal=refusal and Refusal(refusal.cause, refusal.brief))

    def check(self, command: Command) -> Offer:
        """Weigh a request, and refuse it unless it can be sent as it is."""
        offer = self.weigh(command)
        if offer.refusal:
            raise offer.refusal
        if not offer.complete:
            raise Refusal(msg("That needs more to be said."))
        return offer

    def caught_by(self, offer: Offer) -> list[Combatant]:
        """Those whom the hero can see that it would reach, friends included."""
        return [self.state.who(who) for who in offer.caught]

    def subjects(self, action: Action) -> list[Combatant]:
        """Whom a row with no actor may be about: the hero, and its friends too if it has effects to give."""
        return [self.hero, *(who for who in self.others if who.in_party and action.plan)]

    def _commands(self, target: Combatant) -> Iterator[Command]:
        """The ready-made ones, and a blank one for each row that has none, or that moves to a point."""
        actions = system_of(self.state).actions
        blank = (
            action.command()
            for action in actions.values()
            if not (action.deed or action.variants) or (self.hero.at and action.param(TO.id) is TO)
        )
        for command in (*offered_commands(self.state, self.hero, target), *blank):
            action = actions[command.verb]
            if action.actor is Actor.NONE and isinstance(who := action.param(GROUP.id), Naming):
                subject = target if target in self.subjects(action) else self.hero
                yield command.with_args(who.naming([subject.id]))
            else:
                yield command

    def _objection(self, offer: Offer) -> Refusal | None:
        """What no plan refuses, though the player can know that it would fail or be wasted."""
        plan = offer.plan
        if plan and plan.destination and plan.destination == self.hero.at:
            return Refusal(msg("You are there already."), msg("already there"))
        outcomes = {type(one) for effect in (plan.effects if plan else ()) for one in effect.outcomes}
        is_whole = all(who.in_party and who.hp == who.max_hp for who in self.caught_by(offer))
        if outcomes - {Bookkeeping} == {Healing} and is_whole:
            return Refusal(msg("There is no wound to heal."), msg("no wound to heal"))
        if offer.command.verb == RESUME.id:
            # It cannot be tried out, since this world has no order of play.
            is_holding = self.state.fight.is_holding(self.hero.id) and self.hero.stands
            return None if is_holding else Refusal(msg("You are not holding a turn."))
        try:
            require_possible_faces(offer, self.hero)
            action = self.action_of(offer.command)
            if action.actor is Actor.NONE and not action.plan:
                decide(self.state, offer.command, DiceRoller(seed=0, asks=False))
        except Refusal as refusal:
            return refusal
        return None

    def _has(self, action: Action) -> bool:
        """A defined action is not the hero's to ask for if it is a template, a trigger or another's own."""
        if not action.defined:
            return True
        recipe = recipes_of(self.state, self.hero).find(action.defined.id)
        if recipe is None or recipe.definition.is_hidden:
            return False
        return recipe.has(keys.ASK) or not recipe.has(keys.WHEN)

    def _is_on_offer(self, command: Command) -> bool:
        own = (one for one in self.state.reactions if one.by == self.hero.id)
        return any(command_for(self.state, one).verb == command.verb for one in own)

    def _is_open(self, command: Command) -> bool:
        try:
            self._require_allowed(command)
        except Refusal:
            return False
        return True

    def _require_allowed(self, command: Command) -> None:
        action = self.action_of(command)
        if not self._is_own(action, command):
            raise Refusal(NOT_YOURS)
        takes_a_turn = action.actor is Actor.TURN or (action.actor is Actor.ACTS and self.state.fight.round)
        if takes_a_turn and not self.has_turn and not self._is_on_offer(command):
            raise Refusal(msg("It is not your turn."))

    def _is_own(self, action: Action, command: Command) -> bool:
        if not command.args.keys() <= {param.id for param in players_params(action)}:
            return False
        if command.parts or command.party or command.patterns or command.actor not in (None, self.hero.id):
            return False
        return action.actor is not Actor.NONE or GROUP.ids(command) in [
            (who.id,) for who in self.subjects(action)
        ]


def hero_world(known: State, who: int) -> HeroWorld | None:
    """From the `known_state` of a hero. None while that hero is in reserve, or not in the party."""
    hero = known.combatants.get(who)
    return HeroWorld(known, hero) if hero and hero.in_party else None


def players_params(action: Action) -> list[Param[Any]]:
    """A defined action may have its own actor roll a save."""
    return [
        param
        for param in action.params
        if param.positional or param.for_players or (action.defined and param.id == VS.id)
    ]


def is_for_players(action: Action) -> bool:
    required = {param for param in action.params if param.required}
    return (action.deed is not None or action.for_players) and required <= set(players_params(action))
